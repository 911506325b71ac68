// The Solver card: runs a search, shows it live, then screens its solution or its trace.

import { byId, numberIn, offer, onSubmit, showField } from "../dom.js";
import { count, duration, plural, sentence, whyStopped } from "../format.js";
import { sudokuSolution, sudokuSteps, tilesSolution } from "./films.js";
import { Runs } from "./runs.js";
import { tilesSearch } from "./search-film.js";

/**
 * @typedef {import("../protocol.js").Results["solve"]} Result
 * @typedef {import("../protocol.js").SudokuStep} SudokuStep
 * @typedef {import("../protocol.js").Expansion} Expansion
 * @typedef {{algorithm: string, heuristic?: string, seed?: number}} Settings
 */

const TRACE_STEPS = 2000;
const ACTIVITIES = { tables: "Building pattern tables…", search: "Searching…" };
const INFORMED = ["greedy", "astar", "idastar"];
/** @type {Record<string, string>} */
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
  #runs = new Runs();
  #stage;

  /**
   * @param {import("../play/stage.js").Stage} stage
   * @param {import("../protocol.js").Capabilities} capabilities
   */
  constructor(stage, capabilities) {
    this.#stage = stage;
    offer(this.#heuristic, capabilities.heuristics, "manhattan");
    stage.addEventListener("load", () => {
      const { puzzle, grid } = stage.game;
      // The textbook algorithms know no constraints.
      const isAutoOnly = Boolean(grid?.constraints.length);
      offer(this.#algorithm, isAutoOnly ? ["auto"] : capabilities.algorithms[puzzle.kind], "auto", ALGORITHM_LABELS);
      byId("replay", HTMLButtonElement).disabled = isAutoOnly;
      this.#showFields();
      this.#runs.clear();
    });
    this.#algorithm.addEventListener("change", () => this.#showFields());
    onSubmit("solver", (event) => {
      const isReplay = event.submitter?.id === "replay";
      const chosen = this.#algorithm.value;
      const algorithm = isReplay && chosen === "auto" ? REPLAYED_BY_DEFAULT[stage.game.puzzle.kind] : chosen;
      return this.solve(this.#settingsFor(algorithm), isReplay);
    });
  }

  /**
   * The card's own choices stay as the user left them.
   * @param {Settings} settings
   * @param {boolean} [isReplay]
   * @returns {Promise<void>}
   */
  async solve(settings, isReplay = false) {
    const stage = this.#stage;
    const { game } = stage;
    // A Sudoku's entries may be wrong, but any position of a board is a fair start.
    const [puzzle, start] = game.grid ? [game.setting, game.givens] : [game.current, game.cells];
    // A replay has no use for the search beyond its trace.
    const tracing = isReplay ? { trace: TRACE_STEPS, limits: { nodes: TRACE_STEPS } } : {};
    const label = labelOf(settings) + (isReplay ? ", replayed" : "");

    stage.watch({ cells: start });
    let phase = "search";
    const reply = stage.jobs.run("solve", { puzzle, ...settings, ...tracing }, {
      activity: ACTIVITIES.search,
      onError: (message) => stage.fail(message),
      onReport: (report) => {
        this.#runs.record(start, { label, stats: { ...report, seed: settings.seed }, isFinished: false });
        const cells = report.grid ? game.grid?.digitsOf(report.grid) : report.board?.flat();
        if (cells) stage.watch({ cells });
        if (report.phase !== phase) stage.say(ACTIVITIES[report.phase]);
        phase = report.phase;
      },
    });
    stage.reveal();
    const result = await reply;
    if (!result) return;

    const { stats, lowerBound, seed, moves } = result;
    const figures = { ...stats, lowerBound, seed, bestLength: moves?.length };
    this.#runs.record(start, { label, stats: figures, isFinished: hasEnded(result) });
    if (result.trace?.length) this.#replay(result, start, settings);
    else this.#present(result, start);
    stage.reveal();
  }

  /**
   * Only the fields that the algorithm uses are sent: the daemon refuses the others.
   * @param {string} algorithm
   * @returns {Settings}
   */
  #settingsFor(algorithm) {
    return {
      algorithm,
      heuristic: INFORMED.includes(algorithm) ? this.#heuristic.value : undefined,
      seed: this.#seed.disabled ? undefined : numberIn(this.#seed),
    };
  }

  /** @returns {void} */
  #showFields() {
    const algorithm = this.#algorithm.value;
    showField(this.#heuristic, INFORMED.includes(algorithm));
    showField(this.#seed, this.#stage.game.puzzle.kind === "sudoku" && algorithm !== "auto");
  }

  /**
   * @param {Result} result
   * @param {number[]} start
   * @returns {void}
   */
  #present(result, start) {
    const stage = this.#stage;
    const { grid, columns } = stage.game;
    const { status, solution, moves, conflicts = [] } = result;
    const wasCancelled = status === "cancelled";
    if (grid && solution) {
      stage.screen(sudokuSolution(grid, start, solution), "end", wasCancelled);
    } else if (moves?.length) {
      stage.screen(tilesSolution(start, columns, moves), "start", wasCancelled);
    } else {
      stage.returnToGame();
      if (grid) stage.draw({ ...stage.picture, wrong: conflicts.map((name) => grid.cellNamed(name)) });
    }
    stage.say(...verdict(result));
  }

  /**
   * @param {Result} result
   * @param {number[]} start
   * @param {Settings} settings
   * @returns {void}
   */
  #replay(result, start, settings) {
    const stage = this.#stage;
    const { grid } = stage.game;
    const { status, moves, trace = [] } = result;
    const isWhole = hasEnded(result) && trace.length < TRACE_STEPS;
    const film = grid
      ? sudokuSteps(grid, start, /** @type {SudokuStep[]} */ (trace))
      : tilesSearch(/** @type {Expansion[]} */ (trace), settings.algorithm, moves);
    stage.screen(film, "start", status === "cancelled");

    const [text, tone] = verdict(result);
    const extent = `${isWhole ? "all" : "the first"} ${plural(trace.length, grid ? "step" : "expansion")}`;
    const replaying = `Replaying ${extent} of ${labelOf(settings)}.`;
    stage.say(hasEnded(result) ? `${text}\n${replaying}` : replaying, tone);
  }
}

/**
 * @param {Settings} settings
 * @returns {string}
 */
function labelOf({ algorithm, heuristic }) {
  // The label, less any explanation.
  const [name] = (ALGORITHM_LABELS[algorithm] ?? algorithm).split(/:| \(/);
  return heuristic ? `${name} with ${heuristic}` : name;
}

/**
 * @param {Result} result
 * @returns {boolean} whether the search settled the matter
 */
function hasEnded({ status }) {
  return status === "solved" || status === "unsolvable";
}

/**
 * @param {Result} result
 * @returns {[text: string, tone: import("../notice.js").Tone]}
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
