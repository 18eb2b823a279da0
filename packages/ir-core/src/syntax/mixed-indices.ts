import { IntegerAttr } from "../builtin/attributes.ts";
import { DYNAMIC } from "../builtin/layout.ts";
import { count } from "../diagnostics/diagnostic.ts";
import type { Operation } from "../ir/operation.ts";
import type { Value } from "../ir/value.ts";
import { constantOf } from "../rewrite/fold.ts";
import { Token } from "../text/lexer.ts";
import type { OperandName, OpParser } from "../text/op-parser.ts";
import type { OpPrinter } from "../text/op-printer.ts";

/**
 * An offset, size or stride: a number, or a value known at run time. Ops store a list of them as numbers, with
 * `DYNAMIC` for each one that is an operand.
 */
export type MixedIndex = number | Value;

export function joinMixed(values: readonly Value[], numbers: readonly number[]): MixedIndex[] {
  let next = 0;
  return numbers.map((number) => (number === DYNAMIC ? values[next++] : number));
}

export function splitMixed<T extends object>(indices: readonly (number | T)[]): [values: T[], numbers: number[]] {
  return [
    indices.filter((index) => typeof index !== "number"),
    indices.map((index) => (typeof index === "number" ? index : DYNAMIC)),
  ];
}

/** The number that an index is, or that its constant op gives. */
export function constantIndex(index: MixedIndex): number | undefined {
  if (typeof index === "number") return index;
  const constant = constantOf(index);
  return constant instanceof IntegerAttr && Number.isSafeInteger(Number(constant.value))
    ? Number(constant.value)
    : undefined;
}

export function verifyMixed(op: Operation, noun: string, values: readonly Value[], numbers: readonly number[]): void {
  const expected = numbers.filter((number) => number === DYNAMIC).length;
  if (values.length !== expected) throw op.error(`expects ${count(expected, `dynamic ${noun}`)}, got ${values.length}`);
}

/** `[%a, 4]`, spelling a variadic operand and an `array<i64>`: `custom<MixedIndices>($offsets, $static_offsets)`. */
export function mixedIndices(
  open = "[",
  close = "]",
): {
  parse(p: OpParser): [OperandName[], number[]];
  print(p: OpPrinter, values: readonly Value[], numbers: readonly number[]): string;
} {
  return {
    parse: (p: OpParser) =>
      splitMixed<OperandName>(p.list(open, close, () => (p.at(Token.Value) ? p.operand() : p.integer()))),
    print(p: OpPrinter, values: readonly Value[], numbers: readonly number[]) {
      const texts = joinMixed(values, numbers).map((index) =>
        typeof index === "number" ? BigInt(index) : p.value(index),
      );
      return open + texts.join(", ") + close;
    },
  };
}
