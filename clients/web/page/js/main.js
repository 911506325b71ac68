// Puts the page together, once the daemon has said what it can do.

import { Benchmark } from "./benchmark.js";
import { showConnected, showOutage } from "./connection.js";
import { byId, onClick } from "./dom.js";
import { giveHint } from "./hints.js";
import { addShortcuts } from "./keys.js";
import { call } from "./rpc.js";
import { Solver } from "./solver.js";
import { Sources } from "./sources.js";
import { EMPTY_GRID, Stage } from "./stage.js";

let hasStarted = false;

/** @returns {void} */
function showView() {
  const current = location.hash === "#benchmark" ? "benchmark" : "play";
  for (const name of ["play", "benchmark"]) {
    byId(`${name}-view`, HTMLElement).hidden = name !== current;
    byId(`${name}-link`, HTMLElement).ariaCurrent = name === current ? "page" : null;
  }
}

/**
 * @param {import("./protocol.js").Capabilities} capabilities
 * @returns {void}
 */
function start(capabilities) {
  const stage = new Stage();
  const solver = new Solver(stage, capabilities);
  const sources = new Sources(stage, capabilities);
  const benchmark = new Benchmark();

  onClick("hint", () => giveHint(stage));
  onClick("long-search", async () => {
    // This seed sends plain backtracking the long way round.
    if (await sources.loadBuiltIn("evil")) await solver.solveWith({ algorithm: "B", seed: 4758 });
  });
  addShortcuts(byId("play-view", HTMLElement), {
    h: () => giveHint(stage),
    u: () => stage.undo(),
    s: () => byId("solver", HTMLFormElement).requestSubmit(),
    escape: () => stage.escape(),
  });
  addShortcuts(byId("benchmark-view", HTMLElement), { escape: () => benchmark.jobs.cancel() });

  stage.load(EMPTY_GRID, "Your Sudoku");
  void sources.loadBuiltIn("easy");
}

/** @returns {Promise<void>} */
async function connect() {
  const greeting = await call("initialize", {}).catch((/** @type {Error} */ error) => showOutage(error.message));
  if (!greeting) return;
  showConnected();
  if (!hasStarted) start(greeting.capabilities);
  hasStarted = true;
}

addEventListener("hashchange", showView);
onClick("reconnect", connect);
showView();
await connect();
