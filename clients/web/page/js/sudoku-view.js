// Draws a Sudoku, and turns keys and taps into moves.

import { make } from "./dom.js";
import { ARROWS, isChord } from "./keys.js";
import { arePeers, cellName, clashes } from "./sudoku.js";
import { rowsOf, STEPS } from "./tiles.js";

const ERASERS = ["0", ".", " ", "Backspace", "Delete"];

export class SudokuView {
  element = make("div", { class: "sudoku", role: "grid", "aria-label": "Sudoku" });
  keypad = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map((digit) => this.#makeKey(digit));
  #game;
  #onMove;
  #cells;
  #selected;
  /** @type {import("./films.js").Picture} */
  #picture;

  /**
   * @param {import("./game.js").Game} game
   * @param {(cells: number[]) => void} onMove
   */
  constructor(game, onMove) {
    this.#game = game;
    this.#onMove = onMove;
    this.#picture = { cells: game.cells };
    this.#selected = Math.max(0, game.start.indexOf(0));
    this.#cells = game.start.map((given, index) => {
      const cell = make("div", { class: given ? "cell given" : "cell", role: "gridcell" });
      cell.ariaReadOnly = String(given !== 0);
      cell.addEventListener("focus", () => this.select(index));
      return cell;
    });
    for (const row of rowsOf([...game.start.keys()], 9)) {
      this.element.append(make("div", { role: "row" }, ...row.map((index) => this.#cells[index])));
    }
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {import("./films.js").Picture} picture
   * @returns {void}
   */
  draw(picture) {
    this.#picture = picture;
    const { cells: digits, marked = [], wrong = [] } = picture;
    const faulty = [...wrong, ...clashes(digits)];
    this.#cells.forEach((cell, index) => {
      const digit = digits[index];
      cell.textContent = digit ? String(digit) : "";
      cell.tabIndex = index === this.#selected ? 0 : -1;
      cell.ariaSelected = String(index === this.#selected);
      cell.ariaLabel = `${cellName(index)}: ${digit || "empty"}`;
      cell.setAttribute("aria-invalid", String(faulty.includes(index)));
      cell.classList.toggle("peer", arePeers(index, this.#selected));
      cell.classList.toggle("twin", digit !== 0 && digit === digits[this.#selected]);
      cell.classList.toggle("marked", marked.includes(index));
      cell.classList.toggle("wrong", faulty.includes(index));
    });
  }

  /**
   * @param {number} index
   * @returns {void}
   */
  select(index) {
    this.#selected = index;
    this.draw(this.#picture);
  }

  /** @returns {void} */
  focus() {
    this.#cells[this.#selected].focus();
  }

  /**
   * @param {number} digit 0 erases
   * @returns {HTMLButtonElement}
   */
  #makeKey(digit) {
    const label = digit ? String(digit) : "Erase";
    const key = make("button", { type: "button", "aria-label": label }, digit ? label : "⌫");
    key.addEventListener("click", () => this.#enter(digit));
    return key;
  }

  /**
   * @param {number} digit
   * @returns {void}
   */
  #enter(digit) {
    const { start, cells } = this.#game;
    if (start[this.#selected] === 0 && cells[this.#selected] !== digit) {
      this.#onMove(cells.with(this.#selected, digit));
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #onKey(event) {
    if (isChord(event)) return;
    const direction = ARROWS.get(event.key);
    if (direction) {
      const [down, across] = STEPS[direction];
      const row = (Math.floor(this.#selected / 9) + down + 9) % 9;
      const column = (this.#selected + across + 9) % 9;
      this.#cells[row * 9 + column].focus();
    } else if (/^[1-9]$/.test(event.key) || ERASERS.includes(event.key)) {
      this.#enter(Number(event.key) || 0);
      // A puzzle is copied in reading order, so the cursor follows as in a text field.
      if (this.#game.isDraft && event.key.length === 1) this.#cells[this.#selected + 1]?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}
