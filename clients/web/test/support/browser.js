// Headless Chromium, and the page as its user sees it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM_BIN ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Opens the page, and fails the test if it throws, breaks its content policy or asks another host. */
export async function openPage(t, browser, url, options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(20_000);
  await page.goto(url);
  await shows(page, "#title", "easy");
  return page;
}

export function shows(page, selector, hasText) {
  return page.locator(selector, { hasText }).waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function load(page, text) {
  await page.fill("#text", text);
  await press(page, "Load");
}

/** The Sudoku on show, as 81 characters. */
export async function grid(page) {
  return (await page.locator(".cell").allTextContents()).map((digit) => digit || ".").join("");
}

/** The board on show, read from where its tiles are drawn. */
export async function board(page) {
  const tiles = await page.locator(".tile").evaluateAll((elements) =>
    elements.map(({ style, parentElement, textContent }) => ({
      columns: parentElement.style.getPropertyValue("--columns"),
      row: style.getPropertyValue("--row"),
      column: Number(style.getPropertyValue("--column")),
      value: textContent,
    })),
  );
  const cells = Array(tiles.length + 1).fill(0);
  for (const { columns, row, column, value } of tiles) cells[row * columns + column] = value;
  return cells.join(" ");
}
