// A small picture of a board, such as its goal.

import { make, withVariables } from "../dom.js";
import { rowsOf } from "../lists.js";

/**
 * @param {string} caption
 * @param {number[]} tiles
 * @param {number} columns
 * @returns {HTMLElement}
 */
export function thumbnail(caption, tiles, columns) {
  const squares = tiles.map((tile) => make("span", {}, tile ? String(tile) : ""));
  const grid = make("div", { role: "img", "aria-label": readOut(tiles, columns) }, ...squares);
  const figure = make("figure", { class: "thumbnail" }, grid, make("figcaption", {}, caption));
  return withVariables(figure, { columns, rows: tiles.length / columns });
}

/**
 * @param {number[]} tiles
 * @param {number} columns
 * @returns {string} the board as a screen reader should say it
 */
export function readOut(tiles, columns) {
  const rows = rowsOf(tiles, columns).map((row) => row.map((tile) => tile || "blank").join(" "));
  return rows.join(", ");
}
