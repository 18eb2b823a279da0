import { type Location, resolveLocation, unknownLocation } from "../ir/location.ts";

export type Severity = "error" | "warning" | "remark" | "note";

/** A message about the input, with where it applies. */
export interface Diagnostic {
  readonly severity: Severity;
  readonly message: string;
  readonly location: Location;
  readonly notes?: readonly Diagnostic[];
}

const EXCERPT_WIDTH = 160;

/** Renders `FILE:LINE:COLUMN: error: ...`, then the source line with a caret, then the notes. */
export function formatDiagnostic({ severity, message, location, notes = [] }: Diagnostic): string {
  const position = resolveLocation(location);
  const lines = [`${position ? `${position.file}:${position.line}:${position.column}: ` : ""}${severity}: ${message}`];
  if (position?.source) {
    const start = position.column > EXCERPT_WIDTH ? position.column - EXCERPT_WIDTH / 2 : 0;
    const excerpt = position.source.line(position.line).slice(start, start + EXCERPT_WIDTH);
    lines.push(excerpt, `${excerpt.slice(0, position.column - 1 - start).replace(/[^\t]/g, " ")}^`);
  }
  return [...lines, ...notes.map(formatDiagnostic)].join("\n");
}

/** A fault in the input or in how Terrace was called. `message` is the whole report, ready to show. */
export class TerraceError extends Error {
  override readonly name: string = "TerraceError";
  readonly diagnostic: Diagnostic;

  constructor(message: string, location: Location = unknownLocation, notes: readonly Diagnostic[] = []) {
    const diagnostic: Diagnostic = { severity: "error", message, location, notes };
    super(formatDiagnostic(diagnostic));
    this.diagnostic = diagnostic;
  }

  /** The same error with one more note. */
  withNote(message: string, location: Location = unknownLocation): TerraceError {
    const { notes = [] } = this.diagnostic;
    const note: Diagnostic = { severity: "note", message, location };
    return new TerraceError(this.diagnostic.message, this.diagnostic.location, [...notes, note]);
  }
}

/** Gives a location to a Terrace error that has none. Anything else comes back as it is. */
export function locate(error: unknown, location: Location): unknown {
  if (!(error instanceof TerraceError) || error.diagnostic.location !== unknownLocation) return error;
  return new TerraceError(error.diagnostic.message, location, error.diagnostic.notes);
}

/** `count(1, "index", "indices")` is "1 index". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}
