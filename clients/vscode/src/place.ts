// Where a puzzle and its cells are in a text.

import type { Parsed, Position, Puzzle } from "./protocol";

export interface Place {
  puzzle: Puzzle;
  start: Position;
  /** Row by row. Empty for JSON and XML. */
  cells: Position[];
}

export interface Edit {
  cell: Position;
  digit: string;
}

/** The puzzle at the cursor. A lone puzzle is found from anywhere. */
export function placeAt(parsed: Parsed, cursor: Position): Place | undefined {
  const places = parsed.puzzles.map((puzzle, index) => {
    const cells = parsed.positions[index] ?? [];
    return { puzzle, cells, start: { line: (parsed.lines[index] ?? 1) - 1, character: cells[0]?.character ?? 0 } };
  });
  if (places.length === 1 && parsed.errors.length === 0) {
    return places[0];
  }
  const here = places.filter(
    ({ start, cells }) => start.line <= cursor.line && cursor.line <= (cells.at(-1) ?? start).line,
  );
  // Puzzles can share a line: a later one wins once the cursor has reached it.
  return here.findLast(({ cells: [first] }) => first && first.character <= cursor.character) ?? here[0];
}

/** The cell with a name such as "r4c7". */
export function cellNamed({ cells, start }: Place, name: string): Position {
  return cells[(Number(name[1]) - 1) * 9 + Number(name[3]) - 1] ?? start;
}

/** The edits that write a Sudoku's solution in its own layout, if that layout has room for them. */
export function fill({ puzzle, cells }: Place, solution: string, lineAt: (line: number) => string): Edit[] | undefined {
  const edits: Edit[] = [];
  for (const { index } of (puzzle.grid ?? "").matchAll(/\./g)) {
    const cell = cells[index];
    if (!cell || !isOneMark(lineAt(cell.line), cell, cells[index + 1])) {
      return undefined;
    }
    edits.push({ cell, digit: solution.charAt(index) });
  }
  return edits;
}

/** Whether a digit can take the cell's place. It cannot in an empty spreadsheet field, or in `..`. */
function isOneMark(line: string, cell: Position, next: Position | undefined): boolean {
  const mark = line.charAt(cell.character);
  const isPacked = next?.line === cell.line && next.character === cell.character + 1;
  return /[.0_]/.test(mark) && (isPacked || line[cell.character + 1] !== mark);
}
