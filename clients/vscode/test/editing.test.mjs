// Finding, filling and describing puzzles, from the real daemon's results.

import assert from "node:assert/strict";
import { test } from "node:test";
import { describeHint, describeSolution } from "../dist/describe.js";
import { Givens } from "../dist/givens.js";
import { cellNamed, fill, placeAt } from "../dist/place.js";
import { daemonFor, GRID, SOLUTION } from "./support.mjs";

const rows = (grid, separator) => grid.match(/.{9}/g).map((row) => [...row].join(separator));

async function find(daemon, lines, line = 0, character = 0) {
  const parsed = await daemon.request("parse", { text: lines.join("\r\n"), positions: true });
  return placeAt(parsed, { line, character });
}

test("the cursor chooses the puzzle", async (context) => {
  const daemon = daemonFor(context);
  const lines = [`${GRID} ${GRID}`, "", "1 2 3", "4 0 5", "7 8 6"];
  assert.equal((await find(daemon, lines, 0, 81)).start.character, 0);
  assert.equal((await find(daemon, lines, 0, 82)).start.character, 82);
  assert.equal(await find(daemon, lines, 1), undefined);

  const { puzzle } = await find(daemon, lines, 4);
  assert.equal(describeSolution(await daemon.request("solve", { puzzle })), "Solved in 2 moves (optimal) LEFT UP");
  assert.equal(describeHint(await daemon.request("hint", { puzzle })), "Slide 5 left; 2 moves to go");
});

test("a solution is written in the grid's own layout", async (context) => {
  const daemon = daemonFor(context);
  for (const separator of ["", " "]) {
    const lines = rows(GRID, separator);
    const characters = lines.map((line) => [...line]);
    for (const { cell, digit } of fill(await find(daemon, lines), SOLUTION, (line) => lines[line])) {
      characters[cell.line][cell.character] = digit;
    }
    assert.equal(characters.flat().join(""), rows(SOLUTION, separator).join(""));
  }
});

test("a layout with no room for digits is left alone", async (context) => {
  const daemon = daemonFor(context);
  const spreadsheet = rows(GRID, ",").map((row) => row.replaceAll(".", ""));
  const doubled = rows(GRID, " ").map((row) => row.replaceAll(".", ".."));
  for (const lines of [spreadsheet, doubled, [JSON.stringify({ kind: "sudoku", grid: GRID })]]) {
    const edits = fill(await find(daemon, lines), SOLUTION, (line) => lines[line]);
    assert.equal(edits, undefined);
  }
});

test("clashes are placed in UTF-16 units", async (context) => {
  const daemon = daemonFor(context);
  const place = await find(daemon, [`🧩é 55${GRID.slice(2)}`]);
  const result = await daemon.request("solve", { puzzle: place.puzzle });
  const characters = result.conflicts.map((name) => cellNamed(place, name).character);
  assert.deepEqual(characters, [4, 5]);
  assert.match(describeSolution(result), /^Unsolvable: the givens clash/);
});

test("entries made after the first hint are checked against its givens", async (context) => {
  const daemon = daemonFor(context);
  const givens = new Givens();
  const hint = async (grid) => {
    const puzzle = { kind: "sudoku", grid };
    const result = await daemon.request("hint", givens.hintParams(puzzle));
    givens.remember(puzzle, result);
    return describeHint(result);
  };
  assert.match(await hint(".".repeat(81)), /more than one solution/);
  assert.match(await hint(GRID), /r5c5/);
  assert.equal(await hint(`531${GRID.slice(3)}`), "1 mistake: r1c3");
  assert.equal(await hint(SOLUTION), "Already solved");
});
