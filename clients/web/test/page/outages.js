// Losing the daemon or the bridge, and getting them back.

import assert from "node:assert/strict";
import { rmSync, symlinkSync } from "node:fs";

import { BINARY } from "../support/bridge.js";
import { pageTest } from "../support/browser.js";
import { press, shows, startLongSearch } from "../support/user.js";

pageTest("says when the daemon or the server is gone, and stops saying so when it is back", async (page) => {
  const own = page.bridge;
  // The page tries again by itself, so a banner may not stay long enough to be seen from here.
  await page.locator("#outage-text").evaluate((text) => {
    globalThis.banners = [];
    new MutationObserver(() => globalThis.banners.push(text.textContent)).observe(text, { childList: true });
  });
  await startLongSearch(page);
  rmSync(own.link);
  process.kill(own.daemonPid(), "SIGKILL");
  await shows(page, "#message", "the connection was lost");
  await press(page, "Reconnect");
  await shows(page, "#outage", "The puzzled binary was not found");
  assert.match(await page.evaluate(() => globalThis.banners[0]), /The puzzled daemon died \(SIGKILL\)/);
  assert.equal(await page.textContent("#connection"), "Not connected");

  symlinkSync(BINARY, own.link);
  await page.locator("#outage").waitFor({ state: "hidden" });
  assert.equal(await page.textContent("#connection"), "Connected");
  await press(page, "Hint");
  await shows(page, "#message[data-tone=hint]", /r\dc\d/);

  await own.stop();
  await press(page, "Solve");
  await shows(page, "#outage", "The server cannot be reached");
  assert.match(await own.log, /died \(SIGKILL\)/);
}, { workers: 2 });
