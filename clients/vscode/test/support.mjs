import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { after } from "node:test";
import { Daemon } from "../dist/daemon.js";

export const GRID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

const cache = mkdtempSync(join(tmpdir(), "puzzled-"));
process.env.PUZZLED_CACHE_DIR = cache;
after(() => rmSync(cache, { recursive: true, force: true }));

/** A daemon that ends with the test. */
export function daemonFor(context, configuredPath) {
  const daemon = new Daemon(configuredPath);
  context.after(() => daemon.dispose());
  return daemon;
}
