import { type DiagnosticCollection, Range, type TextDocument, window, workspace, WorkspaceEdit } from "vscode";
import { describeHint, describeSolution } from "./describe";
import { cellDiagnostics, lineDiagnostics } from "./diagnostics";
import { Givens } from "./givens";
import type { Jobs } from "./jobs";
import { fill, type Place, placeAt } from "./place";
import type { Findings, Params } from "./protocol";

const LONG_RUN = '{"puzzle":"evil","algorithm":"B","seed":4758}';

interface Target {
  document: TextDocument;
  place: Place;
  /** The positions in `place` hold only while this is true. */
  isUnchanged: () => boolean;
}

/** Each command returns what to tell the user, or throws it. */
export class Commands {
  private readonly givens = new WeakMap<TextDocument, Givens>();
  private lastParams = LONG_RUN;

  constructor(
    private readonly jobs: Jobs,
    private readonly diagnostics: DiagnosticCollection,
  ) {}

  /** Solves the puzzle under the cursor, or `params.puzzle`. */
  async solve(params: Params = {}): Promise<string> {
    if (params.puzzle) {
      return describeSolution(await this.jobs.run("solve", params));
    }
    const target = await this.targetAtCursor();
    const result = await this.jobs.run("solve", { ...params, puzzle: target.place.puzzle });
    this.mark(target, result);
    return describeSolution(result, result.solution !== undefined && (await write(target, result.solution)));
  }

  async solveWith(): Promise<string | undefined> {
    const text = await window.showInputBox({
      prompt: 'Params of solve, as JSON. Without "puzzle", the one under the cursor is solved.',
      value: this.lastParams,
      validateInput: (typed) => (readParams(typed) ? undefined : 'Expected a JSON object, such as {"algorithm":"B"}'),
    });
    if (text === undefined) {
      return undefined;
    }
    this.lastParams = text;
    return this.solve(readParams(text));
  }

  async hint(): Promise<string> {
    const target = await this.targetAtCursor();
    const givens = this.givens.get(target.document) ?? new Givens();
    this.givens.set(target.document, givens);
    const hint = await this.jobs.run("hint", givens.hintParams(target.place.puzzle));
    givens.remember(target.place.puzzle, hint);
    this.mark(target, hint);
    return describeHint(hint);
  }

  cancel(): string | undefined {
    return this.jobs.cancelAll() === 0 ? "Nothing is running" : undefined;
  }

  private async targetAtCursor(): Promise<Target> {
    if (!window.activeTextEditor) {
      throw new Error("Open a file with a puzzle in it first.");
    }
    const { document, selection } = window.activeTextEditor;
    const { version } = document;
    const isUnchanged = () => !document.isClosed && document.version === version;
    const parsed = await this.jobs.run("parse", { text: document.getText(), positions: true });
    if (parsed.status === "cancelled") {
      throw new Error("Cancelled while reading the text.");
    }
    if (!isUnchanged()) {
      throw new Error("The text changed while it was being read. Try again.");
    }
    this.diagnostics.set(document.uri, lineDiagnostics(document, parsed));
    const place = placeAt(parsed, selection.active);
    if (!place) {
      const [fault] = parsed.errors;
      throw new Error(`No puzzle under the cursor${fault ? `; line ${fault.line}: ${fault.message}` : "."}`);
    }
    return { document, place, isUnchanged };
  }

  private mark({ document: { uri }, place, isUnchanged }: Target, findings: Findings): void {
    if (isUnchanged()) {
      this.diagnostics.set(uri, [...(this.diagnostics.get(uri) ?? []), ...cellDiagnostics(place, findings)]);
    }
  }
}

/** Writes a Sudoku's solution as one edit, and returns whether it could. */
async function write({ document, place, isUnchanged }: Target, solution: string): Promise<boolean> {
  const edits = isUnchanged() && fill(place, solution, (line) => document.lineAt(line).text);
  if (!edits) {
    return false;
  }
  const change = new WorkspaceEdit();
  for (const { cell, digit } of edits) {
    change.replace(document.uri, new Range(cell.line, cell.character, cell.line, cell.character + 1), digit);
  }
  return workspace.applyEdit(change);
}

function readParams(text: string): Params | undefined {
  try {
    return text.trimStart().startsWith("{") ? (JSON.parse(text) as Params) : undefined;
  } catch {
    return undefined;
  }
}
