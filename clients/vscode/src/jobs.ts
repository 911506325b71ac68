import { CancellationTokenSource, ProgressLocation, window } from "vscode";
import type { Daemon } from "./daemon";
import type { Params, Progress, Results } from "./protocol";

/** Runs jobs, each under a progress notification with a Cancel button. */
export class Jobs {
  private readonly running = new Set<CancellationTokenSource>();

  constructor(private readonly daemon: Daemon) {}

  async run<Method extends keyof Results>(method: Method, params: Params): Promise<Results[Method]> {
    // The button and the Cancel command both end up at this source.
    const source = new CancellationTokenSource();
    this.running.add(source);
    const options = { location: ProgressLocation.Notification, title: `Puzzled ${method}`, cancellable: true };
    try {
      return await window.withProgress(options, (notification, button) => {
        button.onCancellationRequested(() => {
          source.cancel();
        });
        const onProgress = (progress: Progress) => {
          if (progress.kind === "report") {
            notification.report({ message: `${progress.message}, ${(progress.elapsedMs / 1000).toFixed(1)} s` });
          }
        };
        return this.daemon.request(method, params, { cancellation: source.token, onProgress });
      });
    } finally {
      this.running.delete(source);
      source.dispose();
    }
  }

  /** Returns how many were running. */
  cancelAll(): number {
    for (const source of this.running) {
      source.cancel();
    }
    return this.running.size;
  }
}
