import {
  AnyType,
  AnyVector,
  constantIndex,
  count,
  DenseI64Array,
  DYNAMIC,
  defineOp,
  derivedType,
  I64,
  indexType,
  joinMixed,
  mixedIndices,
  type Operation,
  Pure,
  type Type,
  typeVariable,
  type Value,
  VectorType,
  variadic,
  verifyMixed,
  where,
} from "@terrace-ir/ir-core";
import { foldRearrangement, type Origin, Rearranges } from "./rearrangement.ts";
import {
  coordinatesOf,
  dropDims,
  expectSameElements,
  expectType,
  FixedVector,
  lengthOf,
  positionOf,
  range,
  shapeOf,
} from "./shapes.ts";

/** The index that gives poison, in a position or a shuffle's mask. */
export const POISON_INDEX = -1;

function isBroadcastable(from: VectorType, to: VectorType): boolean {
  const added = to.rank - from.rank;
  const fits = (size: number, d: number): boolean =>
    (size === 1 && !from.scalable[d]) || (size === to.shape[added + d] && from.scalable[d] === to.scalable[added + d]);
  return added >= 0 && from.shape.every(fits);
}

export const Broadcast = defineOp("vector.broadcast", {
  summary: "Repeats a scalar or a vector along new leading dimensions and those of size 1.",
  operands: { source: AnyType },
  results: { vector: AnyVector },
  traits: [Pure],
  format: "$source attr-dict `:` type($source) `to` type($vector)",
  verify({ source: { type: from }, vector: { type: to } }, op) {
    expectSameElements(op, from, to);
    const fits = from instanceof VectorType ? isBroadcastable(from, to) : from === to.elementType;
    if (!fits) throw op.error(`cannot broadcast ${from} to ${to}: the last dimensions must be equal, or 1`);
  },
  fold: (view, constant) => (view.source.type === view.vector.type ? view.source : foldRearrangement(view, constant)),
  interfaces: (implement) => [
    implement(Rearranges, ({ source: value, vector }) => {
      const [from, to] = [shapeOf(value.type), vector.type.shape];
      return (position) => {
        const coordinates = coordinatesOf(position, to).slice(to.length - from.length);
        const stretched = coordinates.map((coordinate, d) => coordinate % from[d]);
        return { value, position: positionOf(stretched, from) };
      };
    }),
  ],
});

/** The fields by which `vector.extract` and `vector.insert` name a part of a vector. */
export interface Positioned {
  readonly dynamic_position: readonly Value[];
  readonly static_position: readonly number[];
}

/** Returns the type of the part. */
function verifyPosition(op: Operation, position: Positioned, whole: VectorType): Type {
  const indices = position.static_position;
  verifyMixed(op, "position", position.dynamic_position, indices);
  if (indices.length > whole.rank) {
    throw op.error(`expects at most ${count(whole.rank, "index", "indices")} for ${whole}, got ${indices.length}`);
  }
  for (const [d, index] of indices.entries()) {
    if (index !== DYNAMIC && (index < POISON_INDEX || index >= whole.shape[d])) {
      throw op.error(`expects index #${d} to lie in 0..${whole.shape[d] - 1}, got ${index}`);
    }
  }
  return dropDims(whole, (d) => d < indices.length);
}

/** Where the part starts, if the position is known. One outside the vector gives poison. */
function originAt(position: Positioned, { shape }: VectorType, origin: (start: number) => Origin): Origin | undefined {
  const mixed = joinMixed(position.dynamic_position, position.static_position);
  const indices = mixed.flatMap((index) => constantIndex(index) ?? []);
  if (indices.length < mixed.length) return undefined;
  const isInside = indices.every((index, d) => index >= 0 && index < shape[d]);
  return isInside ? origin(positionOf(indices, shape)) : () => undefined;
}

export const Extract = defineOp("vector.extract", {
  summary: "Takes an element, or a vector of the last dimensions, out of a vector.",
  operands: { source: AnyVector, dynamic_position: variadic(indexType) },
  attributes: { static_position: DenseI64Array },
  results: { result: AnyType },
  traits: [Pure],
  format:
    "$source `` custom<Position>($dynamic_position, $static_position) attr-dict `:` type($result) `from` type($source)",
  directives: { Position: mixedIndices() },
  verify(view, op) {
    const [part, result, element] = [
      verifyPosition(op, view, view.source.type),
      view.result.type,
      view.source.type.elementType,
    ];
    // An element and a vector of just that element may stand for each other.
    const alike = [element, VectorType.get([1], element)];
    if (!alike.includes(part) || !alike.includes(result)) expectType(op, "a result", result, part);
  },
  fold(view, constant) {
    const { source, result } = view;
    const repeated = Broadcast.producing(source)?.source;
    return [source, repeated].find((value) => value?.type === result.type) ?? foldRearrangement(view, constant);
  },
  interfaces: (implement) => [
    implement(Rearranges, (view) => {
      const value = view.source;
      return originAt(view, value.type, (start) => (position) => ({ value, position: start + position }));
    }),
  ],
});

