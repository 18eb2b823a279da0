import { arith, IndexMath, scf } from "@terrace-ir/dialect-std";
import {
  type Builder,
  DYNAMIC,
  FloatType,
  IntegerType,
  type MixedIndex,
  type Operation,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import type { Variables } from "../../analysis/variables.ts";
import * as fir from "../../ir/index.ts";

/** The functions of the runtime that it is for, and their number of arguments. It leaves a call that it cannot replace. */
export type Expansion = readonly [
  names: RegExp,
  operands: number,
  expand: (call: Operation, variables: Variables) => void,
];

/** An argument of the runtime as it was before its type was erased. */
export function typed(argument: Value): Value {
  return fir.Convert.producing(argument)?.value ?? argument;
}

export function extents(b: Builder, box: Value): Value[] {
  return fir.extentsOf(box.type).map((_, d) => fir.extent(b, box, d));
}

/** Loops over subscripts from one, in the order of memory. */
export function eachElement(
  b: Builder,
  sizes: readonly MixedIndex[],
  body: (b: Builder, subscripts: readonly Value[], carried: readonly Value[]) => scf.Yielded,
  inits: readonly Value[] = [],
): readonly Value[] {
  const ranges = sizes.map((size) => ({ from: 1, to: new IndexMath(b).add(size, 1) })).reverse();
  return scf.loopNest(b, ranges, (b, counters, carried) => body(b, counters.toReversed(), carried), inits);
}

export function read(b: Builder, box: Value, subscripts: readonly Value[]): Value {
  return fir.load(b, fir.element(b, box, subscripts));
}

export function areEqual(b: Builder, xs: readonly Value[], ys: readonly Value[]): Value {
  return xs.map((x, d) => arith.cmpi(b, "eq", x, ys[d])).reduce((all, each) => arith.andi(b, all, each));
}

export function isNumber(type: Type): type is FloatType | IntegerType {
  return (type instanceof FloatType || type instanceof IntegerType) && type.width >= 32 && type.width <= 64;
}

export function isArrayOf(type: Type, box: Value, rank?: number): boolean {
  const { length } = fir.extentsOf(box.type);
  return (
    fir.BoxType.is(box.type) && fir.scalarOf(box.type) === type && (rank === undefined ? length > 0 : length === rank)
  );
}

/** Allocates the result of an intrinsic, puts its box where the caller wants it, and gives that box. */
export function allocateResult(b: Builder, slot: Value, sizes: readonly Value[]): Value {
  const in_type = fir.array(Array<number>(sizes.length).fill(DYNAMIC), fir.scalarOf(slot.type));
  const memory = b.value(fir.AllocMem, { in_type, shape: sizes });
  fir.store(b, fir.embox(b, memory, { shape: fir.shape(b, sizes), type: fir.box(memory.type) }), slot);
  return fir.load(b, slot);
}

/** Whether a result can be stored there that is an array of some rank, whose elements are numbers or logicals. */
export function isResultSlot({ type }: Value, rank: number): boolean {
  const element = fir.scalarOf(type);
  const array = fir.array(Array<number>(rank).fill(DYNAMIC), element);
  return rank > 0 && fir.fitsRegisters(element) && type === fir.ref(fir.box(fir.HeapType.get({ elementType: array })));
}

/** Replaces a call with loops that give each element of its result. */
export function produce(
  b: Builder,
  call: Operation,
  sizes: readonly Value[],
  element: (b: Builder, subscripts: readonly Value[]) => Value,
): void {
  const result = allocateResult(b, typed(call.operand(0)), sizes);
  eachElement(b, sizes, (b, at) =>
    fir.store(b, fir.convert(b, element(b, at), fir.scalarOf(result.type)), fir.element(b, result, at)),
  );
  call.erase();
}

/** The dimension from zero that a constant `dim` argument names, if it is below a rank. */
export function dimensionOf(dim: Value, rank: number): number | undefined {
  const d = Number(arith.constantInteger(typed(dim))) - 1;
  return d >= 0 && d < rank ? d : undefined;
}
