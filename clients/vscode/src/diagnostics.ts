// Faults and findings, as diagnostics.

import { Diagnostic, DiagnosticSeverity, Range, type TextDocument } from "vscode";
import { cellNamed, type Place } from "./place";
import type { Findings, Parsed } from "./protocol";

/** The lines that `parse` could not read. */
export function lineDiagnostics(document: TextDocument, { errors }: Parsed): Diagnostic[] {
  return errors.map(({ line, message }) => {
    const range = document.validateRange(new Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER));
    return diagnostic(range, message, DiagnosticSeverity.Error);
  });
}

/** The clashes, the mistakes and the hinted cell. */
export function cellDiagnostics(place: Place, findings: Findings): Diagnostic[] {
  const { reason = "", conflicts = [], mistakes = [], steps = [] } = findings;
  const mark = (name: string, message: string, severity: DiagnosticSeverity) => {
    const { line, character } = cellNamed(place, name);
    return diagnostic(new Range(line, character, line, character + 1), message, severity);
  };
  return [
    ...conflicts.map((name) => mark(name, reason, DiagnosticSeverity.Error)),
    ...mistakes.map((name) => mark(name, `${name} is not the digit in the solution`, DiagnosticSeverity.Warning)),
    ...steps.flatMap((step) => (step.place ? mark(step.place.cell, step.message, DiagnosticSeverity.Information) : [])),
  ];
}

function diagnostic(range: Range, message: string, severity: DiagnosticSeverity): Diagnostic {
  return Object.assign(new Diagnostic(range, message, severity), { source: "puzzled" });
}
