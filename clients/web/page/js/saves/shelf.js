// The saved games, each under a key of its own. A tab overwrites only what it has itself read or
// written, so another tab's moves, a damaged game and a newer version's are all safe from it.

import { button } from "../notice.js";
import { decodeGame, encodeGame } from "./saved-game.js";
import { fieldsOf, isListOf, isText, isUpTo } from "./shapes.js";
import { keysStarting, read, warnOfSaves, write } from "./storage.js";

/**
 * @typedef {import("../play/game.js").Game} Game
 * @typedef {import("./saved-game.js").SavedGame} SavedGame
 * @typedef {import("./saved-game.js").Unreadable} Unreadable
 * @typedef {{games: Game[], at: number}} Trail
 * @typedef {SavedGame & {key: string, text: string}} Copy a game, and how it stood in storage
 */

const GAME_PREFIX = "puzzled.game.";
/** It only lists keys. Another form of it would take another name. */
const TRAIL_KEY = "puzzled.trail.1";
/** Of the games that are solved or were never played. All others are kept. */
const SPENT_GAMES_KEPT = 20;

export class Shelf {
  /** @type {Map<Game, Copy>} */
  #copies = new Map();

  /**
   * This tab's own games after a reload. A new tab gets those of the tab that was used last.
   * @returns {Trail}
   */
  loadTrail() {
    const { keys, at } = fieldsOf(read(TRAIL_KEY, "sessionStorage") ?? read(TRAIL_KEY));
    if (!isListOf(keys, isText) || !isUpTo(at, keys.length - 1)) {
      return { games: this.list().readable.slice(0, 1).map(({ game }) => game), at: 0 };
    }
    const entries = keys.map((key) => this.#load(String(key)));
    const current = entries[at];
    if (current && "fault" in current) {
      const dismiss = button("Dismiss", () => warnOfSaves(""));
      warnOfSaves(`Your last game ${current.fault}, so it cannot be opened. It is still stored.`, [dismiss]);
    }
    const games = entries.map((entry) => (entry && "game" in entry ? [entry.game] : []));
    return { games: games.flat(), at: Math.max(0, games.slice(0, at + 1).flat().length - 1) };
  }

  /**
   * @param {Trail} trail
   * @returns {void}
   */
  saveTrail({ games, at }) {
    const keys = games.map((game) => this.#copies.get(game)?.key ?? "");
    const text = JSON.stringify({ keys, at });
    if (write(TRAIL_KEY, text, "sessionStorage")) write(TRAIL_KEY, text);
  }

  /**
   * @param {Game} game
   * @returns {boolean} whether it is stored
   */
  save(game) {
    const copy = this.#copies.get(game);
    const isOurs = copy !== undefined && read(copy.key) === copy.text;
    const key = isOurs ? copy.key : GAME_PREFIX + crypto.randomUUID();
    const savedAt = Date.now();
    const text = encodeGame(game, savedAt);
    if (!write(key, text)) return false;
    this.#copies.set(game, { game, savedAt, key, text });
    return true;
  }

  /** @returns {{readable: Copy[], unreadable: Unreadable[]}} the newest first */
  list() {
    const entries = keysStarting(GAME_PREFIX).flatMap((key) => this.#load(key) ?? []);
    return {
      readable: entries.filter((entry) => "game" in entry).sort((a, b) => b.savedAt - a.savedAt),
      unreadable: entries.filter((entry) => "fault" in entry),
    };
  }

  /**
   * @param {Game[]} inUse
   * @returns {void}
   */
  tidy(inUse) {
    const spent = this.list().readable.filter(({ game }) => game.isSolved || game.isUntouched);
    for (const { game, key } of spent.slice(SPENT_GAMES_KEPT)) {
      if (inUse.includes(game)) continue;
      localStorage.removeItem(key);
      this.#copies.delete(game);
    }
  }

  /**
   * @param {string} key
   * @returns {Copy | Unreadable | undefined}
   */
  #load(key) {
    const text = read(key);
    if (text === undefined) return undefined;
    const known = [...this.#copies.values()].find((copy) => copy.key === key && copy.text === text);
    if (known) return known;
    const saved = decodeGame(text);
    if ("fault" in saved) return saved;
    const copy = { ...saved, key, text };
    this.#copies.set(saved.game, copy);
    return copy;
  }
}
