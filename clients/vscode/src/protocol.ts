// The parts of the daemon's interface that this extension uses. `rpc.discover` has the whole.

export interface Puzzle {
  kind: string;
  /** A Sudoku's 81 cells, with "." for an empty one. */
  grid?: string;
}

/** Counted from 0, in UTF-16 units, as VS Code counts. */
export interface Position {
  line: number;
  character: number;
}

/** Cancellation and limits are results, not errors. */
export interface Ending {
  status: "done" | "solved" | "unsolvable" | "cancelled" | "limit";
  limit?: "time" | "nodes" | "memory";
}

export interface Parsed extends Ending {
  puzzles: Puzzle[];
  /** The line that each puzzle starts on, from 1. */
  lines: number[];
  positions: Position[][];
  errors: { line: number; message: string }[];
}

/** What a result says about particular cells, which have names such as "r4c7". */
export interface Findings {
  reason?: string;
  conflicts?: string[];
  mistakes?: string[];
  steps?: { message: string; place?: { cell: string; digit: number } }[];
}

export interface Solution extends Ending, Findings {
  solution?: string;
  unique?: boolean;
  length?: number;
  moves?: (string | object)[];
  optimal?: boolean;
  stats: { expanded: number };
}

export interface Hint extends Ending, Findings {
  state?: "open" | "solved" | "unsolvable" | "ambiguous";
  move?: string;
  tile?: number;
  remaining?: number;
  optimal?: boolean;
}

export interface Results {
  parse: Parsed;
  solve: Solution;
  hint: Hint;
}

export type Params = Record<string, unknown>;

export interface Report {
  kind: "report";
  message: string;
  elapsedMs: number;
}

export type Progress = { kind: "begin" } | Report | { kind: "end" };
