// What entering a digit or changing pencil marks does to a position. Marks are sets of digits, and
// a cell with none has not been marked.

import { setOf, without } from "./digit-set.js";

/**
 * @typedef {import("./grid.js").Grid} Grid
 * @typedef {import("../play/game.js").Position} Position
 */

/**
 * The digit leaves its peers' marks. The cell keeps its own, for when the digit is erased.
 * @param {Grid} grid
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @returns {Position}
 */
export function enter(grid, { cells, marks }, cell, digit) {
  const peers = grid.peersOf(cell);
  return {
    cells: cells.with(cell, digit),
    marks: marks.map((set, other) => (peers.includes(other) ? without(set, [digit]) : set)),
  };
}

/**
 * Takes away the cell's digit or, if it has none, its marks.
 * @param {Position} position
 * @param {number} cell
 * @returns {Position}
 */
export function erase({ cells, marks }, cell) {
  return cells[cell] ? { cells: cells.with(cell, 0), marks } : { cells, marks: marks.with(cell, 0) };
}

/**
 * @param {Grid} grid
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @returns {Position}
 */
export function toggleMark(grid, { cells, marks }, cell, digit) {
  if (cells[cell]) return { cells, marks };
  return { cells, marks: marks.with(cell, shownMarks(grid, marks, cell) ^ setOf([digit])) };
}

/**
 * Gives each unmarked cell its candidates, and takes from the others the marks that clash.
 * @param {Grid} grid
 * @param {Position} position
 * @param {number[]} [only] these cells, and not all
 * @returns {Position}
 */
export function fillMarks(grid, { cells, marks }, only) {
  const filled = marks.map((set, cell) => {
    if (cells[cell] || (only && !only.includes(cell))) return set;
    const candidates = grid.candidates(cells, cell);
    return set & candidates || candidates;
  });
  return { cells, marks: filled };
}

/**
 * @param {Grid} grid
 * @param {Position} position
 * @param {import("../protocol.js").Mark[]} doomed
 * @returns {Position}
 */
export function eliminate(grid, position, doomed) {
  const { cells, marks } = fillMarks(grid, position, doomed.map(({ cell }) => grid.cellNamed(cell)));
  for (const { cell: name, digit } of doomed) {
    const cell = grid.cellNamed(name);
    marks[cell] = without(marks[cell], [digit]);
  }
  return { cells, marks };
}

/**
 * An unmarked cell shows the marks that are part of the puzzle, if it has any.
 * @param {Grid} grid
 * @param {number[]} marks
 * @param {number} cell
 * @returns {number}
 */
export function shownMarks(grid, marks, cell) {
  const isRestricted = grid.allowed[cell] !== setOf(grid.digits);
  return marks[cell] || (isRestricted ? grid.allowed[cell] : 0);
}
