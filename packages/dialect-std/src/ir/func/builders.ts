import type { Builder, FunctionType, Operation, Type, Value } from "@terrace-ir/ir-core";
import { Call, Func, Return } from "./ops.ts";

/** Calls a function by its name, and returns its results. */
export function call(
  b: Builder,
  name: string,
  args: readonly Value[],
  results: readonly Type[] = [],
): readonly Value[] {
  return b.create(Call, { callee: name, operands: args, results }).results;
}

export interface FunctionHead {
  readonly name: string;
  readonly type: FunctionType;
  /** The default is "public". */
  readonly visibility?: "public" | "private";
}

/** Defines a function of one block, which returns what `body` returns. */
export function define(
  b: Builder,
  { name, type, visibility }: FunctionHead,
  body: (b: Builder, args: readonly Value[]) => readonly Value[],
): Operation {
  return b.create(Func, {
    sym_name: name,
    function_type: type,
    sym_visibility: visibility === "private" ? visibility : undefined,
    body: b.region(type.inputs, (inner, args) => inner.create(Return, { operands: body(inner, args) })),
  }).operation;
}

/** Declares an external function. */
export function declare(b: Builder, name: string, type: FunctionType): Operation {
  return b.create(Func, { sym_name: name, function_type: type, sym_visibility: "private" }).operation;
}
