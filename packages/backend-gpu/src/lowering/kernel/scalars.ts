// A device has only scalars here, so a vector is its lanes and a complex number its two parts.

import { arith, complex, ub, vector } from "@terrace-ir/dialect-std";
import { sizeOf } from "@terrace-ir/dialect-std/abi";
import {
  type Builder,
  ComplexType,
  type ConversionPattern,
  conversion,
  DenseElementsAttr,
  Elementwise,
  elementTypeOf,
  IntegerType,
  indexType,
  joinMixed,
  type MixedIndex,
  type Operation,
  type Type,
  type Value,
  VectorType,
  withTrait,
} from "@terrace-ir/ir-core";
import type { Capabilities } from "../../ir/kernel.ts";

export function scalarOf(type: Type): Type {
  return type instanceof VectorType || type instanceof ComplexType ? type.elementType : type;
}

export function scalarTypes(type: Type): Type[] {
  const count = type instanceof VectorType ? type.elementCount : type instanceof ComplexType ? 2 : 1;
  return Array<Type>(count).fill(scalarOf(type));
}

/** How many scalars apart the elements of a memref are. */
export function scalarsPer(element: Type): number {
  return sizeOf(element) / sizeOf(scalarOf(element));
}

export function bytesOn({ bits }: Capabilities, scalar: Type): number {
  return scalar === indexType ? bits / 8 : sizeOf(scalar);
}

export function takeApart(b: Builder, value: Value): readonly Value[] {
  if (value.type instanceof ComplexType) return [complex.re(b, value), complex.im(b, value)];
  if (!(value.type instanceof VectorType)) return [value];
  return b.create(vector.ToElements, { source: value, elements: scalarTypes(value.type) }).elements;
}

export function assemble(b: Builder, type: Type, scalars: readonly Value[]): Value {
  if (type instanceof ComplexType) return complex.create(b, scalars[0], scalars[1]);
  return type instanceof VectorType ? b.value(vector.FromElements, { elements: scalars, dest: type }) : scalars[0];
}

function isLane(b: Builder, position: MixedIndex, lane: number): Value {
  const wanted = typeof position === "number" ? arith.index(b, position) : position;
  return arith.cmpi(b, "eq", wanted, arith.index(b, lane));
}

/** The same bits as lanes of another width. */
function regroup(b: Builder, lanes: readonly Value[], types: readonly Type[]): Value[] {
  const [from, to] = [lanes[0].type, types[0]].map((type) => IntegerType.get(8 * sizeOf(type)));
  const bits = lanes.map((lane) => arith.bitcast(b, lane, from));
  const piece = (i: number): Value => {
    const [first, skipped] = [Math.floor((i * to.width) / from.width), (i * to.width) % from.width];
    if (to.width <= from.width)
      return arith.convert(b, arith.shrui(b, bits[first], arith.constant(b, from, skipped)), to);
    return bits
      .slice(first, first + to.width / from.width)
      .map((each, k) => arith.shli(b, arith.extui(b, each, to), arith.constant(b, to, k * from.width)))
      .reduce((all, each) => arith.ori(b, all, each));
  };
  return types.map((type, i) => arith.bitcast(b, piece(i), type));
}

/** For the vectors that `--lower-vector` leaves. */
export const lanePatterns: readonly ConversionPattern[] = [
  conversion(
    arith.Constant,
    ({ value, result }, b, c) =>
      value instanceof DenseElementsAttr && [c.types(result.type).map((type, i) => b.constant(value.at(i), type))],
  ),
  conversion(ub.Poison, ({ result }, b, c) => [c.types(result.type).map((type) => arith.constant(b, type, 0))]),
  conversion(vector.Broadcast, ({ operation, source }, _, c) => [c.types(operation.results[0].type).map(() => source)]),
  conversion(vector.FromElements, ({ elements }) => [elements]),
  conversion(vector.Extract, ({ source, dynamic_position, static_position }, b, c) => {
    const [position] = joinMixed(dynamic_position, static_position);
    return c.parts(source).reduce((other, lane, i) => arith.select(b, isLane(b, position, i), lane, other));
  }),
  conversion(vector.Insert, ({ valueToStore, dest, dynamic_position, static_position }, b, c) => {
    const [position] = joinMixed(dynamic_position, static_position);
    return [c.parts(dest).map((lane, i) => arith.select(b, isLane(b, position, i), valueToStore, lane))];
  }),
  conversion(vector.Shuffle, ({ v1, v2, mask }, _, c) => {
    const lanes = c.flat([v1, v2]);
    return [mask.map((i) => lanes[Math.max(i, 0)])];
  }),
  conversion(vector.BitCast, ({ source, result }, b, c) => [regroup(b, c.parts(source), c.types(result.type))]),
  conversion(withTrait(Elementwise), (op: Operation, b, c) => {
    if (!(op.results[0]?.type instanceof VectorType)) return false;
    const [operands, types] = [op.operands.map((each) => c.parts(each)), op.resultTypes.map(elementTypeOf)];
    const lanes = c.types(op.results[0].type).map((_, i) => {
      const inputs = operands.map((parts) => parts[i] ?? parts[0]);
      return b.createFlat(op.definition, inputs, types, op.attributes).results;
    });
    return types.map((_, r) => lanes.map((results) => results[r]));
  }),
];
