// What the keys mean, and which of them are the page's to take.

/** @type {Map<string, import("./protocol.js").Direction>} */
export const ARROWS = new Map([
  ["ArrowUp", "UP"],
  ["ArrowDown", "DOWN"],
  ["ArrowLeft", "LEFT"],
  ["ArrowRight", "RIGHT"],
]);

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isChord(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * @param {Event} event
 * @returns {boolean} whether the user is typing or choosing in a field
 */
export function isInField({ target }) {
  return target instanceof Element && target.matches("textarea, select, input:not([type=range])");
}

/**
 * Shortcuts work wherever the focus is, except for the keys that the focused control needs.
 * @param {HTMLElement} view they apply while it is shown
 * @param {Record<string, () => unknown>} actions by names such as "h", "escape" and "ctrl+shift+z"
 * @param {(event: KeyboardEvent) => boolean} [takeFirst] gets each key first, and says if it used it
 * @returns {void}
 */
export function addShortcuts(view, actions, takeFirst = () => false) {
  const byName = new Map(Object.entries(actions));
  addEventListener("keydown", (event) => {
    if (view.hidden || event.altKey || isForControl(event)) return;
    if (!isChord(event) && takeFirst(event)) return event.preventDefault();
    const action = byName.get(nameOf(event));
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isForControl(event) {
  const { key, target } = event;
  if (key === "Escape" || !(target instanceof Element)) return false;
  if (key === " " && target.matches("button, a")) return true;
  if (ARROWS.has(key) && target.matches("[type=range], .note, .scroller")) return true;
  return isInField(event);
}

/**
 * @param {KeyboardEvent} event
 * @returns {string}
 */
function nameOf(event) {
  const key = event.key.toLowerCase();
  if (!isChord(event)) return key;
  return event.shiftKey ? `ctrl+shift+${key}` : `ctrl+${key}`;
}
