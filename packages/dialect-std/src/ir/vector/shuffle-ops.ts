import {
  AnyVector,
  DenseElementsAttr,
  DenseI64Array,
  defineOp,
  derivedType,
  isScalar,
  Pure,
  typeVariable,
  VectorType,
  where,
} from "@terrace-ir/ir-core";
import { POISON_INDEX } from "./element-ops.ts";
import { foldRearrangement, LARGEST_FOLDED, Rearranges } from "./rearrangement.ts";
import {
  coordinatesOf,
  expectSameElements,
  expectType,
  FixedVector,
  NonZeroRank,
  pickDims,
  positionOf,
  range,
} from "./shapes.ts";

export const Shuffle = defineOp("vector.shuffle", {
  summary: "Picks from two vectors, laid end to end along their first dimension.",
  operands: { v1: FixedVector, v2: FixedVector },
  attributes: { mask: DenseI64Array },
  results: { vector: NonZeroRank },
  traits: [Pure],
  format: "operands $mask attr-dict `:` type(operands)",
  inferResultTypes({ v1: { type }, mask }, op) {
    if (mask.length === 0) throw op.error("expects a mask of at least one index");
    return [type.withShape([mask.length, ...type.shape.slice(1)])];
  },
  verify({ v1: { type: first }, v2: { type: second }, mask }, op) {
    expectSameElements(op, first, second);
    if (first.rank !== second.rank || first.shape.some((size, d) => d > 0 && size !== second.shape[d])) {
      throw op.error(`expects operands that differ only in their first size, got ${first} and ${second}`);
    }
    const total = (first.shape[0] ?? 1) + (second.shape[0] ?? 1);
    const stray = mask.find((index) => index < POISON_INDEX || index >= total);
    if (stray !== undefined) throw op.error(`expects its mask to lie in 0..${total - 1}, got ${stray}`);
  },
  fold: foldRearrangement,
  interfaces: (implement) => [
    implement(Rearranges, ({ v1, v2, mask, vector }) => {
      const [row, split] = [vector.type.elementCount / mask.length, v1.type.elementCount];
      return (at) => {
        const position = mask[Math.floor(at / row)] * row + (at % row);
        if (position < 0) return undefined;
        return position < split ? { value: v1, position } : { value: v2, position: position - split };
      };
    }),
  ],
});

function scaleLastDim({ shape, elementType, scalable }: VectorType, factor: number): VectorType {
  return VectorType.get([...shape.slice(0, -1), (shape.at(-1) ?? 1) * factor], elementType, scalable);
}

const Half = typeVariable(AnyVector);

export const Interleave = defineOp("vector.interleave", {
  summary: "Takes elements from two vectors in turn, along the last dimension.",
  operands: { lhs: Half, rhs: Half },
  results: { result: derivedType(Half, "twice as long as an operand", (type) => scaleLastDim(type, 2)) },
  traits: [Pure],
  format: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
  fold: foldRearrangement,
  interfaces: (implement) => [
    implement(Rearranges, ({ lhs, rhs }) => (at) => ({ value: at % 2 === 0 ? lhs : rhs, position: at >> 1 })),
  ],
});

const Even = typeVariable(
  where(NonZeroRank, "a vector whose last size is even", ({ shape, rank }) => shape[rank - 1] % 2 === 0),
);
const Halved = derivedType(Even, "half as long as the source", (type) => scaleLastDim(type, 0.5));

export const Deinterleave = defineOp("vector.deinterleave", {
  summary: "Parts the even elements of the last dimension from the odd ones.",
  operands: { source: Even },
  results: { res1: Halved, res2: Halved },
  traits: [Pure],
  format: "$source attr-dict `:` type($source) `->` type($res1)",
  resultNames: () => ["res1", "res2"],
  fold: foldRearrangement,
  interfaces: (implement) => [
    implement(Rearranges, ({ source }) => (at, result) => ({ value: source, position: 2 * at + result })),
  ],
});

