// The stock vscode-jsonrpc library against the real daemon.

import assert from "node:assert/strict";
import process from "node:process";
import { test } from "node:test";
import { CancellationTokenSource, ErrorCodes } from "vscode-jsonrpc/node.js";
import { describeSolution } from "../dist/describe.js";
import { daemonFor, GRID, SOLUTION } from "./support.mjs";

const LONG_RUN = { puzzle: "evil", algorithm: "B", seed: 4758 };

/** Starts the long run, and resolves at its first report. */
function startLongRun(daemon) {
  const source = new CancellationTokenSource();
  return new Promise((resolve, reject) => {
    const reply = daemon.request("solve", LONG_RUN, {
      cancellation: source.token,
      onProgress: (report) => report.kind === "report" && resolve({ report, reply, source }),
    });
    reply.then(() => reject(new Error("the long run ended with no report")), reject);
  });
}

test("a solve completes, with its progress before the reply", async (context) => {
  const kinds = [];
  const onProgress = ({ kind }) => kind !== "report" && kinds.push(kind);
  const result = await daemonFor(context).request("solve", { puzzle: { kind: "sudoku", grid: GRID } }, { onProgress });
  assert.equal(result.solution, SOLUTION);
  assert.deepEqual(kinds, ["begin", "end"]);
});

test("a long run reports, lets another job by, and is cancelled", async (context) => {
  const daemon = daemonFor(context);
  const { report, reply, source } = await startLongRun(daemon);
  assert.match(report.message, /expanded/);
  assert.equal((await daemon.request("solve", { puzzle: "easy" })).status, "solved");
  source.cancel();
  assert.match(describeSolution(await reply), /^Cancelled after [1-9][\d,]* nodes$/);
});

test("a job cancelled before the daemon has started is still cancelled", async (context) => {
  const source = new CancellationTokenSource();
  const reply = daemonFor(context).request("solve", LONG_RUN, { cancellation: source.token });
  source.cancel();
  assert.equal((await reply).status, "cancelled");
});

test("a bad param is rejected with what is accepted", async (context) => {
  const reply = daemonFor(context).request("solve", { puzzle: "easy", algorithm: "magic" });
  await assert.rejects(reply, { code: ErrorCodes.InvalidParams, message: /B\+FC/ });
});

test("a death is reported, and the next request starts a new daemon", async (context) => {
  const daemon = daemonFor(context);
  const { reply } = await startLongRun(daemon);
  process.kill(await daemon.pid(), "SIGKILL");
  await assert.rejects(reply, /The daemon died \(SIGKILL\)/);
  assert.equal((await daemon.request("solve", { puzzle: "easy" })).status, "solved");
});

test("a missing binary is reported, and a corrected setting is picked up", async (context) => {
  let setting = "./no-such-puzzled";
  const daemon = daemonFor(context, () => setting);
  await assert.rejects(daemon.request("solve", { puzzle: "easy" }), /Cannot run ".\/no-such-puzzled"/);
  setting = "";
  assert.equal((await daemon.request("solve", { puzzle: "easy" })).status, "solved");
});
