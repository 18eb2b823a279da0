import { arith, memref } from "@terrace-ir/dialect-std";
import {
  DYNAMIC,
  elementTypeOf,
  indexType,
  MemRefType,
  type MixedIndex,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { zero } from "../../ir/numbers.ts";
import type { Code } from "./code.ts";

/** The positions from `begin` up to `end`. */
export interface Range {
  readonly begin: Value;
  readonly end: Value;
}

export function arrayType(element: Type): MemRefType {
  return MemRefType.get([DYNAMIC], element);
}

/** An array without contents. Deallocation frees it. */
export function allocate(c: Code, element: Type, length: MixedIndex): Value {
  return memref.alloc(c.b, arrayType(element), [c.index(length)]);
}

export function allocateZeros(c: Code, element: Type, length: MixedIndex): Value {
  const array = allocate(c, element, length);
  c.for(0, length, (i) => store(c, array, i, zero(c.b, element)));
  return array;
}

/** A new array with what `element` gives for each index. */
export function tabulate(c: Code, type: Type, length: MixedIndex, element: (i: Value) => Value): Value {
  const array = allocate(c, type, length);
  c.for(0, length, (i) => store(c, array, i, element(i)));
  return array;
}

export function lengthOf(c: Code, array: Value): Value {
  return memref.dim(c.b, array, 0);
}

export function load(c: Code, array: Value, at: MixedIndex): Value {
  return memref.load(c.b, array, [at]);
}

export function store(c: Code, array: Value, at: MixedIndex, value: Value): void {
  memref.store(c.b, value, array, [at]);
}

/** Loads a position or a coordinate, which have no sign. */
export function loadIndex(c: Code, array: Value, at: MixedIndex): Value {
  return arith.indexCastUI(c.b, load(c, array, at), indexType);
}

export function storeIndex(c: Code, array: Value, at: MixedIndex, value: MixedIndex): void {
  store(c, array, at, arith.indexCast(c.b, c.index(value), elementTypeOf(array.type)));
}

/** The first index of a range at which a rising `key` is at least `target`, or the range's end. */
export function lowerBound(c: Code, range: Range, key: (at: Value) => Value, target: Value): Value {
  const [low, high] = [c.variable(range.begin), c.variable(range.end)];
  c.while(
    () => c.lt(low.value, high.value),
    () => {
      const middle = c.div(c.add(low.value, high.value), 2);
      const isBelow = c.lt(key(middle), target);
      low.value = c.select(isBelow, c.add(middle, 1), low.value);
      high.value = c.select(isBelow, high.value, middle);
    },
  );
  return low.value;
}
