import assert from "node:assert/strict";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { after, before, test } from "node:test";

import { BINARY, LONG_RUN, startBridge, until } from "./support/bridge.js";
import { board, grid, launchBrowser, load, openPage, press, shows } from "./support/browser.js";

let bridge;
let browser;
before(async () => ([bridge, browser] = await Promise.all([startBridge(), launchBrowser()])));
after(() => Promise.all([browser?.close(), bridge?.stop()]));

const open = (t, options) => openPage(t, browser, bridge.url, options);
const easySolution = async () => (await bridge.call("solve", { puzzle: "easy" })).result.solution;

/** Starts `B` on `evil` with seed 4758, and waits for its first report. */
async function startLongSearch(page) {
  await press(page, "A long search");
  await shows(page, "#stat-expanded", /\d/);
  assert.equal(await page.inputValue("#algorithm"), "B");
  assert.equal(await page.inputValue("#seed"), "4758");
}

test("solves a Sudoku, steps through the solution and replays a search", async (t) => {
  const page = await open(t);
  const [givens, solution] = [await grid(page), await easySolution()];
  await press(page, "Solve");
  await shows(page, "#message", "The solution is unique");
  assert.equal(await grid(page), solution);
  await press(page, "Previous step");
  assert.equal((await grid(page)).indexOf("."), givens.lastIndexOf("."));
  await press(page, "Back to my game");
  assert.equal(await grid(page), givens);

  await page.selectOption("#algorithm", "B+FC+H");
  await press(page, "Replay the search");
  await shows(page, "#message", "Replaying all");
  assert.equal(await grid(page), givens);
  await page.press("#step", "End");
  assert.equal(await grid(page), solution);
});

test("plays a Sudoku by keyboard, with hints, mistakes and undo", async (t) => {
  const page = await open(t);
  const [givens, solution] = [await grid(page), await easySolution()];
  await page.keyboard.press("h");
  await shows(page, "#message[data-tone=hint]", /r\dc\d/);
  const [, row, column] = /r(\d)c(\d)/.exec(await page.getAttribute(".cell:focus", "aria-label"));
  const index = (row - 1) * 9 + (column - 1);

  await page.keyboard.type(`${(solution[index] % 9) + 1}h`);
  await shows(page, "#message", `1 mistake to fix first: r${row}c${column}`);
  await page.keyboard.press("u");
  assert.equal(await grid(page), givens);

  await load(page, `.${solution.slice(1, 10)}.${solution.slice(11)}`);
  await shows(page, "#message", "2 cells to fill");
  // The second digit lands on a given, which ignores it.
  for (const key of [solution[0], "ArrowRight", solution[0], "ArrowDown", solution[10]]) {
    await page.keyboard.press(key);
  }
  await shows(page, "#message", "Solved in 2 moves");
});

test("takes a Sudoku typed into the empty grid, and names its clashes", async (t) => {
  const page = await open(t);
  await press(page, "Empty grid");
  await page.keyboard.type("5.5s");
  await shows(page, "#message", /Unsolvable.*r1c1 and r1c3/);
  assert.equal(await page.locator(".cell.given.wrong").count(), 2);
});

test("plays a pasted board with a hint, then animates its solution", async (t) => {
  const page = await open(t);
  await load(page, "1 2 3\n4 0 5\n7 8 6");
  await shows(page, "#title", "3×3 board");
  await press(page, "Hint");
  await shows(page, "#message", "Slide 5 left. 2 moves to go.");
  assert.equal(await page.textContent(".tile.marked"), "5");
  await page.keyboard.press("ArrowLeft");
  // Nothing is to the right of the blank now, and tile 1 is not beside it.
  await page.keyboard.press("ArrowLeft");
  await press(page, "1");
  await press(page, "6");
  await shows(page, "#message", "Solved in 2 moves");

  await press(page, "Restart");
  await press(page, "Replay the search");
  await shows(page, "#message", "Replaying all 2 steps");
  await page.press("#step", "End");
  await shows(page, "#caption", "g = 1, h = 1");

  await press(page, "Solve");
  await shows(page, "#message", "2 moves, proved shortest");
  assert.equal(await board(page), "1 2 3 4 0 5 7 8 6");
  await press(page, "Play");
  await shows(page, "#caption", "Step 2 of 2: slide 6 up");
  assert.equal(await board(page), "1 2 3 4 5 6 7 8 0");
});

test("generates each kind of puzzle, and solves it", async (t) => {
  const page = await open(t);
  await page.selectOption("#difficulty", "easy");
  const ordered = (cells) => Array.from({ length: cells }, (_, index) => (index + 1) % cells).join(" ");
  const kinds = [
    ["3x3", "3×3", ordered(9)],
    ["4x4", "4×4", ordered(16)],
    ["5x5", "5×5", ordered(25)],
    ["e15", "E15", "1 2 3 4 2 3 4 5 3 4 5 5 4 5 5 0"],
  ];
  for (const [kind, title, goal] of kinds) {
    await page.selectOption("#kind", kind);
    await press(page, "Generate");
    await shows(page, "#title", title);
    assert.notEqual(await board(page), goal);
    await page.keyboard.press("s");
    await page.locator("#step").waitFor();
    await page.press("#step", "End");
    assert.equal(await board(page), goal);
  }
  await page.selectOption("#kind", "sudoku");
  await press(page, "Generate");
  await shows(page, "#title", "Sudoku · easy");
  await page.keyboard.press("s");
  await shows(page, "#message", "The solution is unique");
});

