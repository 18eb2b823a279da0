import { type Location, resolveLocation } from "../ir/location.ts";
import type { Diagnostic } from "./diagnostic.ts";
import type { SourceFile } from "./source-file.ts";

interface Expectation {
  readonly severity: string;
  readonly text: string;
  readonly matches: (message: string) => boolean;
  /** Absent for a diagnostic without a location. */
  readonly line: number | undefined;
  readonly location: Location;
}

const COMMENT = /expected-(error|warning|remark|note)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}/;

function matcher(text: string, hasPatterns: boolean): (message: string) => boolean {
  if (!hasPatterns) return (message) => message.includes(text);
  const parts = text.split(/\{\{(.*?)\}\}/);
  const source = parts.map((part, i) => (i % 2 ? `(?:${part})` : part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")));
  try {
    const pattern = new RegExp(source.join(""));
    return (message) => pattern.test(message);
  } catch {
    return () => false;
  }
}

function readExpectations(source: SourceFile, start: number, end: number): Expectation[] {
  const lines = source.text.slice(start, end).split("\n");
  const firstLine = source.position(start).line;
  const expectations: Expectation[] = [];
  let offset = start;
  lines.forEach((line, index) => {
    const match = COMMENT.exec(line);
    if (match) {
      const [, severity, hasPatterns, where = "+0", text] = match;
      let target = index;
      if (where === "above" || where === "below") {
        while (COMMENT.test(lines[target] ?? "")) target += where === "above" ? -1 : 1;
      } else target += Number(where);
      expectations.push({
        severity,
        text,
        matches: matcher(text, hasPatterns !== undefined),
        line: where === "unknown" ? undefined : firstLine + target,
        location: { kind: "offset", source, offset: offset + match.index },
      });
    }
    offset += line.length + 1;
  });
  return expectations;
}

/** Holds diagnostics against the `expected-error {{...}}` comments in part of a file, and returns the mismatches. */
export function checkExpectations(
  diagnostics: readonly Diagnostic[],
  source: SourceFile,
  start: number,
  end: number,
): Diagnostic[] {
  const expectations = readExpectations(source, start, end);
  const unmet = new Set(expectations);
  const mismatches: Diagnostic[] = [];
  for (const { severity, message, location } of diagnostics.flatMap((each) => [each, ...(each.notes ?? [])])) {
    const line = resolveLocation(location)?.line;
    const met = expectations.filter(
      (each) => each.severity === severity && each.line === line && each.matches(message),
    );
    for (const expectation of met) unmet.delete(expectation);
    if (met.length === 0 && severity !== "note") {
      mismatches.push({ severity: "error", message: `unexpected ${severity}: ${message}`, location });
    }
  }
  for (const { severity, text, location } of unmet) {
    mismatches.push({ severity: "error", message: `expected ${severity} "${text}" was not produced`, location });
  }
  return mismatches;
}
