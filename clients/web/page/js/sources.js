// The New puzzle card: generated, built-in, typed and pasted puzzles.

import { byId, make, offer, onClick, onSubmit } from "./dom.js";
import { whyStopped } from "./format.js";
import { EMPTY_GRID } from "./stage.js";

/** @typedef {import("./protocol.js").Puzzle} Puzzle */

const BUILT_IN_SUDOKUS = ["easy", "medium", "difficult", "evil"];
/** Random moves from the goal. An evil board has none: it is uniformly random. */
const SHUFFLES = new Map([["easy", 10], ["medium", 25], ["difficult", 60]]);
const LONGEST_SIDE = 10;
const ERRORS_SHOWN = 3;

export class Sources {
  #text = byId("text", HTMLTextAreaElement);
  #goal = byId("goal", HTMLSelectElement);
  #stage;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {import("./protocol.js").Capabilities} capabilities
   */
  constructor(stage, capabilities) {
    this.#stage = stage;
    offer(this.#goal, capabilities.goals, "blank-last");
    const examples = BUILT_IN_SUDOKUS.map((name) => {
      const button = make("button", { type: "button" }, name);
      button.addEventListener("click", () => this.loadBuiltIn(name));
      return button;
    });
    byId("examples", HTMLElement).prepend(...examples);
    onClick("empty", () => this.#show(EMPTY_GRID, "Your Sudoku"));
    onSubmit("generator", () => this.#generate());
    onSubmit("reader", () => this.#read());
  }

  /**
   * @param {string} name
   * @returns {Promise<boolean>} whether it is now on the board
   */
  async loadBuiltIn(name) {
    const [puzzle] = (await this.#ask("parse", { text: JSON.stringify([name]) }))?.puzzles ?? [];
    if (puzzle?.kind !== "sudoku") return false;
    this.#show(puzzle, `Sudoku · ${name}`);
    return true;
  }

  /** @returns {Promise<void>} */
  async #generate() {
    const kind = byId("kind", HTMLSelectElement).value;
    const difficulty = byId("difficulty", HTMLSelectElement).value;
    const shape = kind === "e15" ? { goal: "e15" } : { size: kind };
    const params =
      kind === "sudoku" ? { kind, difficulty } : { kind: "tiles", ...shape, shuffle: SHUFFLES.get(difficulty) };
    const result = await this.#ask("generate", params);
    if (!result) return;
    const [puzzle] = result.puzzles;
    if (puzzle) this.#show(puzzle, `${describe(puzzle)} · ${difficulty}`);
    else this.#stage.say(`${whyStopped(result)} before a puzzle was made.`);
  }

  /** @returns {Promise<void>} */
  async #read() {
    const result = await this.#ask("parse", { text: this.#text.value, goal: this.#goal.value });
    if (!result) return;
    const { puzzles, errors } = result;
    const problems = errors.slice(0, ERRORS_SHOWN).map(({ line, message }) => `Line ${line}: ${message}`);
    if (errors.length > ERRORS_SHOWN) problems.push(`And ${errors.length - ERRORS_SHOWN} more.`);

    const [puzzle] = puzzles;
    if (puzzle?.kind === "tiles" && Math.max(puzzle.board.length, puzzle.board[0].length) > LONGEST_SIDE) {
      problems.push(`This page shows boards of up to ${LONGEST_SIDE} tiles a side.`);
    } else if (puzzle?.kind === "tiles" || puzzle?.kind === "sudoku") {
      this.#show(puzzle, [describe(puzzle), puzzle.name].filter(Boolean).join(" · "));
      if (puzzles.length > 1) this.#stage.say(`This is the first of the ${puzzles.length} puzzles in the text.`);
    } else if (puzzle) {
      problems.push(`This page shows Sudokus and boards, not ${puzzle.kind} puzzles.`);
    }
    this.#showProblems(problems);
  }

  /**
   * @template {"parse" | "generate"} Method
   * @param {Method} method
   * @param {object} params
   * @returns {Promise<import("./protocol.js").Results[Method] | undefined>}
   */
  #ask(method, params) {
    this.#stage.resume();
    return this.#stage.jobs.run(method, params, { onError: (message) => this.#stage.fail(message) });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} title
   * @returns {void}
   */
  #show(puzzle, title) {
    this.#showProblems([]);
    this.#stage.load(puzzle, title);
    this.#stage.view.focus();
  }

  /**
   * @param {string[]} problems
   * @returns {void}
   */
  #showProblems(problems) {
    byId("text-error", HTMLElement).textContent = problems.join("\n");
    this.#text.setAttribute("aria-invalid", String(problems.length > 0));
  }
}

/**
 * @param {Puzzle} puzzle
 * @returns {string}
 */
function describe(puzzle) {
  if (puzzle.kind === "sudoku") return "Sudoku";
  const { board, goal = "blank-last" } = puzzle;
  if (goal === "e15") return "E15";
  const size = `${board.length}×${board[0].length} board`;
  return goal === "blank-last" ? size : `${size}, ${Array.isArray(goal) ? "custom" : goal} goal`;
}
