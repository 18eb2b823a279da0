import {
  arrayOf,
  count,
  defineOp,
  I64,
  type Operation,
  Pure,
  typeVariable,
  type VectorType,
} from "@terrace-ir/ir-core";
import { foldRearrangement, Rearranges } from "./rearrangement.ts";
import { coordinatesOf, expectSameElements, expectType, NonZeroRank, positionOf } from "./shapes.ts";

const Integers = arrayOf(I64);

function expectLength(op: Operation, noun: string, list: readonly number[], length: number): void {
  if (list.length !== length) throw op.error(`expects ${count(length, noun)}, got ${list.length}`);
}

function verifySlice(
  op: Operation,
  whole: VectorType,
  offsets: readonly number[],
  sizes: readonly number[],
  strides: readonly number[],
): void {
  if (strides.some((stride) => stride !== 1)) throw op.error(`expects strides of 1, got [${strides.join(", ")}]`);
  for (const [d, offset] of offsets.entries()) {
    if (offset < 0 || sizes[d] < 1 || offset + sizes[d] > whole.shape[d]) {
      throw op.error(`expects its slice to lie in ${whole}, but it has ${sizes[d]} from ${offset} in dimension ${d}`);
    }
  }
}

export const ExtractStridedSlice = defineOp("vector.extract_strided_slice", {
  summary: "Takes a block out of a vector.",
  operands: { source: NonZeroRank },
  attributes: { offsets: Integers, sizes: Integers, strides: Integers },
  results: { result: NonZeroRank },
  traits: [Pure],
  format: "$source attr-dict `:` type($source) `to` type($result)",
  verify({ source: { type }, offsets, sizes, strides, result }, op) {
    expectLength(op, "size", sizes, offsets.length);
    expectLength(op, "stride", strides, offsets.length);
    if (offsets.length > type.rank) throw op.error(`expects at most ${count(type.rank, "offset")} for ${type}`);
    verifySlice(op, type, offsets, sizes, strides);
    if (sizes.some((size, d) => type.scalable[d] && size !== type.shape[d])) {
      throw op.error("cannot take a part of a scalable dimension");
    }
    const shape = type.shape.map((size, d) => sizes[d] ?? size);
    expectType(op, "a result", result.type, type.withShape(shape));
  },
  fold: (view, constant) => (view.source.type === view.result.type ? view.source : foldRearrangement(view, constant)),
  interfaces: (implement) => [
    implement(Rearranges, ({ source: value, offsets, result }) => {
      const { shape } = value.type;
      const start = positionOf(offsets, shape);
      return (at) => ({ value, position: start + positionOf(coordinatesOf(at, result.type.shape), shape) });
    }),
  ],
});

const Dest = typeVariable(NonZeroRank);

/** The shape of a part, with leading sizes of 1 up to the rank of the whole. */
function paddedShape(part: VectorType, whole: VectorType): number[] {
  return whole.shape.map((_, d) => part.shape[d - whole.rank + part.rank] ?? 1);
}

export const InsertStridedSlice = defineOp("vector.insert_strided_slice", {
  summary: "Replaces a block of a vector.",
  operands: { valueToStore: NonZeroRank, dest: Dest },
  attributes: { offsets: Integers, strides: Integers },
  results: { result: Dest },
  traits: [Pure],
  format: "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
  verify({ valueToStore: { type: part }, dest: { type: whole }, offsets, strides }, op) {
    expectSameElements(op, part, whole);
    expectLength(op, "offset", offsets, whole.rank);
    expectLength(op, "stride", strides, part.rank);
    if (part.rank > whole.rank) throw op.error(`cannot insert ${part} into ${whole}, whose rank is lower`);
    verifySlice(op, whole, offsets, paddedShape(part, whole), strides);
    const added = whole.rank - part.rank;
    const fits = (scalable: boolean, d: number): boolean =>
      scalable === whole.scalable[added + d] && (!scalable || part.shape[d] === whole.shape[added + d]);
    if (!part.scalable.every(fits)) throw op.error(`expects ${part} and ${whole} to have equal scalable dimensions`);
  },
  fold: (view, constant) =>
    view.valueToStore.type === view.dest.type ? view.valueToStore : foldRearrangement(view, constant),
  interfaces: (implement) => [
    implement(Rearranges, ({ valueToStore, dest, offsets }) => {
      const sizes = paddedShape(valueToStore.type, dest.type);
      return (position) => {
        const inner = coordinatesOf(position, dest.type.shape).map((coordinate, d) => coordinate - offsets[d]);
        const isNew = inner.every((coordinate, d) => coordinate >= 0 && coordinate < sizes[d]);
        return isNew ? { value: valueToStore, position: positionOf(inner, sizes) } : { value: dest, position };
      };
    }),
  ],
});
