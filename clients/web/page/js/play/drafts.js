// Going between playing a Sudoku and editing its givens. Each way opens a game of its own, so Undo
// goes back.

import { Game } from "./game.js";

/** @typedef {import("./stage.js").Stage} Stage */

/**
 * @param {Stage} stage
 * @returns {void}
 */
export function editGivens(stage) {
  stage.open(new Game({ puzzle: stage.game.puzzle, isDraft: true }));
}

/**
 * Makes the draft's digits the givens. If it corrects a game, the player's work comes along.
 * @param {Stage} stage
 * @returns {void}
 */
export function settleDraft(stage) {
  const { game: draft, previous } = stage.session;
  const game = new Game({ puzzle: draft.setting });
  if (previous && !previous.isDraft && JSON.stringify(previous.puzzle) === JSON.stringify(draft.puzzle)) {
    const entries = previous.cells.map((digit, cell) => (previous.start[cell] ? 0 : digit));
    game.advance({ cells: game.start.map((given, cell) => given || entries[cell]), marks: previous.marks });
  }
  stage.open(game);
}