const Dest = typeVariable(AnyVector);

export const Insert = defineOp("vector.insert", {
  summary: "Replaces an element, or a vector of the last dimensions, in a vector.",
  operands: { valueToStore: AnyType, dest: Dest, dynamic_position: variadic(indexType) },
  attributes: { static_position: DenseI64Array },
  results: { result: Dest },
  traits: [Pure],
  format:
    "$valueToStore `,` $dest custom<Position>($dynamic_position, $static_position) attr-dict " +
    "`:` type($valueToStore) `into` type($dest)",
  directives: { Position: mixedIndices() },
  verify: (view, op) => expectType(op, "a value", view.valueToStore.type, verifyPosition(op, view, view.dest.type)),
  fold: (view, constant) =>
    view.valueToStore.type === view.dest.type ? view.valueToStore : foldRearrangement(view, constant),
  interfaces: (implement) => [
    implement(Rearranges, (view) => {
      const { valueToStore, dest } = view;
      const length = lengthOf(valueToStore.type);
      return originAt(view, dest.type, (start) => (position) => {
        const isNew = position >= start && position < start + length;
        return isNew ? { value: valueToStore, position: position - start } : { value: dest, position };
      });
    }),
  ],
});

const Assembled = typeVariable(FixedVector);

export const FromElements = defineOp("vector.from_elements", {
  summary: "Makes a vector of scalars, in row-major order.",
  operands: { elements: variadic(derivedType(Assembled, "the vector's element type", (type) => type.elementType)) },
  results: { dest: Assembled },
  traits: [Pure],
  format: "$elements attr-dict `:` type($dest)",
  verify({ elements: { length }, dest: { type } }, op) {
    if (length !== type.elementCount) throw op.error(`expects ${count(type.elementCount, "element")}, got ${length}`);
  },
  fold: foldRearrangement,
  interfaces: (implement) => [
    implement(Rearranges, ({ operation }) => (position) => ({ value: operation.operand(position), position: 0 })),
  ],
});

/** An op has one result per element, so the size of a type must not decide how much memory the parser takes. */
const MOST_RESULTS = 2 ** 20;

export const ToElements = defineOp("vector.to_elements", {
  summary: "Gives all elements of a vector, in row-major order.",
  operands: { source: AnyVector },
  results: { elements: variadic(AnyType) },
  traits: [Pure],
  format: "$source attr-dict `:` type($source)",
  inferResultTypes({ source: { type } }, op) {
    if (type.elementCount > MOST_RESULTS) throw op.error(`gives at most ${MOST_RESULTS} elements, got ${type}`);
    return range(type.elementCount).map(() => type.elementType);
  },
  fold: foldRearrangement,
  interfaces: (implement) => [
    implement(Rearranges, ({ source }) => (_, position) => ({ value: source, position })),
  ],
});

const Line = where(AnyVector, "a 1-D vector", (type) => type.rank === 1);
const ScalableLine = typeVariable(where(Line, "a scalable 1-D vector", (type) => type.isScalable));

export const Step = defineOp("vector.step", {
  summary: "The vector 0, 1, 2 and so on.",
  results: { result: where(Line, "a 1-D vector of index", (type) => type.elementType === indexType) },
  traits: [Pure],
  format: "attr-dict `:` type($result)",
});

export const VectorScale = defineOp("vector.vscale", {
  summary: "The number by which the hardware multiplies scalable sizes.",
  results: { res: indexType },
  traits: [Pure],
  format: "attr-dict",
  resultNames: "vscale",
});

function verifyScalablePart(op: Operation, part: VectorType, whole: VectorType, pos: number): void {
  expectSameElements(op, part, whole);
  if (pos % part.elementCount !== 0) {
    throw op.error(`expects a position that is a multiple of ${part.elementCount}, got ${pos}`);
  }
}

export const ScalableInsert = defineOp("vector.scalable.insert", {
  summary: "Replaces a part of a scalable vector.",
  operands: { valueToStore: Line, dest: ScalableLine },
  attributes: { pos: I64 },
  results: { result: ScalableLine },
  traits: [Pure],
  format: "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
  verify: ({ valueToStore, dest, pos }, op) => verifyScalablePart(op, valueToStore.type, dest.type, pos),
});

export const ScalableExtract = defineOp("vector.scalable.extract", {
  summary: "Takes a part out of a scalable vector.",
  operands: { source: ScalableLine },
  attributes: { pos: I64 },
  results: { result: Line },
  traits: [Pure],
  format: "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
  verify: ({ source, result, pos }, op) => verifyScalablePart(op, result.type, source.type, pos),
});
