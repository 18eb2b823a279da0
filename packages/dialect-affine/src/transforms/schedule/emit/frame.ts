import type { Builder, Value } from "@terrace-ir/ir-core";
import type { Buffer, Reference } from "../model/expression.ts";
import type { Variable } from "../model/linear.ts";
import type { Storage } from "../plan/plan.ts";
import type { Counters, Offsets } from "./counters.ts";

/** The iterations of a jammed loop that one copy of its body runs. */
export interface Jam {
  readonly variable: Variable;
  readonly lanes: number;
  readonly copies: number;
}

/** The array of a temporary, and for each of its axes that has one, the value of the first index. */
export interface Allocation {
  readonly memref: Value;
  readonly starts: readonly (Value | undefined)[];
}

/** One element, or one vector of them. */
export interface Cell {
  readonly reference: Reference;
  readonly offsets: Offsets;
}

/** All that is known at a place in the code being emitted. */
export interface Frame {
  readonly b: Builder;
  readonly counters: Counters;
  readonly jams: readonly Jam[];
  readonly temporaries: ReadonlyMap<Buffer, Storage>;
  readonly allocations: ReadonlyMap<Buffer, Allocation>;
  /** The present values of the cells that live in registers, by their keys. */
  readonly registers: Map<string, Value>;
  readonly mayAlias: (a: Buffer, b: Buffer) => boolean;
}

/** The frame of a nested block. What it does to registers stays inside it. */
export function nested(frame: Frame, b: Builder, counter?: readonly [Variable, Value], jam?: Jam): Frame {
  const jams = jam && jam.lanes * jam.copies > 1 ? [...frame.jams, jam] : frame.jams;
  return { ...frame, b, counters: frame.counters.inside(b, counter), jams, registers: new Map(frame.registers) };
}

/** The jam whose lanes something that depends on these counters has. */
export function vectorJam({ jams }: Frame, variables: ReadonlySet<Variable>): Jam | undefined {
  return jams.find(({ variable, lanes }) => lanes > 1 && variables.has(variable));
}

/** Where each copy of a body starts. The first jam changes slowest. */
export function copiesOf(jams: readonly Jam[]): Offsets[] {
  let all: Offsets[] = [new Map()];
  for (const { variable, lanes, copies } of jams) {
    all = all.flatMap((each) => Array.from({ length: copies }, (_, c) => new Map(each).set(variable, c * lanes)));
  }
  return all;
}

export function atLane(offsets: Offsets, { variable }: Jam, lane: number): Offsets {
  return new Map(offsets).set(variable, (offsets.get(variable) ?? 0) + lane);
}
