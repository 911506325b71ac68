// Calls to the daemon, through the bridge.

/**
 * @typedef {import("./protocol.js").Results} Results
 * @typedef {import("./protocol.js").Report} Report
 * @typedef {{signal?: AbortSignal, onStart?: (job: string) => void, onReport?: (report: Report) => void}} Watch
 */

const DAEMON_DOWN = -32000;

/** The daemon or the bridge is gone, whatever the request was. */
export class Outage extends Error {}

/**
 * Aborting `signal` drops the connection, and the bridge then cancels the job.
 * @template {keyof Results} Method
 * @param {Method} method
 * @param {object} params
 * @param {Watch} [watch]
 * @returns {Promise<Results[Method]>}
 */
export async function call(method, params, { signal, onStart, onReport } = {}) {
  const response = await post("call", { method, params }, signal);
  if (!response.ok || !response.body) throw new Error(await response.text());
  for await (const line of lines(response.body)) {
    signal?.throwIfAborted();
    const { job, progress, result, error } = JSON.parse(line);
    if (result) return result;
    if (error) throw error.code === DAEMON_DOWN ? new Outage(error.message) : new Error(error.message);
    if (job) onStart?.(job);
    if (progress?.kind === "report") onReport?.(progress);
  }
  return bridgeIsGone();
}

/**
 * The job still replies, with the work it had done.
 * @param {string} job
 * @returns {Promise<void>}
 */
export async function cancel(job) {
  await post("cancel", { job });
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(bridgeIsGone);
}

/**
 * @param {NonNullable<Response["body"]>} body
 * @returns {AsyncGenerator<string>}
 */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(bridgeIsGone);
    if (done) return;
    const pieces = (unfinished + value).split("\n");
    unfinished = pieces.pop() ?? "";
    yield* pieces;
  }
}

/** @returns {never} */
function bridgeIsGone() {
  throw new Outage('The server cannot be reached. Start "node serve.js" again.');
}
