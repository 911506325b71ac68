// What the bridge refuses. Any site that the user visits can aim requests at loopback.

/** @typedef {import("node:http").IncomingMessage} Request */

const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];
const LARGEST_BODY = 1 << 20;

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * The Host check stops DNS rebinding, and the Origin check stops other sites' pages.
 * @param {Request} request
 * @returns {void}
 */
export function requireOwnPage(request) {
  const { host = "", origin } = request.headers;
  const ownHosts = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${request.socket.localPort}`).host);
  if (!ownHosts.includes(host)) {
    throw new Refusal(403, `This server answers only to ${ownHosts.join(" and ")}.`);
  }
  if (origin !== undefined && origin !== `http://${host}`) {
    throw new Refusal(403, "This server answers only its own page.");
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
 * @param {Request} request
 * @returns {Promise<Record<string, unknown>>}
 */
export async function readJson(request) {
  // A form on another site cannot send this type, even from a browser that omits Origin.
  if (request.headers["content-type"]?.split(";")[0] !== "application/json") {
    throw new Refusal(415, "The body must be application/json.");
  }
  const chunks = [];
  let size = 0;
  // Read to the end regardless, since a browser that is still sending would miss the refusal.
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= LARGEST_BODY) chunks.push(chunk);
  }
  if (size > LARGEST_BODY) throw new Refusal(413, "That is over the limit of 1 MiB a request.");

  let body;
  try {
    body = JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }
  if (!isObject(body)) throw new Refusal(400, "The body must be an object.");
  return body;
}
