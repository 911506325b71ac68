// What the keys mean.

/** @type {Map<string, import("./protocol.js").Direction>} */
export const ARROWS = new Map([
  ["ArrowUp", "UP"],
  ["ArrowDown", "DOWN"],
  ["ArrowLeft", "LEFT"],
  ["ArrowRight", "RIGHT"],
]);

/**
 * Such keys belong to the browser.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isChord(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * Letters are ignored while the user is in a field; Escape works everywhere.
 * @param {HTMLElement} view the shortcuts apply while it is shown
 * @param {Record<string, () => unknown>} actions by the key's name in lower case
 * @returns {void}
 */
export function addShortcuts(view, actions) {
  const byKey = new Map(Object.entries(actions));
  addEventListener("keydown", (event) => {
    const isInField =
      event.target instanceof Element && event.target.matches("textarea, select, [type=number]");
    if (view.hidden || isChord(event) || (isInField && event.key !== "Escape")) return;
    byKey.get(event.key.toLowerCase())?.();
  });
}
