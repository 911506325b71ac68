// Keeps the last benchmark's results over a reload.

import { fieldsOf, isListOf, isObject, isText } from "./shapes.js";
import { read, write } from "./storage.js";

/** @typedef {import("../protocol.js").Results["benchmark"]} Result */

/** Another form would take another name, so that neither page overwrites the other's. */
const KEY = "puzzled.benchmark.1";

/**
 * @param {Result} result
 * @returns {void}
 */
export function saveBenchmark(result) {
  write(KEY, JSON.stringify(result));
}

/** @returns {Result | undefined} */
export function loadBenchmark() {
  const result = fieldsOf(read(KEY));
  const { status, limit = "", seed, report, cells } = result;
  const isWhole = [status, limit, report].every(isText) && Number.isInteger(seed) && isListOf(cells, isCell);
  return isWhole ? /** @type {Result} */ (result) : undefined;
}

/**
 * @param {unknown} cell
 * @returns {boolean}
 */
function isCell(cell) {
  return (
    isObject(cell) &&
    [cell.puzzle, cell.solver].every(isText) &&
    [cell.runs, cell.solved].every(Number.isInteger) &&
    [cell.expanded, cell.generated, cell.timeMs].every(isMeasure)
  );
}

/**
 * @param {unknown} measure
 * @returns {boolean}
 */
function isMeasure(measure) {
  return isObject(measure) && [measure.mean, measure.sd, measure.min, measure.max].every(Number.isFinite);
}
