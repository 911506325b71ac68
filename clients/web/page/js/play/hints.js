// Asks for a hint and shows it on the board. A Sudoku gets one step at a time.

import { firstFew, plural, sentence, spaced, whyStopped } from "../format.js";
import { button } from "../notice.js";
import { eliminate, enter, fillMarks } from "../sudoku/moves.js";
import { SudokuView } from "../sudoku/view.js";
import { mover } from "../tiles/rules.js";
import { settleDraft } from "./drafts.js";

/**
 * @typedef {import("./stage.js").Stage} Stage
 * @typedef {import("../sudoku/grid.js").Grid} Grid
 * @typedef {import("../protocol.js").Results["hint"]} Advice
 */

// A good move soon is more use to a player than a proved one later.
const TILES_THINKING_MS = 3000;
const MOST_CELLS_PROVED = 16;
const CELLS_NAMED = 8;
const CHAIN_KEY = "\nOn the grid, a green circle is true, a blue square is false, and a red mark can go.";

/**
 * If the last hint removes marks and is still on show, this removes them and goes on.
 * @param {Stage} stage
 * @returns {Promise<void>}
 */
export async function giveHint(stage) {
  const { game, picture } = stage;
  if (game.grid && picture.step?.eliminate) stage.play(eliminate(game.grid, game, picture.step.eliminate));

  const advice = await stage.ask("hint", questionAbout(game), "Thinking…");
  if (!advice) return;
  // A draft with a slip in it stays open to correction.
  if (game.isDraft && advice.state === "open") {
    settleDraft(stage);
    return giveHint(stage);
  }

  if (advice.state === "solved") {
    stage.say("It is already solved.", "good");
  } else if (advice.reason) {
    markWrong(stage, advice.conflicts ?? []);
    stage.say(sentence(advice.reason) + (game.isDraft ? " You can correct the givens now." : ""), "bad");
  } else if (game.grid) {
    showSudokuAdvice(stage, game.grid, advice);
  } else {
    showMove(stage, advice);
  }
  stage.view.focus();
  stage.reveal();
}

/**
 * @param {import("./game.js").Game} game
 * @returns {object} the params of `hint`
 */
function questionAbout({ setting: puzzle, current, grid, cells, marks }) {
  if (grid) {
    const spelt = marks.map((set, cell) => (cells[cell] ? "" : grid.spellSet(set)));
    return { puzzle, current, marks: spelt, single: true };
  }
  if (cells.length > MOST_CELLS_PROVED) return { puzzle, current, optimal: false };
  return { puzzle, current, limits: { timeMs: TILES_THINKING_MS } };
}

/**
 * @param {Stage} stage
 * @param {Advice} advice
 * @returns {void}
 */
function showMove(stage, advice) {
  const { move, tile, optimal, remaining = 0 } = advice;
  if (!move) return stage.say(`${whyStopped(advice)} before a hint was found.`);
  const { cells, columns } = stage.game;
  const from = mover(cells, columns, move);
  stage.draw({ cells, marked: from === undefined ? [] : [from] });
  const distance = `${optimal ? "" : "At most "}${plural(remaining, "move")}`;
  stage.say(`Slide ${tile} ${move.toLowerCase()}. ${distance} to go.`, "hint");
}

/**
 * @param {Stage} stage
 * @param {Grid} grid
 * @param {Advice} advice
 * @returns {void}
 */
function showSudokuAdvice(stage, grid, advice) {
  const { mistakes = [], wrongMarks = [], steps = [] } = advice;
  if (mistakes.length > 0) {
    markWrong(stage, mistakes);
    stage.say(`${plural(mistakes.length, "mistake")} to fix first: ${firstFew(mistakes, CELLS_NAMED)}.`, "bad");
  } else if (wrongMarks.length > 0) {
    markWrong(stage, wrongMarks);
    const refill = button("Refill those marks", () => {
      const { cells, marks } = stage.game;
      const faulty = wrongMarks.map((name) => grid.cellNamed(name));
      const refilled = marks.map((set, cell) => (faulty.includes(cell) ? grid.candidates(cells, cell) : set));
      stage.play({ cells, marks: refilled });
      return giveHint(stage);
    });
    stage.say(`The pencil marks leave out the right digit in ${firstFew(wrongMarks, CELLS_NAMED)}.`, "bad", [refill]);
  } else if (steps.length > 0) {
    showStep(stage, grid, steps[0]);
  } else {
    stage.say(`${whyStopped(advice)} before a hint was found.`);
  }
}

/**
 * @param {Stage} stage
 * @param {Grid} grid
 * @param {import("../protocol.js").HintStep} step
 * @returns {void}
 */
function showStep(stage, grid, step) {
  const { game, view } = stage;
  const { place, eliminate: doomed = [], chain, rating } = step;
  const subject = grid.cellNamed((place ?? doomed[0]).cell);
  const pattern = step.cells.map((name) => grid.cellNamed(name));
  // A pattern can be followed only with all the marks on show. A constraint needs just its own.
  const ruleCells = [...pattern, ...doomed.map(({ cell }) => grid.cellNamed(cell))];
  const needed = step.technique === "rule" ? ruleCells : undefined;
  const { cells, marks } = chain || !place ? fillMarks(grid, game, needed) : game;
  if (view instanceof SudokuView) view.select(subject);
  stage.draw({ cells, marks, step, marked: chain ? [] : pattern });

  const apply = () => {
    stage.play(place ? enter(grid, game, subject, place.digit) : eliminate(grid, game, doomed));
    view.focus();
  };
  const controls = place
    ? [button("Fill it in", apply)]
    : [button("Next step", () => giveHint(stage)), button("Just remove", apply)];
  const technique = spaced(step.technique) + (rating ? ` (${rating.toFixed(1)})` : "");
  stage.say(sentence(`${technique}: ${step.message}`) + (chain ? CHAIN_KEY : ""), "hint", controls);
}

/**
 * @param {Stage} stage
 * @param {string[]} names of a Sudoku's cells
 * @returns {void}
 */
function markWrong(stage, names) {
  const { grid, cells, marks } = stage.game;
  if (grid) stage.draw({ cells, marks, wrong: names.map((name) => grid.cellNamed(name)) });
}
