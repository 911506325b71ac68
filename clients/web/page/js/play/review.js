// What the daemon can tell of each puzzle as it comes on: the picture of its rules, whether it can
// be solved, and its rating. These jobs run beside the user's own.

import { connection } from "../connection.js";
import { byId } from "../dom.js";
import { sentence, spaced } from "../format.js";
import { button, showNotice } from "../notice.js";
import { call, Outage } from "../rpc.js";
import { emptyGrid } from "../sudoku/grid.js";
import { SudokuView } from "../sudoku/view.js";
import { goalOf } from "../tiles/rules.js";
import { thumbnail } from "../tiles/thumbnail.js";
import { editGivens } from "./drafts.js";
import { Game } from "./game.js";

/** @typedef {import("./stage.js").Stage} Stage */

/** Nobody asked for these jobs, so they must not hold a worker for long. */
const LIMITS = { timeMs: 5000 };

/**
 * @param {Stage} stage
 * @returns {void}
 */
export function reviewEachPuzzle(stage) {
  let aborter = new AbortController();
  const review = async () => {
    aborter.abort();
    aborter = new AbortController();
    const { signal } = aborter;
    warn("");
    byId("rating", HTMLElement).textContent = "";
    try {
      await drawRules(stage, signal);
      if (stage.game.isDraft) return;
      if (!(await checkSolvable(stage, signal))) stage.reveal();
      else if (stage.game.grid?.isClassic) await rate(stage, signal);
    } catch (error) {
      // An outage has its own banner, and the review starts again after it.
      if (!signal.aborted && !(error instanceof Outage)) warn(/** @type {Error} */ (error).message);
    }
  };
  stage.addEventListener("load", review);
  connection.addEventListener("restored", review);
  addEventListener("pagehide", () => aborter.abort());
}

/**
 * @param {Stage} stage
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function drawRules({ game, view }, signal) {
  if (!game.grid?.constraints.length || !(view instanceof SudokuView)) return;
  const bare = { ...game.puzzle, ...emptyGrid(game.columns), name: undefined, candidates: undefined };
  const { pictures, errors } = await call("parse", { text: JSON.stringify(bare), pictures: true }, { signal });
  if (!pictures?.[0]) throw new Error(`This puzzle's rules cannot be drawn: ${errors[0]?.message}.`);
  view.showRules(pictures[0]);
}

/**
 * @param {Stage} stage
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} whether nothing was found wrong
 */
async function checkSolvable(stage, signal) {
  const { puzzle, columns } = stage.game;
  // An unsolvable board is refused before any search, so one node is enough.
  const effort = puzzle.kind === "tiles" ? { algorithm: "bfs", limits: { nodes: 1 } } : { limits: LIMITS };
  const { status, reason = "", suggest, unique } = await call("solve", { puzzle, ...effort }, { signal });
  if (status !== "unsolvable" && unique !== false) return true;

  const problem = unique === false ? "This puzzle has more than one solution." : `Unsolvable. ${sentence(reason)}`;
  if (puzzle.kind === "sudoku") {
    warn(problem, [button("Correct the givens", () => editGivens(stage))]);
  } else if (suggest?.param === "goal") {
    const mended = { ...puzzle, goal: String(suggest.value) };
    const useGoal = button(`Use the ${mended.goal} goal`, () => stage.open(new Game({ puzzle: mended })));
    warn(problem, [useGoal, thumbnail(mended.goal, goalOf(mended), columns)]);
  } else {
    warn(problem);
  }
  return false;
}

/**
 * @param {Stage} stage
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function rate({ game }, signal) {
  const { rating, atLeast, hardest } = await call("rate", { puzzle: game.puzzle, limits: LIMITS }, { signal });
  if (!rating) return;
  const detail = atLeast || !hardest ? " or more" : `, ${spaced(hardest)}`;
  byId("rating", HTMLElement).textContent = `Rated ${rating.toFixed(1)}${detail}`;
}

/**
 * Unlike the message, a warning stays for as long as its puzzle does.
 * @param {string} text
 * @param {HTMLElement[]} [controls]
 * @returns {void}
 */
function warn(text, controls) {
  showNotice(byId("warning", HTMLElement), text, "bad", controls);
}
