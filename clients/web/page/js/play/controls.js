// The buttons and the keys of the Play view.

import { byId, make, onClick } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { linkTo } from "../saves/links.js";
import { fillMarks } from "../sudoku/moves.js";
import { editGivens, settleDraft } from "./drafts.js";
import { giveHint } from "./hints.js";

/** @typedef {import("./stage.js").Stage} Stage */

/**
 * @param {Stage} stage
 * @returns {void}
 */
export function addControls(stage) {
  const view = byId("play-view", HTMLElement);
  const hint = () => giveHint(stage);
  const undo = () => stage.travel("undo");
  const redo = () => stage.travel("redo");

  onClick("hint", hint);
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("restart", () => stage.restart());
  onClick("leave", () => {
    stage.resume();
    stage.view.focus();
  });
  onClick("fill-marks", () => changeMarks(stage, "fill"));
  onClick("clear-marks", () => changeMarks(stage, "clear"));
  onClick("edit", () => editGivens(stage));
  onClick("done", () => settleDraft(stage));
  onClick("share", () => share(stage));

  const shortcuts = {
    h: hint,
    "?": hint,
    u: undo,
    "ctrl+z": undo,
    "ctrl+y": redo,
    "ctrl+shift+z": redo,
    s: () => byId("solver", HTMLFormElement).requestSubmit(),
    escape: () => stage.escape(),
  };
  addShortcuts(view, shortcuts, (event) => stage.takeKey(event));
  // A button that was clicked would take the next space, or drop every key once it is disabled.
  for (const id of ["toolbar", "keypad", "tools"]) {
    byId(id, HTMLElement).addEventListener("click", (event) => {
      const isByPointer = event.detail > 0;
      if (isByPointer) stage.view.focus();
    });
  }
  stage.addEventListener("resume", () => offerWhatApplies(stage));
}

/**
 * @param {Stage} stage
 * @returns {void}
 */
function offerWhatApplies({ session, game }) {
  byId("undo", HTMLButtonElement).disabled = !session.canUndo;
  byId("redo", HTMLButtonElement).disabled = !session.canRedo;
  byId("done", HTMLElement).hidden = !game.isDraft;
  for (const id of ["fill-marks", "clear-marks", "edit"]) byId(id, HTMLElement).hidden = !game.grid || game.isDraft;
}

/**
 * @param {Stage} stage
 * @param {"fill" | "clear"} how
 * @returns {void}
 */
function changeMarks(stage, how) {
  const { game } = stage;
  const { grid, cells } = game;
  if (grid) stage.play(how === "fill" ? fillMarks(grid, game) : { cells, marks: cells.map(() => 0) });
}

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
async function share(stage) {
  const link = linkTo(stage.game.setting);
  const field = make("input", { type: "text", readonly: "", value: link, "aria-label": "Link to this puzzle" });
  field.addEventListener("focus", () => field.select());
  const explanation = "This link opens the puzzle, without your moves.";
  stage.say(explanation, "plain", [field]);
  const isCopied = await navigator.clipboard.writeText(link).then(() => true, () => false);
  if (isCopied && field.isConnected) stage.say(`Copied. ${explanation}`, "good", [field]);
}
