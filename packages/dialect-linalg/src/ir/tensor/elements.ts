import { verifyIndices } from "@terrace-ir/dialect-std";
import {
  AnySignlessIntegerOrIndex,
  AnyTensor,
  type Attribute,
  ConditionallySpeculatable,
  type ConstantLookup,
  constantIndex,
  containerOf,
  DenseElementsAttr,
  DenseI64Array,
  DYNAMIC,
  defineOp,
  derivedType,
  Flag,
  IntegerAttr,
  indexType,
  isScalar,
  NoMemoryEffects,
  type Operation,
  Pure,
  sameItems,
  TensorType,
  typeVariable,
  type Value,
  variadic,
  where,
} from "@terrace-ir/ir-core";
import { DestinationStyle } from "../destination.ts";
import { TensorLike } from "./constraints.ts";
import { FromElements, Splat } from "./creation.ts";

export const Dim = defineOp("tensor.dim", {
  summary: "The size of one dimension of a tensor.",
  operands: {
    source: where(TensorLike, "a tensor with dimensions", (type) => !(type instanceof TensorType && type.rank === 0)),
    index: indexType,
  },
  results: { result: indexType },
  traits: [NoMemoryEffects],
  format: "attr-dict $source `,` $index `:` type($source)",
  resultNames: "dim",
  fold({ source, index }, constant) {
    const dimension = constant(index);
    if (!(dimension instanceof IntegerAttr && source.is(TensorType))) return undefined;
    const size = source.type.shape[Number(dimension.value)] ?? DYNAMIC;
    return size === DYNAMIC ? undefined : IntegerAttr.get(indexType, size);
  },
  interfaces: (implement) => [
    implement(
      ConditionallySpeculatable,
      ({ source, index }) => source.is(TensorType) && (constantIndex(index) ?? -1) in source.type.shape,
    ),
  ],
});

export const Rank = defineOp("tensor.rank", {
  summary: "The number of a tensor's dimensions.",
  operands: { tensor: TensorLike },
  results: { result: indexType },
  traits: [Pure],
  format: "$tensor attr-dict `:` type($tensor)",
  resultNames: "rank",
  fold: ({ tensor }) => (tensor.is(TensorType) ? IntegerAttr.get(indexType, tensor.type.rank) : undefined),
});

/** The row-major position of constant subscripts that lie inside a static shape. */
function positionOf({ shape }: TensorType, indices: readonly Value[], constant: ConstantLookup): number | undefined {
  let position = 0;
  for (const [d, index] of indices.map(constant).entries()) {
    if (!(index instanceof IntegerAttr) || index.value < 0n || index.value >= shape[d]) return undefined;
    position = position * shape[d] + Number(index.value);
  }
  return position;
}

const T = typeVariable(AnyTensor);
const Element = derivedType(T, "the tensor's element type", (type) => type.elementType);

export const Extract = defineOp("tensor.extract", {
  summary: "One element of a tensor.",
  operands: { tensor: T, indices: variadic(indexType) },
  results: { result: Element },
  // Not speculatable: on a buffer, subscripts that a branch rules out would read outside it.
  traits: [NoMemoryEffects],
  format: "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
  resultNames: "extracted",
  verify: ({ tensor, indices }, op) => verifyIndices(op, tensor, indices),
  fold({ tensor, indices }, constant): Attribute | Value | undefined {
    const [elements, position] = [constant(tensor), positionOf(tensor.type, indices, constant)];
    if (elements instanceof DenseElementsAttr && isScalar(tensor.type.elementType)) {
      return position === undefined ? elements.splatValue : elements.at(position);
    }
    const insert = Insert.producing(tensor);
    if (insert && !tensor.type.encoding && sameItems(insert.indices, indices)) return insert.scalar;
    const listed = position !== undefined && FromElements.is(tensor.definingOp);
    return listed ? tensor.definingOp?.operand(position) : Splat.producing(tensor)?.input;
  },
});

export const Insert = defineOp("tensor.insert", {
  summary: "A tensor with one element replaced.",
  operands: { scalar: Element, dest: T, indices: variadic(indexType) },
  results: { result: T },
  traits: [NoMemoryEffects],
  format: "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
  resultNames: "inserted",
  verify: ({ dest, indices }, op) => verifyIndices(op, dest, indices),
  interfaces: (implement) => [implement(DestinationStyle, ({ dest }) => ({ inits: [dest] }))],
});

const Coordinates = containerOf(AnyTensor, AnySignlessIntegerOrIndex);

/** Checks that `picked` holds, for each row of `indices`, the slice of `whole` at those coordinates in `dims`. */
function verifyPicked(
  op: Operation,
  whole: TensorType,
  indices: TensorType,
  dims: readonly number[],
  picked: TensorType,
) {
  if (dims.length === 0 || dims.some((d, i) => d < 0 || d >= whole.rank || d <= dims[i - 1])) {
    throw op.error(`expects an increasing list of dimensions of ${whole}, got [${dims.join(", ")}]`);
  }
  if (indices.shape.at(-1) !== dims.length) {
    throw op.error(`expects the last dimension of ${indices} to hold ${dims.length} coordinates`);
  }
  const [kept, dropped] = [[1], []].map((unit) =>
    whole.withShape([...indices.shape.slice(0, -1), ...whole.shape.flatMap((n, d) => (dims.includes(d) ? unit : n))]),
  );
  if (picked !== kept && picked !== dropped) throw op.error(`expects ${kept} or ${dropped}, got ${picked}`);
}

export const Gather = defineOp("tensor.gather", {
  summary: "Collects the elements or slices of a tensor at listed coordinates.",
  operands: { source: AnyTensor, indices: Coordinates },
  results: { result: AnyTensor },
  attributes: { gather_dims: DenseI64Array, unique: Flag },
  traits: [NoMemoryEffects],
  format:
    "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? " +
    "attr-dict `:` functional-type(operands, results)",
  resultNames: "gather",
  verify: ({ source, indices, gather_dims, result }, op) =>
    verifyPicked(op, source.type, indices.type, gather_dims, result.type),
});

export const Scatter = defineOp("tensor.scatter", {
  summary: "A tensor with the elements or slices at listed coordinates replaced.",
  operands: { source: AnyTensor, dest: T, indices: Coordinates },
  results: { result: T },
  attributes: { scatter_dims: DenseI64Array, unique: Flag },
  traits: [NoMemoryEffects],
  format:
    "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? " +
    "attr-dict `:` functional-type(operands, results)",
  resultNames: "scatter",
  verify({ source, dest, indices, scatter_dims, unique }, op) {
    verifyPicked(op, dest.type, indices.type, scatter_dims, source.type);
    if (!unique) throw op.error("needs 'unique': the coordinates must be distinct");
  },
  interfaces: (implement) => [implement(DestinationStyle, ({ dest }) => ({ inits: [dest] }))],
});
