// Asks for a hint and shows it on the board.

import { plural, sentence, whyStopped } from "./format.js";
import { cellIndex } from "./sudoku.js";
import { SudokuView } from "./sudoku-view.js";
import { mover } from "./tiles.js";

/** @typedef {import("./stage.js").Stage} Stage */

// A good move soon is more use to a player than a proved one later.
const THINKING_MS = 3000;

/**
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function giveHint(stage) {
  stage.settleDraft();
  stage.resume();
  stage.say("Thinking…");
  const { game, view } = stage;
  const params = { puzzle: game.puzzle, current: game.position, limits: { timeMs: THINKING_MS } };
  const advice = await stage.jobs.run("hint", params, { onError: (message) => stage.fail(message) });
  if (!advice) return;

  const { cells, columns } = game;
  if (advice.state === "solved") {
    stage.say("It is already solved.", "good");
  } else if (advice.reason) {
    view.draw({ cells, wrong: advice.conflicts?.map(cellIndex) });
    stage.say(sentence(advice.reason), "bad");
  } else if (advice.mistakes?.length) {
    view.draw({ cells, wrong: advice.mistakes.map(cellIndex) });
    stage.say(`${plural(advice.mistakes.length, "mistake")} to fix first: ${advice.mistakes.join(", ")}.`, "bad");
  } else if (advice.steps?.length) {
    const place = advice.steps.at(-1)?.place;
    if (place && view instanceof SudokuView) view.select(cellIndex(place.cell));
    view.draw({ cells, marked: advice.steps.flatMap((step) => step.cells).map(cellIndex) });
    const lines = advice.steps.map((step) => sentence(`${step.technique.replaceAll("-", " ")}: ${step.message}`));
    stage.say(lines.join("\n"), "hint");
  } else if (advice.move) {
    const from = mover(cells, columns, advice.move);
    view.draw({ cells, marked: from === undefined ? [] : [from] });
    const distance = `${advice.optimal ? "" : "At most "}${plural(advice.remaining ?? 0, "move")}`;
    stage.say(`Slide ${advice.tile} ${advice.move.toLowerCase()}. ${distance} to go.`, "hint");
  } else {
    stage.say(`${whyStopped(advice)} before a hint was found.`);
  }
  view.focus();
}
