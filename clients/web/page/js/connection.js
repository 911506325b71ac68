// Says whether the daemon is there.

import { byId } from "./dom.js";

const badge = byId("connection", HTMLElement);
const banner = byId("outage", HTMLElement);

/** @returns {void} */
export function showConnected() {
  banner.hidden = true;
  badge.classList.remove("down");
  badge.textContent = "Connected";
}

/**
 * @param {string} message
 * @returns {void}
 */
export function showOutage(message) {
  byId("outage-text", HTMLElement).textContent = message;
  banner.hidden = false;
  badge.classList.add("down");
  badge.textContent = "Not connected";
}
