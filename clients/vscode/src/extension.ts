import * as vscode from "vscode";
import { Commands } from "./commands";
import { Daemon } from "./daemon";
import { Jobs } from "./jobs";
import type { Params } from "./protocol";

type Command = (params?: Params) => Promise<string | undefined> | string | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const daemon = new Daemon(() => vscode.workspace.getConfiguration("puzzled").get("path"));
  const diagnostics = vscode.languages.createDiagnosticCollection("puzzled");
  const commands = new Commands(new Jobs(daemon), diagnostics);

  context.subscriptions.push(
    daemon,
    diagnostics,
    register("puzzled.solve", (params) => commands.solve(params)),
    register("puzzled.solveWith", () => commands.solveWith()),
    register("puzzled.hint", () => commands.hint()),
    register("puzzled.cancel", () => commands.cancel()),
    // Any edit may make the diagnostics untrue. A save also sends this event, with no changes.
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) {
        diagnostics.delete(document.uri);
      }
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      diagnostics.delete(uri);
    }),
  );
}

function register(name: string, command: Command): vscode.Disposable {
  return vscode.commands.registerCommand(name, async (params?: Params) => {
    try {
      const message = await command(params);
      if (message) {
        void vscode.window.showInformationMessage(plain(message));
      }
    } catch (error) {
      void vscode.window.showErrorMessage(plain(error instanceof Error ? error.message : String(error)));
    }
  });
}

/** Messages can quote the document, and a notification would turn `[text](command:...)` into a link. */
function plain(message: string): string {
  return message.replaceAll("](", "] (");
}
