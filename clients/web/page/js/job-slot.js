// One job at a time, with its Cancel button and progress bar. A new job replaces the last, so a
// late reply can never land on another puzzle.

import { showConnected, showOutage } from "./connection.js";
import { call, cancel, Outage } from "./rpc.js";

/**
 * @typedef {import("./protocol.js").Results} Results
 * @typedef {import("./protocol.js").Report} Report
 */

export class JobSlot {
  #button;
  #bar;
  /** @type {{aborter: AbortController, id: Promise<string>} | undefined} */
  #job;

  /**
   * @param {HTMLButtonElement} cancelButton
   * @param {HTMLProgressElement} bar
   */
  constructor(cancelButton, bar) {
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
   * @param {{onError: (message: string) => void, onReport?: (report: Report) => void}} handlers
   * @returns {Promise<Results[Method] | undefined>} nothing if the job failed or was replaced
   */
  async run(method, params, { onError, onReport }) {
    this.abandon();
    const aborter = new AbortController();
    /** @type {(id: string) => void} */
    let onStart = () => {};
    this.#job = { aborter, id: new Promise((resolve) => (onStart = resolve)) };
    this.#button.disabled = false;
    this.#showPercentage(undefined);
    try {
      const result = await call(method, { ...params, progress: true }, {
        signal: aborter.signal,
        onStart,
        onReport: (report) => {
          this.#showPercentage(report.percentage);
          onReport?.(report);
        },
      });
      showConnected();
      return result;
    } catch (error) {
      if (aborter.signal.aborted) return undefined;
      if (error instanceof Outage) showOutage(error.message);
      onError(error instanceof Error ? error.message : String(error));
      return undefined;
    } finally {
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
