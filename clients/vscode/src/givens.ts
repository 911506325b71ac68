import type { Hint, Params, Puzzle } from "./protocol";

/**
 * Text does not tell givens from a player's entries. So a document remembers each sound grid that
 * got a hint, and a later grid with all of its digits is that puzzle, partly played.
 */
export class Givens {
  private readonly grids: string[] = [];

  hintParams(puzzle: Puzzle): Params {
    const grid = puzzle.grid && this.recall(puzzle.grid);
    return grid ? { puzzle: { ...puzzle, grid }, current: puzzle.grid } : { puzzle };
  }

  remember({ grid }: Puzzle, hint: Hint): void {
    if (grid && hint.state === "open" && !this.recall(grid)) {
      this.grids.push(grid);
    }
  }

  private recall(grid: string): string | undefined {
    // An empty cell is ".", which matches any digit.
    return this.grids.find((givens) => new RegExp(givens).test(grid));
  }
}
