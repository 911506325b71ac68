// The Benchmark view, whose chart and table fill in as the runs finish.

import { chart } from "./chart.js";
import { byId, numberIn, onSubmit, writeNote } from "./dom.js";
import { count, plural, whyStopped } from "./format.js";
import { JobSlot } from "./job-slot.js";
import { toMatrix } from "./matrix.js";
import { table } from "./table.js";

/** @typedef {import("./protocol.js").Cell} Cell */

export class Benchmark {
  jobs = new JobSlot(byId("bench-cancel", HTMLButtonElement), byId("bench-progress", HTMLProgressElement));
  #message = byId("bench-message", HTMLElement);
  #measure = byId("measure", HTMLSelectElement);
  #download = byId("csv", HTMLAnchorElement);
  /** @type {Cell[]} */
  #cells = [];

  constructor() {
    onSubmit("bench", () => this.#run());
    this.#measure.addEventListener("change", () => this.#draw(this.#cells));
  }

  /** @returns {Promise<void>} */
  async #run() {
    const seconds = numberIn(byId("run-seconds", HTMLInputElement));
    const params = {
      suite: byId("suite", HTMLSelectElement).value,
      runs: numberIn(byId("runs", HTMLInputElement)),
      seed: numberIn(byId("bench-seed", HTMLInputElement)),
      limits: seconds === undefined ? undefined : { timeMs: Math.ceil(seconds * 1000) },
      format: "csv",
    };
    this.#draw([]);
    this.#offerDownload(undefined);
    writeNote(this.#message, "Starting…");
    // Or a screen reader would read out ten counts a second.
    this.#message.ariaBusy = "true";
    const result = await this.jobs.run("benchmark", params, {
      onError: (message) => writeNote(this.#message, message, "bad"),
      onReport: ({ cells, done = 0, total = 0 }) => {
        if (!cells) return;
        this.#draw(cells);
        writeNote(this.#message, `${count(done)} of ${plural(total, "run")} done…`);
      },
    });
    this.#message.ariaBusy = String(this.jobs.isBusy);
    if (!result) return;

    this.#draw(result.cells);
    this.#offerDownload(result.report);
    const runs = result.cells.reduce((sum, cell) => sum + cell.runs, 0);
    const summary = `${plural(runs, "run")}, with seed ${result.seed}.`;
    if (result.status === "done") writeNote(this.#message, `Finished ${summary}`, "good");
    else writeNote(this.#message, `${whyStopped(result)} after ${summary}`);
  }

  /**
   * @param {Cell[]} cells
   * @returns {void}
   */
  #draw(cells) {
    this.#cells = cells;
    const matrix = toMatrix(cells);
    const measure = /** @type {import("./protocol.js").MeasureName} */ (this.#measure.value);
    byId("results", HTMLElement).hidden = cells.length === 0;
    byId("chart", HTMLElement).replaceChildren(...chart(matrix, measure));
    byId("table", HTMLElement).replaceChildren(...table(matrix, measure));
  }

  /**
   * @param {string | undefined} csv
   * @returns {void}
   */
  #offerDownload(csv) {
    URL.revokeObjectURL(this.#download.href);
    this.#download.hidden = csv === undefined;
    if (csv !== undefined) this.#download.href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  }
}
