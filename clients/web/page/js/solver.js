// The Solver card: runs a search, shows it live, then screens its solution or its trace.

import { byId, numberIn, offer, onSubmit } from "./dom.js";
import { sudokuSolution, sudokuSteps, tilesSearch, tilesSolution } from "./films.js";
import { count, duration, plural, sentence, whyStopped } from "./format.js";
import { showStats } from "./stats.js";
import { digitsOf } from "./sudoku.js";

/**
 * @typedef {import("./protocol.js").Results["solve"]} Result
 * @typedef {import("./protocol.js").SudokuStep} SudokuStep
 * @typedef {import("./protocol.js").Expansion} Expansion
 */

const TRACE_STEPS = 2000;
const INFORMED = ["greedy", "astar", "idastar"];
const ALGORITHM_LABELS = {
  auto: "Automatic (fastest)",
  B: "B: backtracking",
  "B+FC": "B+FC: forward checking",
  "B+FC+H": "B+FC+H: with heuristics",
  bfs: "Breadth-first",
  dfs: "Depth-first",
  ucs: "Uniform cost",
  greedy: "Greedy best-first",
  astar: "A*",
  idastar: "IDA*",
};
/** `auto` keeps no trace, so a replay uses one of these. */
const REPLAYED_BY_DEFAULT = { sudoku: "B+FC+H", tiles: "astar" };

export class Solver {
  #algorithm = byId("algorithm", HTMLSelectElement);
  #heuristic = byId("heuristic", HTMLSelectElement);
  #seed = byId("seed", HTMLInputElement);
  #stage;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {import("./protocol.js").Capabilities} capabilities
   */
  constructor(stage, capabilities) {
    this.#stage = stage;
    offer(this.#heuristic, capabilities.heuristics, "manhattan");
    stage.onLoad = () => {
      offer(this.#algorithm, capabilities.algorithms[stage.game.puzzle.kind], "auto", ALGORITHM_LABELS);
      this.#showFields();
      showStats({});
    };
    this.#algorithm.addEventListener("change", () => this.#showFields());
    onSubmit("solver", (event) => this.#solve(event.submitter?.id === "replay"));
  }

  /**
   * @param {{algorithm: string, seed: number}} settings
   * @returns {Promise<void>}
   */
  solveWith({ algorithm, seed }) {
    this.#algorithm.value = algorithm;
    this.#seed.valueAsNumber = seed;
    return this.#solve(false);
  }

  /**
   * Only the fields that the algorithm uses are shown or sent: the daemon refuses the others.
   * @returns {{algorithm: string, heuristic?: string, seed?: number}}
   */
  #showFields() {
    const algorithm = this.#algorithm.value;
    const usesHeuristic = INFORMED.includes(algorithm);
    const usesSeed = this.#stage.game.puzzle.kind === "sudoku" && algorithm !== "auto";
    byId("heuristic-field", HTMLElement).hidden = !usesHeuristic;
    byId("seed-field", HTMLElement).hidden = !usesSeed;
    // A hidden field must not fail the form's validation.
    this.#seed.disabled = !usesSeed;
    return {
      algorithm,
      heuristic: usesHeuristic ? this.#heuristic.value : undefined,
      seed: usesSeed ? numberIn(this.#seed) : undefined,
    };
  }

  /**
   * @param {boolean} isReplay
   * @returns {Promise<void>}
   */
  async #solve(isReplay) {
    const stage = this.#stage;
    stage.settleDraft();
    const { game } = stage;
    if (isReplay && this.#algorithm.value === "auto") {
      this.#algorithm.value = REPLAYED_BY_DEFAULT[game.puzzle.kind];
    }
    // A Sudoku's entries may be wrong, but any position of a board is a fair start.
    const [puzzle, start] = game.puzzle.kind === "sudoku" ? [game.puzzle, game.start] : [game.position, game.cells];
    // A replay has no use for the search beyond its trace.
    const tracing = isReplay ? { trace: TRACE_STEPS, limits: { nodes: TRACE_STEPS } } : {};

    stage.watch({ cells: start });
    stage.say("Searching…");
    // On a phone the board is above this card.
    byId("board", HTMLElement).scrollIntoView({ block: "nearest" });
    showStats({});
    let phase = "search";
    const result = await stage.jobs.run("solve", { puzzle, ...this.#showFields(), ...tracing }, {
      onError: (message) => stage.fail(message),
      onReport: (report) => {
        showStats(report);
        const cells = report.grid ? digitsOf(report.grid) : report.board?.flat();
        if (cells) stage.watch({ cells });
        if (report.phase !== phase) stage.say(report.phase === "tables" ? "Building pattern tables…" : "Searching…");
        phase = report.phase;
      },
    });
    if (result) this.#present(result, start);
  }

  /**
   * @param {Result} result
   * @param {number[]} start
   * @returns {void}
   */
  #present(result, start) {
    const stage = this.#stage;
    const { stats, lowerBound, seed, moves, solution, trace } = result;
    showStats({ ...stats, lowerBound, seed, bestLength: moves?.length });
    stage.resume();
    const [text, tone] = verdict(result);
    stage.say(text, tone);
    if (trace?.length) {
      const film =
        stage.game.puzzle.kind === "sudoku"
          ? sudokuSteps(start, /** @type {SudokuStep[]} */ (trace))
          : tilesSearch(start, /** @type {Expansion[]} */ (trace));
      stage.screen(film, "start");
      const hasEnded = result.status === "solved" || result.status === "unsolvable";
      const extent = hasEnded && trace.length < TRACE_STEPS ? "all" : "the first";
      const replaying = `Replaying ${extent} ${plural(trace.length, "step")} of the search.`;
      stage.say(hasEnded ? `${text}\n${replaying}` : replaying, tone);
    } else if (solution) {
      stage.screen(sudokuSolution(start, solution), "end");
    } else if (moves?.length) {
      stage.screen(tilesSolution(start, stage.game.columns, moves), "start");
    }
  }
}

/**
 * @param {Result} result
 * @returns {[text: string, tone: import("./dom.js").Tone]}
 */
function verdict(result) {
  const { status, reason, moves, optimal, unique, stats } = result;
  const time = duration(stats.elapsedMs);
  if (status === "unsolvable") return [`Unsolvable. ${sentence(reason ?? "It has no solution")}`, "bad"];
  if (status !== "solved") {
    const best = moves ? ` The best answer so far has ${plural(moves.length, "move")}.` : "";
    return [`${whyStopped(result)} after ${time} and ${count(stats.expanded)} expansions.${best}`, "plain"];
  }
  if (moves) {
    const quality = optimal ? "proved shortest" : "not proved shortest";
    return [`Solved in ${time}: ${plural(moves.length, "move")}, ${quality}.`, "good"];
  }
  if (unique === undefined) return [`Solved in ${time}.`, "good"];
  return [`Solved in ${time}. ${unique ? "The solution is unique" : "It has other solutions too"}.`, "good"];
}
