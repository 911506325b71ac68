// A benchmark's cells as puzzles by solvers, for its chart and its table.

import { count, duration } from "./format.js";

/**
 * @typedef {import("./protocol.js").Cell} Cell
 * @typedef {import("./protocol.js").MeasureName} MeasureName
 * @typedef {{solvers: string[], rows: {puzzle: string, cells: (Cell | undefined)[]}[]}} Matrix
 */

/**
 * @param {Cell[]} cells those with a finished run
 * @returns {Matrix}
 */
export function toMatrix(cells) {
  const solvers = [...new Set(cells.map((cell) => cell.solver))];
  const rows = [...new Set(cells.map((cell) => cell.puzzle))].map((puzzle) => ({
    puzzle,
    cells: solvers.map((solver) => cells.find((cell) => cell.puzzle === puzzle && cell.solver === solver)),
  }));
  return { solvers, rows };
}

/**
 * A run that was stopped would have cost more, so its cell's mean is only a lower bound.
 * @param {Cell} cell
 * @returns {boolean}
 */
export function isLowerBound(cell) {
  return cell.solved < cell.runs;
}

/**
 * @param {number} value
 * @param {MeasureName} measure
 * @returns {string}
 */
export function formatMeasure(value, measure) {
  return measure === "timeMs" ? duration(value) : count(value);
}
