// Solutions and traces as films to step through. Frames are made on demand, because a
// depth-first solution can be a hundred thousand moves long.

import { cellIndex, cellName, digitsOf } from "./sudoku.js";
import { mover } from "./tiles.js";

/**
 * @typedef {import("./protocol.js").SudokuStep} SudokuStep
 * @typedef {{cells: number[], marked?: number[], wrong?: number[]}} Picture
 * @typedef {Picture & {caption: string}} Frame
 * @typedef {{last: number, frame: (index: number) => Frame}} Film
 */

/**
 * @param {number[]} givens
 * @param {SudokuStep[]} steps
 * @returns {Film}
 */
export function sudokuSteps(givens, steps) {
  return {
    last: steps.length,
    frame(index) {
      if (index === 0) return { cells: givens, caption: "the givens" };
      const cells = [...givens];
      for (const { action, cell, digit } of steps.slice(0, index)) {
        cells[cellIndex(cell)] = action === "assign" ? digit : 0;
      }
      const { action, cell, digit } = steps[index - 1];
      return action === "assign"
        ? { cells, marked: [cellIndex(cell)], caption: `put ${digit} in ${cell}` }
        : { cells, wrong: [cellIndex(cell)], caption: `take ${digit} back from ${cell}` };
    },
  };
}

/**
 * @param {number[]} givens
 * @param {string} solution
 * @returns {Film}
 */
export function sudokuSolution(givens, solution) {
  const steps = digitsOf(solution).map(
    (digit, index) => /** @type {SudokuStep} */ ({ action: "assign", cell: cellName(index), digit }),
  );
  return sudokuSteps(givens, steps.filter((_, index) => givens[index] === 0));
}

/**
 * @param {number[]} start
 * @param {number} columns
 * @param {import("./protocol.js").Direction[]} moves
 * @returns {Film}
 */
export function tilesSolution(start, columns, moves) {
  return {
    last: moves.length,
    frame(index) {
      const cells = [...start];
      let caption = "the start";
      for (const move of moves.slice(0, index)) {
        const blank = cells.indexOf(0);
        const from = mover(cells, columns, move) ?? blank;
        [cells[blank], cells[from]] = [cells[from], 0];
        caption = `slide ${cells[blank]} ${move.toLowerCase()}`;
      }
      return { cells, caption };
    },
  };
}

/**
 * @param {number[]} start
 * @param {import("./protocol.js").Expansion[]} trace
 * @returns {Film}
 */
export function tilesSearch(start, trace) {
  return {
    last: trace.length,
    frame(index) {
      if (index === 0) return { cells: start, caption: "the start" };
      const { board, g, h } = trace[index - 1];
      return { cells: board.flat(), caption: `expand a board with g = ${g}, h = ${h}` };
    },
  };
}
