// A puzzle and the moves that the player has made in it.

import { clashes, digitsOf } from "./sudoku.js";
import { goalOf, rowsOf } from "./tiles.js";

/** @typedef {import("./protocol.js").Puzzle} Puzzle */

export class Game {
  /** @type {number[][]} */
  #earlier = [];

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.start = puzzle.kind === "sudoku" ? digitsOf(puzzle.grid) : puzzle.board.flat();
    this.columns = puzzle.kind === "sudoku" ? 9 : puzzle.board[0].length;
    this.goal = puzzle.kind === "sudoku" ? undefined : goalOf(puzzle);
    this.cells = this.start;
  }

  /** @returns {number} */
  get moves() {
    return this.#earlier.length;
  }

  /** @returns {boolean} */
  get isSolved() {
    if (this.goal) return this.goal.every((tile, index) => tile === this.cells[index]);
    return !this.cells.includes(0) && clashes(this.cells).length === 0;
  }

  /**
   * An empty grid is for typing a puzzle into.
   * @returns {boolean}
   */
  get isDraft() {
    return this.start.every((value) => value === 0);
  }

  /**
   * The player's position, as a puzzle of its own.
   * @returns {Puzzle}
   */
  get position() {
    return this.puzzle.kind === "sudoku"
      ? { ...this.puzzle, grid: this.cells.join("") }
      : { ...this.puzzle, board: rowsOf(this.cells, this.columns) };
  }

  /**
   * @param {number[]} cells
   * @returns {void}
   */
  advance(cells) {
    this.#earlier.push(this.cells);
    this.cells = cells;
  }

  /** @returns {void} */
  undo() {
    this.cells = this.#earlier.pop() ?? this.cells;
  }

  /** @returns {void} */
  restart() {
    this.#earlier = [];
    this.cells = this.start;
  }
}
