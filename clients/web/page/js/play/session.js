// The games that this tab has had, in order. Undo and Redo go through a game's own moves and then
// on to the game beside it, so a new puzzle can be taken back like a move.

import { Shelf } from "../saves/shelf.js";
import { emptyGrid } from "../sudoku/grid.js";
import { Game } from "./game.js";

const LONGEST_TRAIL = 50;

export class Session {
  shelf = new Shelf();
  #placeholder = new Game({ puzzle: emptyGrid(9), isDraft: true });
  #games;
  #at;

  constructor() {
    const { games, at } = this.shelf.loadTrail();
    this.#games = games.length > 0 ? games : [this.#placeholder];
    this.#at = at;
  }

  /** @returns {Game} */
  get game() {
    return this.#games[this.#at];
  }

  /**
   * Whether the user has had no game yet.
   * @returns {boolean}
   */
  get isNew() {
    return this.game === this.#placeholder && this.game.isUntouched;
  }

  /** @returns {Game | undefined} */
  get previous() {
    return this.#games[this.#at - 1];
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.game.canUndo || this.#at > 0;
  }

  /** @returns {boolean} */
  get canRedo() {
    return this.game.canRedo || this.#at + 1 < this.#games.length;
  }

  /**
   * @param {Game} game
   * @returns {void}
   */
  open(game) {
    const earlier = this.isNew ? [] : this.#games.slice(0, this.#at + 1);
    this.#games = [...earlier.filter((other) => other !== game), game].slice(-LONGEST_TRAIL);
    this.#at = this.#games.length - 1;
    this.shelf.tidy(this.#games);
    this.#save();
  }

  /**
   * @param {import("./game.js").Position} position
   * @param {boolean} [isRestart]
   * @returns {void}
   */
  advance(position, isRestart) {
    if (!this.game.advance(position, isRestart)) return;
    // Redo no longer leads to the later games, but they are still on the shelf.
    this.#games.length = this.#at + 1;
    this.#save();
  }

  /** @returns {void} */
  undo() {
    if (!this.canUndo) return;
    if (this.game.canUndo) this.game.undo();
    else this.#at -= 1;
    this.#save();
  }

  /** @returns {void} */
  redo() {
    if (!this.canRedo) return;
    if (this.game.canRedo) this.game.redo();
    else this.#at += 1;
    this.#save();
  }

  /** @returns {void} */
  #save() {
    if (this.shelf.save(this.game)) this.shelf.saveTrail({ games: this.#games, at: this.#at });
  }
}
