import type { Location } from "@terrace-ir/ir-core";
import { unsigned } from "./bytes.ts";

export type ValueType = "i32" | "i64" | "f32" | "f64" | "v128";

export const TYPE_CODES: Readonly<Record<ValueType, number>> = {
  i32: 0x7f,
  i64: 0x7e,
  f32: 0x7d,
  f64: 0x7c,
  v128: 0x7b,
};

/** Instructions in order. A number is one byte, and a `Local` reads that local. */
export type Code = number | Local | Marker | readonly Code[];

/** What becomes bytes only once locals, labels and functions have their numbers. */
export type Marker =
  | { readonly kind: "set"; readonly local: Local }
  | { readonly kind: "open"; readonly label: Label }
  | { readonly kind: "end" }
  | { readonly kind: "depth"; readonly label: Label }
  | { readonly kind: "index"; readonly of: { readonly index: number } }
  | { readonly kind: "site"; readonly location: Location };

/**
 * A variable. Those whose lives do not overlap share a slot, so one holds nothing known until it is set, and one that is
 * first set inside a loop does not keep its value for the next iteration.
 */
export class Local {
  readonly kind = "get";
  slot = -1;
  /** The positions of its first and last mention. */
  first = -1;
  last = -1;
  /** The last loop that it must live through. */
  loop: Label | undefined = undefined;

  constructor(readonly type: ValueType) {}

  set(value: Code): Code {
    return [value, { kind: "set", local: this }];
  }
}

export class Label {
  depth = 0;
  /** The positions of the construct's start and end. */
  start = 0;
  end = 0;

  constructor(readonly construct: "block" | "loop" | "if") {}

  /** Starts the construct, which `END` closes. */
  get open(): Code {
    return { kind: "open", label: this };
  }
}

export const END: Code = { kind: "end" };
export const UNREACHABLE: Code = 0x00;
export const RETURN: Code = 0x0f;
export const DROP: Code = 0x1a;
const ELSE = 0x05;

/** A branch to `exit` goes past the end. */
export function block(body: (exit: Label) => Code): Code {
  const label = new Label("block");
  return [label.open, body(label), END];
}

/** A branch to `again` goes back to the start. */
export function loop(body: (again: Label) => Code): Code {
  const label = new Label("loop");
  return [label.open, body(label), END];
}

export function when(condition: Code, then: Code, otherwise?: Code): Code {
  return [condition, new Label("if").open, then, otherwise === undefined ? [] : [ELSE, otherwise], END];
}

export function repeatWhile(condition: Code, ...body: Code[]): Code {
  return loop((again) => when(condition, [body, br(again)]));
}

export function br(label: Label): Code {
  return [0x0c, { kind: "depth", label }];
}

export function brIf(label: Label, condition: Code): Code {
  return [condition, 0x0d, { kind: "depth", label }];
}

export function brTable(index: Code, labels: readonly Label[], otherwise: Label): Code {
  return [
    index,
    0x0e,
    unsigned(labels.length),
    [...labels, otherwise].map((label): Code => ({ kind: "depth", label })),
  ];
}

export function select(condition: Code, ifTrue: Code, ifFalse: Code): Code {
  return [ifTrue, ifFalse, condition, 0x1b];
}

/** Sets several locals at once, so that the values may read them. */
export function assign(locals: readonly Local[], values: readonly Code[]): Code {
  const moved = locals.flatMap((local, i) => (values[i] === local ? [] : [i]));
  return [moved.map((i) => values[i]), moved.toReversed().map((i) => locals[i].set([]))];
}

/** Gives the code that follows a source location, for a trap to name. */
export function site(location: Location): Code {
  return { kind: "site", location };
}
