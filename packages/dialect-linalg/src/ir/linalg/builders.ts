import { memref } from "@terrace-ir/dialect-std";
import {
  type AffineMap,
  type Builder,
  DYNAMIC,
  MemRefType,
  type MixedIndex,
  type Region,
  TensorType,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import * as tensor from "../tensor/index.ts";
import { Generic, Index, Yield } from "./generic.ts";
import { createNamed } from "./named.ts";
import { identity } from "./payloads.ts";
import { type IteratorType, iteratorsOf, loopExtents, payloadType, type StructuredOp, shapeOf } from "./structured.ts";
import { Fill } from "./table.ts";

export interface GenericOptions {
  readonly inputs?: readonly Value[];
  readonly inits: readonly Value[];
  /** One for each input, and then for each init. */
  readonly indexingMaps: readonly AffineMap[];
  /** Unless given, the loops that do not subscript the last init are reductions. */
  readonly iteratorTypes?: readonly IteratorType[];
}

/** Builds a `linalg.generic`, and returns its results. `body` goes from all elements to the inits' new ones. */
export function generic(
  b: Builder,
  { inputs = [], inits, indexingMaps, iteratorTypes = indexingMaps.slice(-1).flatMap(iteratorsOf) }: GenericOptions,
  body: Region | ((b: Builder, elements: readonly Value[]) => readonly Value[]),
): readonly Value<TensorType>[] {
  const types = [...inputs, ...inits].map(payloadType);
  return b.create(Generic, {
    inputs,
    outputs: inits,
    indexing_maps: indexingMaps,
    iterator_types: iteratorTypes,
    result_tensors: typesOf(inits).filter((type) => type instanceof TensorType),
    region:
      typeof body === "function"
        ? b.region(types, (inner, elements) => inner.create(Yield, { values: body(inner, elements) }))
        : body,
  }).result_tensors;
}

/** The current iteration of a loop, inside the body of a structured op. */
export function index(b: Builder, loop: number): Value {
  return b.create(Index, { dim: loop }).result;
}

/** Sets each element. It returns the new tensor, or the memref that it was given. */
export function fill(b: Builder, value: Value, init: Value): Value {
  return createNamed(b, Fill, identity, [value], init)[0] ?? init;
}

/** The number of iterations of each loop: a number where any operand's type states it. */
export function loopSizes(b: Builder, op: StructuredOp): MixedIndex[] {
  return loopExtents(op).map((extents) => {
    const known = extents.map(({ operand, dimension }) => shapeOf(operand)[dimension]).find((n) => n !== DYNAMIC);
    const [{ operand, dimension }] = extents;
    return known ?? (operand.is(MemRefType) ? memref : tensor).dim(b, operand, dimension);
  });
}