export const ShapeCast = defineOp("vector.shape_cast", {
  summary: "Gives the same elements, in row-major order, another shape.",
  operands: { source: AnyVector },
  results: { result: AnyVector },
  traits: [Pure],
  format: "$source attr-dict `:` type($source) `to` type($result)",
  verify({ source: { type: from }, result: { type: to } }, op) {
    expectSameElements(op, from, to);
    const scalables = (type: VectorType): number => type.scalable.filter(Boolean).length;
    if (from.elementCount !== to.elementCount || scalables(from) !== scalables(to)) {
      throw op.error(`expects ${from} and ${to} to have the same number of elements`);
    }
  },
  fold: (view, constant) => (view.source.type === view.result.type ? view.source : foldRearrangement(view, constant)),
  interfaces: (implement) => [
    implement(Rearranges, ({ source }) => (position) => ({ value: source, position })),
  ],
});

export const Transpose = defineOp("vector.transpose", {
  summary: "Reorders the dimensions of a vector.",
  operands: { vector: AnyVector },
  attributes: { permutation: DenseI64Array },
  results: { result: AnyVector },
  traits: [Pure],
  format: "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
  verify({ vector: { type }, permutation, result }, op) {
    if (permutation.length !== type.rank || !type.shape.every((_, d) => permutation.includes(d))) {
      throw op.error(`expects a permutation of the dimensions of ${type}, got [${permutation.join(", ")}]`);
    }
    const expected = pickDims(type, permutation);
    expectType(op, "a result", VectorType.get(result.type.shape, result.type.elementType, expected.scalable), expected);
  },
  fold: (view, constant) =>
    view.permutation.every((d, i) => d === i) ? view.vector : foldRearrangement(view, constant),
  interfaces: (implement) => [
    implement(Rearranges, ({ vector: value, permutation, result }) => (at) => {
      const coordinates = coordinatesOf(at, result.type.shape);
      const original = coordinates.map((_, d) => coordinates[permutation.indexOf(d)]);
      return { value, position: positionOf(original, value.type.shape) };
    }),
  ],
});

/** The bits of a vector's last dimension. An element that is no number is an address. */
export function rowBits({ shape, elementType }: VectorType): number {
  return (shape.at(-1) ?? 1) * (isScalar(elementType) ? elementType.width : 64);
}

/** Constants store whole bytes for each element, so only elements of whole bytes are side by side. */
function recast({ data, type: from, isSplat }: DenseElementsAttr, to: VectorType): DenseElementsAttr | undefined {
  const { elementType: element } = to;
  if (!isScalar(element) || element.width % 8 !== 0 || data.type.width % 8 !== 0) return undefined;
  if (element.width === data.type.width || !isSplat) return DenseElementsAttr.fromBytes(to, data.bytes);
  if (from.elementCount > LARGEST_FOLDED || to.isScalable) return undefined;
  const bytes = Uint8Array.from(range(from.elementCount * data.stride), (i) => data.bytes[i % data.stride]);
  return DenseElementsAttr.fromBytes(to, bytes);
}

export const BitCast = defineOp("vector.bitcast", {
  summary: "Reads the bits of the last dimension as elements of another type.",
  operands: { source: AnyVector },
  results: { result: AnyVector },
  traits: [Pure],
  format: "$source attr-dict `:` type($source) `to` type($result)",
  verify({ source: { type: from }, result: { type: to } }, op) {
    if (from.rank !== to.rank || from.shape.slice(0, -1).some((size, d) => size !== to.shape[d])) {
      throw op.error(`expects ${from} and ${to} to differ only in their last dimension`);
    }
    if (rowBits(from) !== rowBits(to)) {
      throw op.error(`expects last dimensions with equally many bits, got ${rowBits(from)} and ${rowBits(to)}`);
    }
  },
  fold({ source, result, operation }, constant) {
    const bits = constant(source);
    if (bits instanceof DenseElementsAttr) return recast(bits, result.type);
    const producer = source.definingOp;
    const original = producer?.definition === operation.definition ? producer.operand(0) : undefined;
    return [source, original].find((value) => value?.type === result.type);
  },
});
