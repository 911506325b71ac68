// New puzzles from text: typed into the card, pasted on the board, or in a link to the page.

import { byId, onSubmit } from "../dom.js";
import { sentence } from "../format.js";
import { isInField } from "../keys.js";
import { button, showNotice } from "../notice.js";
import { Game } from "../play/game.js";
import { readLink } from "../saves/links.js";
import { E15 } from "../tiles/rules.js";
import { thumbnail } from "../tiles/thumbnail.js";

/**
 * @typedef {import("../protocol.js").Remark} Remark
 * @typedef {(problem: string, remedies?: HTMLElement[]) => void} Complain
 */

const LONGEST_SIDE = 10;
const REMARKS_SHOWN = 3;
/** For the params that the daemon suggests and the page has no field for. */
const ADVICE = new Map([
  ["size", 'Put a line such as "# size: 2x3" above it.'],
  ["field", "Paste the puzzle by itself."],
]);

export class Reader {
  #text = byId("text", HTMLTextAreaElement);
  #stage;

  /** @param {import("../play/stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    onSubmit("reader", () => this.#read(this.#text.value, (...complaint) => this.#complainInCard(...complaint)));
    stage.addEventListener("load", () => this.#complainInCard(""));
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain");
      if (!text?.trim() || isInField(event) || byId("play-view", HTMLElement).hidden) return;
      event.preventDefault();
      void this.#read(text, (...complaint) => this.#complainOnStage(...complaint));
    });
  }

  /** @returns {Promise<boolean>} whether the page's address was a link to a puzzle */
  async followLink() {
    const link = location.hash;
    if (!readLink(link)) return false;
    const before = this.#stage.game;
    await this.#read(link, (...complaint) => this.#complainOnStage(...complaint));
    // Or a reload would start the puzzle over.
    if (this.#stage.game !== before) history.replaceState(null, "", "#play");
    return true;
  }

  /**
   * @param {string} text
   * @param {Complain} complain
   * @param {object} [choices] params that the user has picked after an earlier try
   * @returns {Promise<void>}
   */
  async #read(text, complain, choices = {}) {
    const stage = this.#stage;
    const link = readLink(text);
    if (link && "fault" in link) return complain(link.fault);
    const params = { text: link?.json ?? text, goal: byId("goal", HTMLSelectElement).value, ...choices };
    const result = await stage.ask("parse", params, "Reading…");
    if (!result) return;
    stage.resume();

    const { puzzles, errors, notes } = result;
    const [puzzle] = puzzles;
    const problems = linesOf(errors);
    const retry = (/** @type {object} */ choice) => this.#read(text, complain, { ...choices, ...choice });
    if (puzzle?.kind === "tiles" && Math.max(puzzle.board.length, puzzle.board[0].length) > LONGEST_SIDE) {
      problems.push(`This page shows boards of up to ${LONGEST_SIDE} tiles a side.`);
    } else if (puzzle?.kind === "tiles" || puzzle?.kind === "sudoku") {
      stage.open(new Game({ puzzle }));
      const remarks = linesOf(notes);
      if (puzzles.length > 1) remarks.unshift(`This is the first of the ${puzzles.length} puzzles in the text.`);
      if (remarks.length > 0) stage.say(remarks.join("\n"), "plain", remedies(notes, retry));
    } else if (puzzle) {
      problems.push(`This page shows Sudokus and boards, not ${puzzle.kind} puzzles.`);
    }
    if (problems.length > 0) complain(problems.join("\n"), remedies(errors, retry));
  }

  /** @type {Complain} */
  #complainInCard(problem, controls) {
    const notice = byId("text-notice", HTMLElement);
    showNotice(notice, problem, "bad", controls);
    this.#text.setAttribute("aria-invalid", String(problem !== ""));
    if (problem) notice.scrollIntoView({ block: "nearest" });
  }

  /** @type {Complain} */
  #complainOnStage(problem, controls) {
    this.#stage.say(problem, "bad", controls);
    this.#stage.reveal();
  }
}

/**
 * @param {Remark[]} remarks
 * @returns {string[]}
 */
function linesOf(remarks) {
  const lines = remarks.slice(0, REMARKS_SHOWN).map(({ line, message, suggest }) => {
    const advice = ADVICE.get(suggest?.param ?? "");
    return sentence(`Line ${line}: ${message}`) + (advice ? ` ${advice}` : "");
  });
  if (remarks.length > REMARKS_SHOWN) lines.push(`And ${remarks.length - REMARKS_SHOWN} more.`);
  return lines;
}

/**
 * @param {Remark[]} remarks
 * @param {(choice: object) => unknown} retry
 * @returns {HTMLElement[]} buttons that read the text again as the daemon suggests
 */
function remedies(remarks, retry) {
  const { param, value } = remarks.find((remark) => remark.suggest)?.suggest ?? {};
  switch (param) {
    case "goal": {
      const useGoal = button(`Use the ${value} goal`, () => retry({ goal: value }));
      return value === "e15" ? [useGoal, thumbnail("e15", E15, 4)] : [useGoal];
    }
    case "kind":
      return [
        button("It is a Sudoku", () => retry({ kind: "sudoku" })),
        button("They are boards", () => retry({ kind: "tiles" })),
      ];
    case "pairs":
      return [button("The second is the goal", () => retry({ pairs: true }))];
    default:
      return [];
  }
}
