import type { Attribute } from "../builtin/attribute.ts";
import type { SourceFile } from "../diagnostics/source-file.ts";

/** Where an operation comes from. `offset` is what the parser records; it prints as a file location. */
export type Location =
  | { readonly kind: "unknown" }
  | { readonly kind: "offset"; readonly source: SourceFile; readonly offset: number }
  | FileLocation
  | { readonly kind: "name"; readonly name: string; readonly child: Location }
  | { readonly kind: "callsite"; readonly callee: Location; readonly caller: Location }
  | { readonly kind: "fused"; readonly locations: readonly Location[]; readonly metadata?: Attribute };

export interface FileLocation {
  readonly kind: "file";
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly end?: { readonly line: number; readonly column: number };
}

export const unknownLocation: Location = { kind: "unknown" };

export interface SourcePosition {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The text itself, where Terrace read it. */
  readonly source?: SourceFile;
}

/** The first file position inside a location. */
export function resolveLocation(location: Location): SourcePosition | undefined {
  switch (location.kind) {
    case "unknown":
      return undefined;
    case "offset":
      return { file: location.source.name, ...location.source.position(location.offset), source: location.source };
    case "file":
      return location;
    case "name":
      return resolveLocation(location.child);
    case "callsite":
      return resolveLocation(location.callee) ?? resolveLocation(location.caller);
    case "fused":
      return location.locations.map(resolveLocation).find((position) => position !== undefined);
  }
}
