// A benchmark's table: a row for each puzzle and a column for each solver.

import { make } from "./dom.js";
import { formatMeasure, isLowerBound } from "./matrix.js";

/**
 * @typedef {import("./protocol.js").Cell} Cell
 * @typedef {import("./protocol.js").MeasureName} MeasureName
 */

/**
 * @param {import("./matrix.js").Matrix} matrix
 * @param {MeasureName} measure
 * @returns {HTMLElement[]} the children of a table
 */
export function table({ solvers, rows }, measure) {
  const hasBounds = rows.some((row) => row.cells.some((cell) => cell && isLowerBound(cell)));
  const caption = [
    "Mean ± sample standard deviation. The lowest in each row is bold.",
    hasBounds ? " ≥ and a hollow mark show a lower bound: some runs hit the limit." : "",
  ];
  const headings = ["Puzzle", ...solvers].map((label) => make("th", { scope: "col" }, label));
  const body = rows.map(({ puzzle, cells }) => {
    const best = Math.min(...cells.map((cell) => (cell && !isLowerBound(cell) ? cell[measure].mean : Infinity)));
    const entries = cells.map((cell) => (cell ? entry(cell, measure, best) : make("td", {}, "–")));
    return make("tr", {}, make("th", { scope: "row" }, puzzle), ...entries);
  });
  return [make("caption", {}, ...caption), make("thead", {}, make("tr", {}, ...headings)), make("tbody", {}, ...body)];
}

/**
 * @param {Cell} cell
 * @param {MeasureName} measure
 * @param {number} best
 * @returns {HTMLElement}
 */
function entry(cell, measure, best) {
  const { mean, sd } = cell[measure];
  const text = `${isLowerBound(cell) ? "≥ " : ""}${formatMeasure(mean, measure)}`;
  const element = make("td", { title: `${cell.solved} of ${cell.runs} runs solved` }, text);
  if (cell.runs > 1) element.append(make("small", {}, ` ± ${formatMeasure(sd, measure)}`));
  element.classList.toggle("best", mean === best && !isLowerBound(cell));
  return element;
}
