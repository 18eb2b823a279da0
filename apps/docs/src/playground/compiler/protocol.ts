import type { Problem } from "../problem.ts";
import type { ChosenPass, Settings } from "../state.ts";

export interface Program {
  readonly source: string;
  readonly settings: Settings;
}

export interface PassEntry {
  readonly name: string;
  readonly summary: string;
  readonly options: readonly { readonly name: string; readonly summary: string }[];
}

export interface Catalog {
  readonly ops: readonly { readonly name: string; readonly summary: string }[];
  readonly passes: readonly PassEntry[];
}

/** The IR as it was read or after a pass, or the shader that the passes end in. */
export interface Snapshot {
  readonly name: string;
  readonly text: string;
  readonly isShader?: boolean;
  readonly isChanged: boolean;
  /** How many more ops of each name there are than before, where that is not zero. */
  readonly opChanges: readonly (readonly [name: string, change: number])[];
}

export interface Loop {
  /** Not the editor's text, if the loop has a location of its own, such as a line of Fortran. */
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;
  readonly depth: number;
  readonly name: string;
  readonly actions: string;
  readonly declined: string | undefined;
  readonly obstacle: string | undefined;
}

export interface Picture {
  readonly axes: readonly { readonly name: string; readonly values: readonly number[] }[];
  readonly iterations: readonly (readonly number[])[];
  readonly edges: readonly {
    readonly from: readonly number[];
    readonly to: readonly number[];
    readonly kind: string;
  }[];
  readonly isExact: boolean;
}

/** How many entries of a matrix fall in each cell of a grid, row by row. */
export interface Spy {
  readonly rows: number;
  readonly columns: number;
  readonly entries: number;
  readonly width: number;
  readonly height: number;
  readonly counts: Uint32Array;
}

/** What a run has come to so far. */
export interface Run {
  readonly output?: string;
  readonly compileMilliseconds?: number;
  readonly runMilliseconds?: number;
  readonly threads?: number;
  /** How many kernels were launched, if the target is a GPU. */
  readonly dispatches?: number;
  readonly exitStatus?: number;
}

/** What the worker can be asked, and what it answers. */
export interface Questions {
  catalog(input: null): Catalog;
  check(input: string): null;
  passes(input: Program & { readonly chosen: readonly ChosenPass[] | undefined }): readonly Snapshot[];
  explain(input: Program): readonly Loop[];
  picture(input: Program & { readonly loop: Loop }): Picture | null;
  spy(input: File): Spy;
  run(input: Program & { readonly matrix: File | undefined }): Run;
}

export type Input<Name extends keyof Questions> = Parameters<Questions[Name]>[0];
export type Answer<Name extends keyof Questions> = ReturnType<Questions[Name]>;

export interface Request<Name extends keyof Questions = keyof Questions> {
  readonly name: Name;
  readonly input: Input<Name>;
}

/** A question gets any number of replies. Each may hold a newer answer or a problem, and the last one says so. */
export interface Reply<Value> {
  readonly answer?: Value;
  readonly problem?: Problem;
  readonly isLast?: boolean;
}

export type Send<Value> = (reply: Reply<Value>) => void;
