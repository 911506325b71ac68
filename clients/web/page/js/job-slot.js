// One job at a time, with its Cancel button and progress bar. A new job replaces the last, so a
// late reply can never land on another puzzle.

import { call, cancel, Outage } from "./rpc.js";

/**
 * @typedef {import("./protocol.js").Results} Results
 * @typedef {import("./protocol.js").Report} Report
 */

/**
 * @typedef {object} Handlers
 * @property {string} activity what to say while a worker has the job
 * @property {(message: string) => void} onError
 * @property {(report: Report) => void} [onReport]
 */

/** A job that has not begun by then is in the queue. */
const PROMPT_START_MS = 250;
/** In the past tense, since it outlasts the outage. The banner has the cause. */
const INTERRUPTED = "That did not finish, because the connection was lost.";

export class JobSlot {
  #say;
  #button;
  #bar;
  /** @type {{aborter: AbortController, id: Promise<string>} | undefined} */
  #job;

  /**
   * @param {HTMLButtonElement} cancelButton
   * @param {HTMLProgressElement} bar
   * @param {(text: string) => void} say
   */
  constructor(cancelButton, bar, say) {
    this.#say = say;
    this.#button = cancelButton;
    this.#bar = bar;
    cancelButton.addEventListener("click", () => this.cancel());
    // A page kept for the Back button may hold its connections open.
    addEventListener("pagehide", () => this.abandon());
  }

  /** @returns {boolean} */
  get isBusy() {
    return this.#job !== undefined;
  }

  /**
   * @template {keyof Results} Method
   * @param {Method} method
   * @param {object} params
   * @param {Handlers} handlers
   * @returns {Promise<Results[Method] | undefined>} nothing if the job failed or was replaced
   */
  async run(method, params, { activity, onError, onReport }) {
    this.abandon();
    const aborter = new AbortController();
    /** @type {(id: string) => void} */
    let onAccept = () => {};
    this.#job = { aborter, id: new Promise((resolve) => (onAccept = resolve)) };
    this.#button.disabled = false;
    this.#showPercentage(undefined);
    this.#say("Starting…");
    const waitTimer = setTimeout(() => this.#say("Waiting for a free worker…"), PROMPT_START_MS);
    aborter.signal.addEventListener("abort", () => clearTimeout(waitTimer));
    try {
      return await call(method, { ...params, progress: true }, {
        signal: aborter.signal,
        onAccept,
        onBegin: () => {
          clearTimeout(waitTimer);
          this.#say(activity);
        },
        onReport: (report) => {
          this.#showPercentage(report.percentage);
          onReport?.(report);
        },
      });
    } catch (error) {
      if (aborter.signal.aborted) return undefined;
      onError(error instanceof Outage ? INTERRUPTED : /** @type {Error} */ (error).message);
      return undefined;
    } finally {
      clearTimeout(waitTimer);
      if (!aborter.signal.aborted) this.#release();
    }
  }

  /**
   * Stops the job, whose `run` then gives the work done so far.
   * @returns {void}
   */
  cancel() {
    // If the bridge is gone, the job's own connection reports it.
    this.#job?.id.then(cancel).catch(() => {});
  }

  /**
   * Stops the job and ignores its reply.
   * @returns {void}
   */
  abandon() {
    this.#job?.aborter.abort();
    this.#release();
  }

  /** @returns {void} */
  #release() {
    this.#job = undefined;
    this.#button.disabled = true;
    this.#showPercentage(0);
  }

  /**
   * @param {number | undefined} percentage
   * @returns {void}
   */
  #showPercentage(percentage) {
    if (percentage === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = percentage;
  }
}
