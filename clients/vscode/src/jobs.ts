import * as vscode from "vscode";
import type { Daemon } from "./daemon";
import type { Params, Progress, Results } from "./protocol";

/** Most jobs end sooner than this, and a notification for them would only flash. */
const QUIET_MS = 300;

/** Runs jobs. A slow one gets a progress notification with a Cancel button. */
export class Jobs {
  private readonly running = new Set<vscode.CancellationTokenSource>();

  constructor(private readonly daemon: Daemon) {}

  async run<Method extends keyof Results>(method: Method, params: Params): Promise<Results[Method]> {
    // The button and the Cancel command both end up at this source.
    const source = new vscode.CancellationTokenSource();
    this.running.add(source);

    let notification: vscode.Progress<{ message: string }> | undefined;
    const onProgress = (progress: Progress) => {
      if (progress.kind === "report") {
        notification?.report({ message: `${progress.message}, ${(progress.elapsedMs / 1000).toFixed(1)} s` });
      }
    };
    const reply = this.daemon.request(method, params, { cancellation: source.token, onProgress });

    const timer = setTimeout(() => {
      const options = { location: vscode.ProgressLocation.Notification, title: `Puzzled ${method}`, cancellable: true };
      void vscode.window.withProgress(options, (shown, button) => {
        notification = shown;
        button.onCancellationRequested(() => {
          source.cancel();
        });
        return Promise.allSettled([reply]);
      });
    }, QUIET_MS);

    try {
      return await reply;
    } finally {
      clearTimeout(timer);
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
