import { workspace } from "vscode";
import {
  type DynamicFeature,
  ExecuteCommandRequest,
  LanguageClient,
  ShowMessageNotification,
  type StaticFeature,
} from "vscode-languageclient/node";
import { show } from "./messages";

export const LANGUAGE = "puzzled";

/** The extension registers the server's commands itself, so that they work before it has started. */
class Client extends LanguageClient {
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if (!("registrationType" in feature) || feature.registrationType.method !== ExecuteCommandRequest.method) {
      super.registerFeature(feature);
    }
  }
}

/** Starts the daemon on first use, and again if it has stopped. */
export class Launcher {
  private client: Client | undefined;

  async started(): Promise<LanguageClient> {
    if (!this.client || this.client.needsStart()) {
      const settings = workspace.getConfiguration("puzzled");
      const candidates = [settings.get<string>("path"), process.env.PUZZLED_BIN];
      const command = candidates.find((path) => path) ?? "puzzled";
      const options = { documentSelector: [{ language: LANGUAGE }], initializationOptions: settings.get("options") };
      this.client = new Client("puzzled", "Puzzled", { command }, options);
      this.client.onNotification(ShowMessageNotification.type, show);
    }
    const client = this.client;
    try {
      await client.start();
    } catch (cause) {
      this.client = undefined;
      throw new Error("Cannot run puzzled. Put it on PATH, or set puzzled.path or PUZZLED_BIN.", { cause });
    }
    return client;
  }

  async stop(): Promise<void> {
    await this.client?.stop();
  }
}
