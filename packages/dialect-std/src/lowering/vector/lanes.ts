import {
  type Builder,
  type Converter,
  constantOf,
  elementTypeOf,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { constantValue, type Lane, lanesOf, wholeValue } from "../../ir/vector/rearrangement.ts";
import { nativeLanes, partType, spans, spansOf } from "./parts.ts";

/**
 * The elements of a vector of any shape, in row-major order, each as a lane of a native vector or as a scalar.
 * Rearranging such a list emits nothing. Code appears only where `pack` needs some of them in one register.
 */
export type Lanes = readonly Lane[];

export function elementsOf(c: Converter, value: Value): Lane[] {
  return c.parts(value).flatMap(lanesOf);
}

export function elementTypeIn(lanes: Lanes): Type {
  return elementTypeOf(lanes[0].value.type);
}

export function repeated(value: Value, length: number): Lane[] {
  return Array<Lane>(length).fill({ value, position: 0 });
}

export function scalar(b: Builder, { value, position }: Lane): Value {
  return value.is(VectorType) ? vector.extract(b, value, position) : value;
}

function vectorsIn(lanes: Lanes): Value<VectorType>[] {
  return [...new Set(lanes.flatMap(({ value }) => (value.is(VectorType) ? [value] : [])))];
}

/** Shuffles the lanes that come from two vectors of one type into their places in a new vector. */
function merge(b: Builder, lanes: Lanes, first: Value<VectorType>, second: Value): Lanes {
  const mask = lanes.map(({ value, position }) =>
    value === first ? position : value === second ? position + first.type.elementCount : -1,
  );
  const merged = vector.shuffle(b, first, second, mask);
  return lanes.map((lane, position) => (mask[position] < 0 ? lane : { value: merged, position }));
}

/** Leaves the lanes of vectors in one vector of `type`, each in its place. */
function gather(b: Builder, lanes: Lanes, type: Type): Lanes {
  const sources = vectorsIn(lanes);
  const isPlaced = lanes.every(
    ({ value, position }, i) => !value.is(VectorType) || (value.type === type && position === i),
  );
  if (sources.length <= 1 && isPlaced) return lanes;
  const first = sources.find((source) => source.type !== type) ?? sources[0];
  const second = sources.find((source) => source !== first && source.type === first.type) ?? first;
  return gather(b, merge(b, lanes, first, second), type);
}

/** The native vector of these lanes, or the scalar for one. */
export function pack(b: Builder, lanes: Lanes): Value {
  const type = partType(lanes.length, elementTypeIn(lanes));
  const whole = wholeValue(lanes, type);
  if (whole) return whole;
  if (lanes.length === 1) return scalar(b, lanes[0]);
  const constant = constantValue(lanes, type, constantOf);
  if (constant) return b.constant(constant, type);

  const gathered = gather(b, lanes, type);
  const values = gathered.map(({ value }) => value);
  const [base] = vectorsIn(gathered);
  if (base) return values.reduce((dest, value, i) => (value === base ? dest : vector.insert(b, value, dest, i)), base);
  return new Set(values).size === 1 ? vector.broadcast(b, values[0], type) : vector.fromElements(b, values);
}

/** What stands for a value of `type` with these elements. */
export function toParts(b: Builder, type: Type, lanes: Lanes): Value[] {
  if (!(type instanceof VectorType)) return [scalar(b, lanes[0])];
  return spansOf(type).map(({ start, end }) => pack(b, lanes.slice(start, end)));
}

/**
 * Computes on lists of equal length, as many elements of a row at a time as the widest element allows. `others` are
 * the element types that `compute` makes besides those that it is given.
 */
export function zipMany(
  b: Builder,
  row: number,
  operands: readonly Lanes[],
  others: readonly Type[],
  compute: (parts: Value[], length: number) => readonly Value[],
): Lane[][] {
  const width = Math.min(...[...operands.map(elementTypeIn), ...others].map(nativeLanes));
  const results: Lane[][] = [];
  for (const { start, end } of spans(operands[0].length, row, width)) {
    const parts = operands.map((lanes) => pack(b, lanes.slice(start, end)));
    for (const [i, result] of compute(parts, end - start).entries()) {
      results[i] ??= [];
      results[i].push(...lanesOf(result));
    }
  }
  return results;
}

/** `zipMany` for one result that is no wider than the operands. */
export function zip(
  b: Builder,
  row: number,
  operands: readonly Lanes[],
  compute: (...parts: Value[]) => Value,
): Lane[] {
  return zipMany(b, row, operands, [], (parts) => [compute(...parts)])[0];
}

/** Chooses between two lists by a mask, or by one condition for all. */
export function choose(b: Builder, row: number, condition: Lanes | Value, ifTrue: Lanes, ifFalse: Lanes): Lane[] {
  if ("length" in condition) return zip(b, row, [condition, ifTrue, ifFalse], (m, x, y) => arith.select(b, m, x, y));
  return zip(b, row, [ifTrue, ifFalse], (x, y) => arith.select(b, condition, x, y));
}

/** Combines all lanes by halves, for an operation whose order does not matter. */
export function combineByHalves(b: Builder, lanes: Lanes, combine: (x: Value, y: Value) => Value): Value {
  if (lanes.length === 1) return scalar(b, lanes[0]);
  // A power of two, so that the second half starts where a register does.
  const half = 2 ** Math.ceil(Math.log2(lanes.length) - 1);
  const paired = lanes.length - half;
  const combined = zip(b, paired, [lanes.slice(0, paired), lanes.slice(half)], combine);
  return combineByHalves(b, combined.concat(lanes.slice(paired, half)), combine);
}
