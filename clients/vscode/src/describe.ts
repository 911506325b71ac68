// Results, in words.

import type { Ending, Hint, Solution } from "./protocol";

/** A Sudoku's digits are left out if they were written into the document. */
export function describeSolution(result: Solution, isWritten = false): string {
  const stop = stopped(result);
  if (stop) {
    const best = result.moves ? `; best so far: ${route(result)}` : "";
    return `${stop} after ${count(result.stats.expanded, "node")}${best}`;
  }
  if (result.status === "unsolvable") {
    return `Unsolvable: ${result.reason ?? ""}`;
  }
  if (!result.solution) {
    return `Solved in ${route(result)}`;
  }
  const verdict = result.unique === false ? "Solved, but there are other solutions" : "Solved";
  return isWritten ? verdict : `${verdict}: ${result.solution}`;
}

export function describeHint(hint: Hint): string {
  const { reason, state, move, tile = 0, remaining = 0, optimal, mistakes = [], steps = [] } = hint;
  const stop = stopped(hint);
  if (stop) {
    return stop;
  }
  if (reason) {
    return `No hint: ${reason}`;
  }
  if (state === "solved") {
    return "Already solved";
  }
  if (move) {
    return `Slide ${tile} ${move.toLowerCase()}; ${optimal ? "" : "at most "}${count(remaining, "move")} to go`;
  }
  if (mistakes.length > 0) {
    return `${count(mistakes.length, "mistake")}: ${mistakes.join(", ")}`;
  }
  return steps.map((step) => step.message).join(" ");
}

function stopped({ status, limit }: Ending): string | undefined {
  if (limit) {
    return `Stopped at the ${limit} limit`;
  }
  return status === "cancelled" ? "Cancelled" : undefined;
}

function route({ length = 0, optimal, moves = [] }: Solution): string {
  const names = moves.map((move) => (typeof move === "string" ? move : JSON.stringify(move)));
  return [count(length, "move"), optimal ? "(optimal)" : "(not proved optimal)", ...names].join(" ");
}

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
