// The board and its message. It shows either the player's game or the solver's work, and keeps
// the game untouched during the second.

import { byId, onClick, writeNote } from "./dom.js";
import { plural } from "./format.js";
import { Game } from "./game.js";
import { JobSlot } from "./job-slot.js";
import { Player } from "./player.js";
import { SudokuView } from "./sudoku-view.js";
import { rowsOf } from "./tiles.js";
import { TilesView } from "./tiles-view.js";

/**
 * @typedef {import("./protocol.js").Puzzle} Puzzle
 * @typedef {import("./films.js").Picture} Picture
 */

/** @type {Puzzle} */
export const EMPTY_GRID = { kind: "sudoku", grid: ".".repeat(81) };

export class Stage {
  jobs = new JobSlot(byId("cancel", HTMLButtonElement), byId("progress", HTMLProgressElement));
  game = new Game(EMPTY_GRID);
  /** @type {SudokuView | TilesView} */
  view = this.#mount();
  /** Called when a new puzzle is on the board. */
  onLoad = () => {};
  #player = new Player((picture) => this.view.draw(picture));
  #isWatching = false;

  constructor() {
    onClick("undo", () => this.undo());
    onClick("restart", () => {
      this.game.restart();
      this.resume();
    });
    onClick("leave", () => this.escape());
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} title
   * @returns {void}
   */
  load(puzzle, title) {
    this.game = new Game(puzzle);
    this.view = this.#mount();
    byId("title", HTMLElement).textContent = title;
    this.resume();
    this.onLoad();
  }

  /**
   * Makes the digits typed into an empty grid the givens of a puzzle.
   * @returns {void}
   */
  settleDraft() {
    if (!this.game.isDraft || this.game.moves === 0) return;
    this.load(this.game.position, "Your Sudoku");
    this.view.focus();
  }

  /**
   * Drops whatever the solver was doing or showing, and returns to the game.
   * @returns {void}
   */
  resume() {
    this.jobs.abandon();
    this.#setWatching(false);
    this.view.draw({ cells: this.game.cells });
    if (this.game.isSolved) this.say(`Solved in ${plural(this.game.moves, "move")}.`, "good");
    else this.say(guidance(this.game));
  }

  /**
   * @param {Picture} picture where a search is now
   * @returns {void}
   */
  watch(picture) {
    this.#setWatching(true);
    this.view.draw(picture);
  }

  /**
   * @param {import("./films.js").Film} film
   * @param {"start" | "end"} at
   * @returns {void}
   */
  screen(film, at) {
    this.#setWatching(true);
    this.#player.open(film, at);
  }

  /** @returns {void} */
  undo() {
    if (this.#isWatching) return;
    this.game.undo();
    this.resume();
  }

  /** @returns {void} */
  escape() {
    if (this.jobs.isBusy) {
      this.jobs.cancel();
    } else if (this.#isWatching) {
      this.resume();
      this.view.focus();
    }
  }

  /**
   * @param {string} text
   * @param {import("./dom.js").Tone} [tone]
   * @returns {void}
   */
  say(text, tone) {
    writeNote(byId("message", HTMLElement), text, tone);
  }

  /**
   * @param {string} message why a job failed
   * @returns {void}
   */
  fail(message) {
    this.resume();
    this.say(message, "bad");
  }

  /** @returns {SudokuView | TilesView} */
  #mount() {
    const View = this.game.puzzle.kind === "sudoku" ? SudokuView : TilesView;
    const view = new View(this.game, (cells) => this.#move(cells));
    byId("board", HTMLElement).replaceChildren(view.element);
    byId("keypad", HTMLElement).replaceChildren(...view.keypad);
    return view;
  }

  /**
   * @param {number[]} cells
   * @returns {void}
   */
  #move(cells) {
    if (this.#isWatching) {
      const remedy = this.jobs.isBusy ? "cancel it" : "go back to your game";
      this.say(`The board is showing the solver's work. To play, ${remedy} (Esc).`);
    } else {
      this.game.advance(cells);
      this.resume();
    }
  }

  /**
   * @param {boolean} isWatching
   * @returns {void}
   */
  #setWatching(isWatching) {
    this.#isWatching = isWatching;
    this.#player.close();
    byId("keypad", HTMLElement).hidden = isWatching || this.view.keypad.length === 0;
    byId("undo", HTMLButtonElement).disabled = isWatching || this.game.moves === 0;
  }
}

/**
 * @param {Game} game
 * @returns {string}
 */
function guidance(game) {
  if (game.isDraft) return "Type the givens, with 0 or a dot for a gap. Hint or Solve then fixes them.";
  if (!game.goal) {
    const left = game.cells.filter((digit) => digit === 0).length;
    return left ? `${plural(left, "cell")} to fill.` : "The grid is full, but some digits clash.";
  }
  const goal = rowsOf(game.goal, game.columns).map((row) => row.map((tile) => tile || "_").join(" "));
  const advice = game.moves ? `${plural(game.moves, "move")} so far.` : "Tap a tile or use the arrow keys.";
  return `${advice}\nGoal: ${goal.join(" / ")}`;
}
