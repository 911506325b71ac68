// The parts of the daemon's protocol that the page uses. Types only.

/**
 * @typedef {number[][]} Board
 * @typedef {{kind: "sudoku", name?: string, grid: string}} SudokuPuzzle
 * @typedef {{kind: "tiles", name?: string, board: Board, goal?: string | Board}} TilesPuzzle
 * @typedef {SudokuPuzzle | TilesPuzzle} Puzzle
 * @typedef {"UP" | "DOWN" | "LEFT" | "RIGHT"} Direction
 * @typedef {{status: string, limit?: string}} Ending
 * @typedef {{action: "assign" | "undo", cell: string, digit: number}} SudokuStep
 * @typedef {{board: Board, g: number, h: number}} Expansion
 * @typedef {{mean: number, sd: number, min: number, max: number}} Measure
 * @typedef {"expanded" | "generated" | "timeMs"} MeasureName
 * @typedef {{puzzle: string, solver: string, runs: number, solved: number} & Record<MeasureName, Measure>} Cell
 */

/**
 * @typedef {object} Capabilities
 * @property {Record<Puzzle["kind"], string[]>} algorithms
 * @property {string[]} heuristics
 * @property {string[]} goals
 * @property {string[]} puzzles
 */

/**
 * @typedef {object} Report
 * @property {string} message
 * @property {"tables" | "search"} phase
 * @property {number} elapsedMs
 * @property {number} expanded
 * @property {number} [percentage]
 * @property {number} [lowerBound]
 * @property {number} [bestLength]
 * @property {string} [grid]
 * @property {Board} [board]
 * @property {number} [done]
 * @property {number} [total]
 * @property {Cell[]} [cells]
 */

/**
 * @typedef {object} Findings
 * @property {{expanded: number, generated: number, elapsedMs: number, maxFrontier?: number}} stats
 * @property {string} [reason]
 * @property {number} [seed]
 * @property {string} [solution]
 * @property {boolean} [unique]
 * @property {string[]} [conflicts]
 * @property {Direction[]} [moves]
 * @property {boolean} [optimal]
 * @property {number} [lowerBound]
 * @property {SudokuStep[] | Expansion[]} [trace]
 */

/**
 * @typedef {object} Advice
 * @property {"open" | "solved" | "unsolvable" | "ambiguous"} [state]
 * @property {string} [reason]
 * @property {string[]} [conflicts]
 * @property {string[]} [mistakes]
 * @property {{technique: string, message: string, cells: string[], place?: {cell: string}}[]} [steps]
 * @property {Direction} [move]
 * @property {number} [tile]
 * @property {number} [remaining]
 * @property {boolean} [optimal]
 */

/**
 * Each method's result.
 * @typedef {object} Results
 * @property {{serverInfo: {name: string, version: string}, capabilities: Capabilities}} initialize
 * @property {Ending & {puzzles: (Puzzle | {kind: "graph" | "shunting"})[], errors: {line: number, message: string}[]}} parse
 * @property {Ending & {puzzles: Puzzle[], seed: number}} generate
 * @property {Ending & Findings} solve
 * @property {Ending & Advice} hint
 * @property {Ending & {seed: number, cells: Cell[], report?: string}} benchmark
 */

export {};
