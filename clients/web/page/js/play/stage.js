// The board and its message. It shows either the player's game or the solver's work, and keeps
// the game untouched during the second.

import { byId, withVariables } from "../dom.js";
import { plural, sentence, whyStopped } from "../format.js";
import { JobSlot } from "../job-slot.js";
import { showNotice } from "../notice.js";
import { Player } from "../solver/player.js";
import { SudokuView } from "../sudoku/view.js";
import { thumbnail } from "../tiles/thumbnail.js";
import { TilesView } from "../tiles/view.js";
import { Session } from "./session.js";
import { guidance, titleOf } from "./words.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./game.js").Position} Position
 * @typedef {import("../protocol.js").Results} Results
 */

/**
 * What the board shows.
 * @typedef {object} Picture
 * @property {number[]} cells
 * @property {number[]} [marks]
 * @property {number[]} [marked]
 * @property {number[]} [wrong]
 * @property {import("../protocol.js").HintStep} [step]
 */

/** Sends "load" when another game is on the board, and "resume" whenever it goes back to the game. */
export class Stage extends EventTarget {
  jobs = new JobSlot(
    byId("cancel", HTMLButtonElement),
    byId("progress", HTMLProgressElement),
    (text) => this.say(text),
  );
  session = new Session();
  /** @type {SudokuView | TilesView} */
  view = this.#mount();
  /** @type {Picture} */
  picture = { cells: [] };
  isWatching = false;
  #player = new Player((picture) => this.draw(picture));
  #escapeLeaves = true;

  /** @returns {Game} */
  get game() {
    return this.session.game;
  }

  /**
   * @param {Game} game
   * @returns {void}
   */
  open(game) {
    this.session.open(game);
    this.show();
    this.view.focus();
    this.reveal();
  }

  /**
   * Puts the session's game on the board.
   * @returns {void}
   */
  show() {
    const hadFocus = this.view.element.contains(document.activeElement);
    this.view = this.#mount();
    this.resume();
    if (hadFocus) this.view.focus();
    this.dispatchEvent(new Event("load"));
  }

  /**
   * @param {Position} position
   * @returns {void}
   */
  play(position) {
    if (this.isWatching) {
      const remedy = this.jobs.isBusy ? "cancel it" : "go back to your game";
      this.say(`The board is showing the solver's work. To play, ${remedy}.`);
    } else {
      this.session.advance(position);
      this.resume();
    }
  }

  /** @returns {void} */
  restart() {
    const { start } = this.game;
    this.session.advance({ cells: start, marks: start.map(() => 0) }, true);
    this.resume();
  }

  /**
   * @param {"undo" | "redo"} way
   * @returns {void}
   */
  travel(way) {
    const { game } = this;
    const before = game.cells;
    this.session[way]();
    if (game !== this.game) return this.show();
    this.resume();
    const changed = [...before.keys()].filter((cell) => before[cell] !== game.cells[cell]);
    if (changed.length === 1 && this.view instanceof SudokuView) this.view.select(changed[0]);
  }

  /**
   * Drops whatever the solver was doing or showing.
   * @returns {void}
   */
  returnToGame() {
    this.jobs.abandon();
    this.#setWatching(false);
    this.draw({ cells: this.game.cells, marks: this.game.marks });
    this.dispatchEvent(new Event("resume"));
  }

  /**
   * Returns to the game, and says how it stands.
   * @returns {void}
   */
  resume() {
    this.returnToGame();
    const { game } = this;
    if (game.isFull && !game.isSolved) void this.#checkConstraints();
    else this.say(guidance(game), game.isSolved ? "good" : "plain");
  }

  /**
   * Runs a job while the game is on the board, and says so if it fails.
   * @template {keyof Results} Method
   * @param {Method} method
   * @param {object} params
   * @param {string} activity
   * @returns {Promise<Results[Method] | undefined>}
   */
  ask(method, params, activity) {
    this.returnToGame();
    return this.jobs.run(method, params, { activity, onError: (message) => this.fail(message) });
  }

  /**
   * @param {Picture} picture
   * @returns {void}
   */
  draw(picture) {
    this.picture = picture;
    this.view.draw(picture);
  }

  /**
   * @param {Picture} picture where a search is now
   * @returns {void}
   */
  watch(picture) {
    this.#setWatching(true);
    this.draw(picture);
  }

  /**
   * @param {import("../solver/films.js").Film} film
   * @param {"start" | "end"} at
   * @param {boolean} wasCancelled if so, a second press of Escape must not throw the film away
   * @returns {void}
   */
  screen(film, at, wasCancelled) {
    this.#setWatching(true);
    this.#escapeLeaves = !wasCancelled;
    this.#player.open(film, at);
  }

  /** @returns {void} */
  escape() {
    if (this.jobs.isBusy) {
      this.jobs.cancel();
    } else if ((this.isWatching && this.#escapeLeaves) || this.picture.step) {
      this.resume();
      this.view.focus();
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the film or the board used the key
   */
  takeKey(event) {
    return this.#player.takeKey(event) || this.view.takeKey(event);
  }

  /**
   * @param {string} text
   * @param {import("../notice.js").Tone} [tone]
   * @param {HTMLElement[]} [controls]
   * @returns {void}
   */
  say(text, tone, controls) {
    showNotice(byId("notice", HTMLElement), text, tone, controls);
  }

  /**
   * @param {string} message why a job failed
   * @returns {void}
   */
  fail(message) {
    this.returnToGame();
    this.say(message, "bad");
    this.reveal();
  }

  /**
   * Scrolls to the board and its message. If both do not fit, the message comes first.
   * @returns {void}
   */
  reveal() {
    byId("board", HTMLElement).scrollIntoView({ block: "nearest" });
    byId("status", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** @returns {SudokuView | TilesView} */
  #mount() {
    const { game } = this;
    const onMove = (/** @type {Position} */ position) => this.play(position);
    const view = game.grid ? new SudokuView(game, game.grid, onMove) : new TilesView(game, onMove);
    byId("title", HTMLElement).textContent = titleOf(game);
    byId("board", HTMLElement).replaceChildren(view.element);
    withVariables(byId("keypad", HTMLElement), { keys: view.keypad.length }).replaceChildren(...view.keypad);
    byId("goal-picture", HTMLElement).replaceChildren(game.goal ? thumbnail("Goal", game.goal, game.columns) : "");
    return view;
  }

  /** @returns {Promise<void>} */
  async #checkConstraints() {
    const { puzzle, grid, cells, moves } = this.game;
    if (!grid) return;
    const verdict = await this.ask("verify", { puzzle, answer: grid.spell(cells) }, "Checking…");
    if (verdict?.correct) {
      this.say(`Solved in ${plural(moves, "move")}.`, "good");
    } else if (verdict?.problem) {
      this.draw({ cells, wrong: verdict.problem.cells?.map((name) => grid.cellNamed(name)) });
      this.say(sentence(`The grid is full, but ${verdict.problem.message}`), "bad");
    } else if (verdict) {
      this.say(`${whyStopped(verdict)} before the grid was checked.`);
    }
  }

  /**
   * @param {boolean} isWatching
   * @returns {void}
   */
  #setWatching(isWatching) {
    this.isWatching = isWatching;
    this.#escapeLeaves = true;
    this.#player.close();
    byId("keypad", HTMLElement).hidden = isWatching || this.view.keypad.length === 0;
  }
}
