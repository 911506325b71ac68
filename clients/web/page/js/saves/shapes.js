// Checks of what was stored, which may have been damaged since.

/**
 * @param {string | undefined} text
 * @returns {Record<string, unknown>} an object with no fields, unless the text is one in JSON
 */
export function fieldsOf(text) {
  try {
    const value = JSON.parse(text ?? "");
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} value
 * @returns {value is string}
 */
export function isText(value) {
  return typeof value === "string";
}

/**
 * @param {unknown} value
 * @param {number} most
 * @returns {value is number}
 */
export function isUpTo(value, most) {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most;
}

/**
 * @param {unknown} value
 * @param {(item: unknown) => boolean} isItem
 * @param {number} [length]
 * @returns {value is unknown[]}
 */
export function isListOf(value, isItem, length) {
  return Array.isArray(value) && value.length === (length ?? value.length) && value.every((item) => isItem(item));
}
