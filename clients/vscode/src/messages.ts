import { window } from "vscode";
import { MessageType, type ShowMessageParams } from "vscode-languageclient/node";

export function show({ type, message }: ShowMessageParams): void {
  // Messages can quote the document, and a notification would turn `[text](command:...)` into a link.
  const plain = message.replaceAll("](", "] (");
  void (type === MessageType.Info ? window.showInformationMessage(plain) : window.showErrorMessage(plain));
}
