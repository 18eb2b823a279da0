import {
  type Builder,
  type ConversionPattern,
  conversion,
  i1,
  joinMixed,
  type MixedIndex,
  type Operation,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as ub from "../../ir/ub/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { type Lane, type Origin, Rearranges } from "../../ir/vector/rearrangement.ts";
import { lengthOf, positionOf, range } from "../../ir/vector/shapes.ts";
import { choose, elementsOf, type Lanes, toParts } from "./lanes.ts";
import { rowOf } from "./parts.ts";

const withOrigin = {
  match(op: Operation | undefined): { op: Operation; origin: Origin } | undefined {
    const origin = Rearranges.match(op);
    return op && origin && { op, origin };
  },
};

const moveLanes = conversion(withOrigin, ({ op, origin }, b, c) => {
  const sources = new Map<Value, Lanes>();
  const resolve = ({ value, position }: Lane): Lane => {
    const lanes = sources.get(value) ?? elementsOf(c, value);
    sources.set(value, lanes);
    return lanes[position];
  };
  return op.results.map(({ type, index }) => {
    const origins = range(lengthOf(type)).map((position) => origin(position, index));
    // Poison may be any value, so it costs least as a lane that is needed anyway.
    const filler = origins.find((lane) => lane);
    if (!filler) return ub.poison(b, type);
    const lanes = origins.map((lane) => resolve(lane ?? filler));
    return toParts(b, type, lanes);
  });
});

/** A place that a position with operands may name, and the condition under which it does. */
interface Candidate {
  readonly start: number;
  readonly condition: Value;
}

function candidates(b: Builder, position: readonly MixedIndex[], shape: readonly number[]): Candidate[] {
  let places = [{ coordinates: range(0), condition: arith.constant(b, i1, true) }];
  for (const [d, index] of position.entries()) {
    const options = (typeof index === "number" ? [Math.max(index, 0)] : range(shape[d])).map((coordinate) => ({
      coordinate,
      holds: typeof index === "number" ? undefined : arith.cmpi(b, "eq", index, arith.index(b, coordinate)),
    }));
    places = places.flatMap(({ coordinates, condition }) =>
      options.map(({ coordinate, holds }) => ({
        coordinates: [...coordinates, coordinate],
        condition: holds ? arith.andi(b, holds, condition) : condition,
      })),
    );
  }
  return places.map(({ coordinates, condition }) => ({ start: positionOf(coordinates, shape), condition }));
}

/** Selects keep a vector in registers, and take no more steps than a trip through memory would. */
const extractBySelects = conversion(vector.Extract, ({ source, dynamic_position, static_position, result }, b, c) => {
  const [lanes, length, row] = [elementsOf(c, source), lengthOf(result.type), rowOf(result.type)];
  const [first, ...others] = candidates(b, joinMixed(dynamic_position, static_position), source.type.shape);
  const slice = ({ start }: Candidate): Lanes => lanes.slice(start, start + length);
  const chosen = others.reduce((known, other) => choose(b, row, other.condition, slice(other), known), slice(first));
  return [toParts(b, result.type, chosen)];
});

const insertBySelects = conversion(vector.Insert, ({ valueToStore, dest, dynamic_position, static_position }, b, c) => {
  const [lanes, part] = [elementsOf(c, dest), elementsOf(c, valueToStore)];
  for (const { start, condition } of candidates(b, joinMixed(dynamic_position, static_position), dest.type.shape)) {
    const chosen = choose(b, rowOf(valueToStore.type), condition, part, lanes.slice(start, start + part.length));
    for (const [i, lane] of chosen.entries()) lanes[start + i] = lane;
  }
  return [toParts(b, dest.type, lanes)];
});

export const rearrangementPatterns: readonly ConversionPattern[] = [moveLanes, extractBySelects, insertBySelects];
