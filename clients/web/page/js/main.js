// Puts the page together, once the daemon has said what it can do.

import { Benchmark } from "./benchmark/benchmark.js";
import { connection } from "./connection.js";
import { byId, onClick } from "./dom.js";
import { addShortcuts } from "./keys.js";
import { addControls } from "./play/controls.js";
import { reviewEachPuzzle } from "./play/review.js";
import { Stage } from "./play/stage.js";
import { call } from "./rpc.js";
import { Solver } from "./solver/solver.js";
import { Generator } from "./sources/generator.js";
import { Reader } from "./sources/reader.js";
import { listSavedGames } from "./sources/saved-list.js";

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
 * @returns {Promise<void>}
 */
async function start(capabilities) {
  const stage = new Stage();
  const solver = new Solver(stage, capabilities);
  const generator = new Generator(stage, capabilities);
  const reader = new Reader(stage);
  const benchmark = new Benchmark();

  addControls(stage);
  reviewEachPuzzle(stage);
  listSavedGames(stage);
  onClick("long-search", async () => {
    // This seed sends plain backtracking the long way round.
    if (await generator.loadBuiltIn("evil")) await solver.solve({ algorithm: "B", seed: 4758 });
  });
  addShortcuts(byId("benchmark-view", HTMLElement), { escape: () => benchmark.jobs.cancel() });
  addEventListener("hashchange", () => reader.followLink());

  stage.show();
  const hasFollowedLink = await reader.followLink();
  if (!hasFollowedLink && stage.session.isNew) await generator.loadBuiltIn("easy");
}

/** @returns {Promise<void>} */
async function connect() {
  // The banner says what went wrong.
  const greeting = await call("initialize", {}).catch(() => undefined);
  if (!greeting || hasStarted) return;
  hasStarted = true;
  await start(greeting.capabilities);
}

addEventListener("hashchange", showView);
connection.addEventListener("retry", connect);
onClick("reconnect", connect);
showView();
await connect();
