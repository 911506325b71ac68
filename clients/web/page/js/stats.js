// The solver's counters, live and final.

import { byId, make } from "./dom.js";
import { count, duration } from "./format.js";

/**
 * @typedef {object} Stats
 * @property {number} [expanded]
 * @property {number} [generated]
 * @property {number} [elapsedMs]
 * @property {number} [maxFrontier]
 * @property {number} [lowerBound]
 * @property {number} [bestLength]
 * @property {number} [seed]
 */

/** @type {[key: keyof Stats, label: string, format: (value: number) => string][]} */
const FIGURES = [
  ["expanded", "Expanded", count],
  ["generated", "Generated", count],
  ["elapsedMs", "Time", duration],
  ["lowerBound", "Lower bound", count],
  ["bestLength", "Best length", count],
  ["maxFrontier", "Peak frontier", count],
  ["seed", "Seed", String],
];
/** These keep their places while they have no value, so that the page jumps less. */
const ALWAYS_SHOWN = 3;

/**
 * @param {Stats} stats
 * @returns {void}
 */
export function showStats(stats) {
  const figures = FIGURES.flatMap(([key, label, format], index) => {
    const value = stats[key];
    if (value === undefined && index >= ALWAYS_SHOWN) return [];
    const text = value === undefined ? "–" : format(value);
    return [make("div", {}, make("dt", {}, label), make("dd", { id: `stat-${key}` }, text))];
  });
  byId("stats", HTMLElement).replaceChildren(...figures);
}
