import { type Operation, type OpMatcher, type Pattern, pattern, type Value, VectorType } from "@terrace-ir/ir-core";
import * as ub from "../../ir/ub/index.ts";
import { POISON_INDEX } from "../../ir/vector/element-ops.ts";
import * as vector from "../../ir/vector/index.ts";
import { LARGEST_FOLDED, lanesOf, traceLanes } from "../../ir/vector/rearrangement.ts";
import { coordinatesOf, lengthOf, positionOf, range, shapeOf } from "../../ir/vector/shapes.ts";

/** The scalar that all elements of a value are copies of. */
function splatSource(value: Value): Value | undefined {
  const source = vector.Broadcast.producing(value)?.source ?? value;
  return source.is(VectorType) ? undefined : source;
}

/** Moving the elements of one splat leaves that splat. */
function keepSplat(kind: OpMatcher<{ readonly operation: Operation }>): Pattern {
  return pattern(kind, ({ operation: { operands, results } }, b) => {
    const source = splatSource(operands[0]);
    if (!source || operands.some((operand) => splatSource(operand) !== source)) return false;
    return results.map(({ type }) => (type instanceof VectorType ? vector.broadcast(b, source, type) : source));
  });
}

/** An element is taken from the vector that it was moved out of. */
const extractFromOrigin = pattern(vector.Extract, ({ result }, b) => {
  const [own] = result.is(VectorType) ? [] : (traceLanes(lanesOf(result)) ?? []);
  const [earlier] = (own && traceLanes([own])) ?? [];
  if (!earlier) return false;
  const { value, position } = earlier;
  return value.is(VectorType) ? vector.extract(b, value, coordinatesOf(position, shapeOf(value.type))) : value;
});

/** Scalars that are inserted into all places of a vector make it anew. */
const insertsToElements = pattern(vector.Insert, ({ result }, b) => {
  const length = lengthOf(result.type);
  const continues = result.hasOneUse && vector.Insert.match(result.firstUse?.owner)?.dest === result;
  if (continues || length > LARGEST_FOLDED || result.type.isScalable) return false;
  const elements = new Map<number, Value>();
  let insert = vector.Insert.producing(result);
  for (let step = 0; step < length && insert; step++, insert = vector.Insert.producing(insert.dest)) {
    const { static_position: position, valueToStore, dest } = insert;
    if (valueToStore.is(VectorType) || position.some((index) => index < 0)) return false;
    elements.set(positionOf(position, dest.type.shape), valueToStore);
  }
  const ordered = range(length).flatMap((position) => elements.get(position) ?? []);
  return ordered.length === length && vector.fromElements(b, ordered, result.type);
});

export const rearrangementPatterns: readonly Pattern[] = [
  ...[
    vector.Shuffle,
    vector.Interleave,
    vector.Deinterleave,
    vector.ShapeCast,
    vector.Transpose,
    vector.Extract,
    vector.Insert,
    vector.ExtractStridedSlice,
    vector.InsertStridedSlice,
    vector.FromElements,
    vector.ToElements,
  ].map(keepSplat),
  extractFromOrigin,
  insertsToElements,
  pattern(vector.Extract, ({ source, static_position, result }, b) => {
    const isPoison = static_position.includes(POISON_INDEX) || ub.Poison.producing(source);
    return isPoison && ub.poison(b, result.type);
  }),
  pattern(vector.Extract, ({ source, dynamic_position, static_position, result }, b) => {
    const outer = vector.Extract.producing(source);
    const isRow = outer && outer.static_position.length < outer.source.type.rank;
    if (!isRow) return false;
    return b.value(vector.Extract, {
      source: outer.source,
      dynamic_position: [...outer.dynamic_position, ...dynamic_position],
      static_position: [...outer.static_position, ...static_position],
      result: result.type,
    });
  }),
  pattern(vector.Broadcast, ({ source, vector: { type } }, b) => {
    const inner = vector.Broadcast.producing(source);
    return inner && vector.broadcast(b, inner.source, type);
  }),
  pattern(vector.ShapeCast, ({ source, result }, b) => {
    const inner = vector.ShapeCast.producing(source);
    return inner && vector.shapeCast(b, inner.source, result.type);
  }),
  pattern(vector.BitCast, ({ source, result }, b) => {
    const inner = vector.BitCast.producing(source);
    return inner && vector.bitcast(b, inner.source, result.type);
  }),
  pattern(vector.Transpose, ({ vector: source, permutation }, b) => {
    const inner = vector.Transpose.producing(source);
    return (
      inner &&
      vector.transpose(
        b,
        inner.vector,
        permutation.map((d) => inner.permutation[d]),
      )
    );
  }),
];