test("explains bad input, and keeps text as text", async (t) => {
  const page = await open(t);
  const givens = await grid(page);
  const cases = [
    ["1 2 3/4 4 5/7 8 0", /Line 1: tile 6 is missing/],
    ["hello", /no puzzle found/],
    ['["trench"]', /not graph puzzles/],
  ];
  for (const [text, problem] of cases) {
    await load(page, text);
    await shows(page, "#text-error", problem);
  }
  assert.equal(await grid(page), givens);

  const name = "<img src=x><b>bold</b>";
  await load(page, JSON.stringify({ kind: "tiles", name, board: "1 2 3/4 5 6/8 7 0" }));
  await shows(page, "#title", name);
  assert.equal(await page.locator("main img, main b, #text-error:visible").count(), 0);
  await press(page, "Solve");
  await shows(page, "#message", /Unsolvable.*parity/);
});

test("shows a long search live, and stops it on Cancel, a new puzzle or a closed tab", async (t) => {
  const page = await open(t);
  const isIdle = async () => (await bridge.running()).length === 0;
  await startLongSearch(page);
  const early = await grid(page);
  await until("the grid moves on", async () => (await grid(page)) !== early);
  await press(page, "Cancel");
  await shows(page, "#message", /Cancelled after .* expansions/);
  assert.ok(await isIdle());

  await press(page, "Replay the search");
  await shows(page, "#message", "Replaying the first 2,000 steps");
  const { trace } = (await bridge.call("solve", { ...LONG_RUN, trace: 100, limits: { nodes: 100 } })).result;
  const undo = trace.findIndex((step) => step.action === "undo");
  await page.fill("#step", String(undo + 1));
  await shows(page, "#caption", `take ${trace[undo].digit} back from ${trace[undo].cell}`);

  await press(page, "Solve");
  await until("the search runs", async () => !(await isIdle()));
  await press(page, "easy");
  await until("the replaced search ends", isIdle);

  const other = await open(t);
  await startLongSearch(other);
  const [kept] = await bridge.running();
  await startLongSearch(page);
  await page.close();
  await until("the closed tab's job ends", async () => (await bridge.running()).length === 1);
  assert.equal((await bridge.running())[0].id, kept.id);
  await other.keyboard.press("Escape");
  await shows(other, "#message", "Cancelled");
});

test("runs a benchmark, and fills in a long one until it is cancelled", async (t) => {
  const page = await open(t);
  await page.getByRole("link", { name: "Benchmark" }).click();
  await page.selectOption("#suite", "e15");
  await page.fill("#runs", "1");
  await page.fill("#bench-seed", "7");
  await page.fill("#run-seconds", "");
  await press(page, "Run");
  await shows(page, "#bench-message", /Finished \d+ runs, with seed 7/);
  const { cells } = (await bridge.call("benchmark", { suite: "e15", runs: 1, seed: 7 })).result;
  const means = cells.map((cell) => cell.expanded.mean.toLocaleString("en"));
  assert.deepEqual(await page.locator("#table td").allTextContents(), means);
  assert.equal(await page.locator(".lane .dot").count(), cells.length);
  await page.selectOption("#measure", "timeMs");
  assert.match(await page.textContent("#table td"), /\d [µm]?s$/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#csv")]);
  assert.match(readFileSync(await download.path(), "utf8"), /^puzzle,solver,/);

  await page.fill("#runs", "9999999");
  await press(page, "Run");
  await shows(page, "#bench-message[data-tone=bad]", "runs: must be from 1");

  await page.fill("#runs", "40000");
  await press(page, "Run");
  await shows(page, "#bench-message", "runs done…");
  await page.locator(".lane .dot").first().waitFor();
  await press(page, "Cancel");
  await shows(page, "#bench-message", /Cancelled after [1-9]/);
  assert.match(await page.textContent("#table td"), /±/);
});

test("works by touch at phone width, with nothing off the side", async (t) => {
  const page = await open(t, { viewport: { width: 340, height: 700 }, hasTouch: true, colorScheme: "dark" });
  const width = () => page.locator("html").evaluate((root) => root.scrollWidth);
  const index = (await grid(page)).lastIndexOf(".");
  await page.locator(".cell").nth(index).tap();
  await page.getByRole("button", { name: "7", exact: true }).tap();
  assert.equal((await grid(page))[index], "7");
  assert.equal(await width(), 340);

  await page.getByRole("link", { name: "Benchmark" }).tap();
  await page.selectOption("#suite", "e15");
  await page.fill("#runs", "2");
  await press(page, "Run");
  await shows(page, "#bench-message", "Finished");
  assert.equal(await width(), 340);
});

test("says when the daemon dies, the binary is missing or the server is gone", async (t) => {
  const own = await startBridge();
  t.after(() => own.stop());
  const page = await openPage(t, browser, own.url);
  await startLongSearch(page);
  process.kill(own.daemonPid(), "SIGKILL");
  await shows(page, "#outage", "The puzzled daemon died (SIGKILL)");

  rmSync(own.link);
  await press(page, "Reconnect");
  await shows(page, "#outage", "The puzzled binary was not found");

  symlinkSync(BINARY, own.link);
  await press(page, "Hint");
  await shows(page, "#message[data-tone=hint]", /r\dc\d/);
  assert.ok(await page.isHidden("#outage"));

  await own.stop();
  await press(page, "Solve");
  await shows(page, "#outage", "The server cannot be reached");
  assert.match(await own.log, /died \(SIGKILL\)/);
});
