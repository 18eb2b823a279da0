import {
  AnyInteger,
  AnyMemRef,
  AnyTensor,
  AnyVector,
  anyOf,
  Bool,
  confined,
  containerOf,
  contiguousStrides,
  defineOp,
  derivedType,
  type Effect,
  elementTypeOf,
  I64,
  impliedDefault,
  indexType,
  MemRefType,
  type Operation,
  optional,
  Pure,
  type RankedType,
  reads,
  sameItems,
  TensorType,
  type Type,
  type TypeConstraint,
  typeVariable,
  type Value,
  VectorType,
  ViewLike,
  variadic,
  where,
  writes,
} from "@terrace-ir/ir-core";
import { verifyIndices } from "../shaping/indices.ts";
import { Maskable } from "./mask-ops.ts";
import { expectSameElements, expectType, maskOf, NonZeroRank, shapeOf } from "./shapes.ts";

const Indices = variadic(indexType);
const alignment = optional(confined(I64, "a power of two", (bytes) => Number.isInteger(Math.log2(bytes))));

/** A tensor is a value, so only access to a memref is an effect. */
export function accessEffects(effect: (base: Value) => Effect, base: Value): Effect[] {
  return base.type instanceof MemRefType ? [effect(base)] : [];
}

/** What a write gives: the new tensor, or nothing for a memref. */
export function verifyWritten(op: Operation, base: Type, result: Value | undefined): void {
  if (!(base instanceof TensorType)) {
    if (result) throw op.error("has no result when it writes to a memref");
  } else if (result) expectType(op, "a result", result.type, base);
  else throw op.error("expects a result when it writes to a tensor");
}

function verifyContiguous(
  op: Operation,
  memref: Value<MemRefType>,
  indices: readonly Value[],
  vector: VectorType,
): void {
  const base = memref.type;
  const isOneElement = !vector.isScalable && vector.elementCount === 1;
  const strides = base.strided?.strides;
  if (!isOneElement && (!strides || (strides.at(-1) ?? 1) !== 1)) {
    throw op.error(`expects the last dimension of ${base} to have a stride of 1`);
  }
  if (base.elementType instanceof VectorType) expectType(op, "a vector", vector, base.elementType);
  else expectSameElements(op, base, vector);
  if (base.rank < vector.rank && !(base.elementType instanceof VectorType)) {
    throw op.error(`expects a memref of at least the rank of ${vector}, got ${base}`);
  }
  verifyIndices(op, memref, indices);
}

const contiguousAttributes = { nontemporal: impliedDefault(Bool, false), alignment };

export const Load = defineOp("vector.load", {
  summary: "Reads a vector from the last dimensions of a memref.",
  operands: { base: AnyMemRef, indices: Indices },
  attributes: contiguousAttributes,
  results: { result: AnyVector },
  format: "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
  verify: ({ base, indices, result }, op) => verifyContiguous(op, base, indices, result.type),
  effects: ({ base }) => [reads(base)],
});

export const Store = defineOp("vector.store", {
  summary: "Writes a vector to the last dimensions of a memref.",
  operands: { valueToStore: AnyVector, base: AnyMemRef, indices: Indices },
  attributes: contiguousAttributes,
  format: "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)",
  verify: ({ base, indices, valueToStore }, op) => verifyContiguous(op, base, indices, valueToStore.type),
  effects: ({ base }) => [writes(base)],
});

function verifyAccess(op: Operation, base: Value<RankedType>, indices: readonly Value[], vector: VectorType): void {
  expectType(op, "elements", vector.elementType, base.type.elementType);
  verifyIndices(op, base, indices);
}

function masked(vectors: TypeConstraint<VectorType>) {
  const Data = typeVariable(vectors);
  return { Data, mask: derivedType(Data, "a mask of the vector's shape", maskOf) };
}

function maskedLoad(name: string, summary: string, vectors: TypeConstraint<VectorType>) {
  const { Data, mask } = masked(vectors);
  return defineOp(name, {
    summary,
    operands: { base: AnyMemRef, indices: Indices, mask, pass_thru: Data },
    attributes: { alignment },
    results: { result: Data },
    format:
      "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict " +
      "`:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)",
    verify: ({ base, indices, result }, op) => verifyAccess(op, base, indices, result.type),
    effects: ({ base }) => [reads(base)],
  });
}

function maskedStore(name: string, summary: string, vectors: TypeConstraint<VectorType>) {
  const { Data, mask } = masked(vectors);
  return defineOp(name, {
    summary,
    operands: { base: AnyMemRef, indices: Indices, mask, valueToStore: Data },
    attributes: { alignment },
    format:
      "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict " +
      "`:` type($base) `,` type($mask) `,` type($valueToStore)",
    verify: ({ base, indices, valueToStore }, op) => verifyAccess(op, base, indices, valueToStore.type),
    effects: ({ base }) => [writes(base)],
  });
}

const Packed = where(NonZeroRank, "a fixed-size vector of rank 1 or more", (type) => !type.isScalable);

export const MaskedLoad = maskedLoad("vector.maskedload", "Reads the elements that a mask selects.", NonZeroRank);
export const MaskedStore = maskedStore("vector.maskedstore", "Writes the elements that a mask selects.", NonZeroRank);
export const ExpandLoad = maskedLoad("vector.expandload", "Reads adjacent elements into the selected lanes.", Packed);
export const CompressStore = maskedStore("vector.compressstore", "Writes the selected lanes side by side.", Packed);

const { Data, mask } = masked(NonZeroRank);
const scattered = {
  base: anyOf(AnyMemRef, AnyTensor),
  offsets: Indices,
  indices: containerOf(NonZeroRank, anyOf(AnyInteger, indexType)),
  mask,
};

function verifyLaneIndices(op: Operation, indices: VectorType, vector: VectorType): void {
  if (!sameItems(indices.shape, vector.shape))
    throw op.error(`expects indices of the shape of ${vector}, got ${indices}`);
}

export const Gather = defineOp("vector.gather", {
  summary: "Reads each selected lane at its own distance from a base element.",
  operands: { ...scattered, pass_thru: Data },
  attributes: { alignment },
  results: { result: Data },
  format:
    "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict " +
    "`:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
  verify({ base, offsets, indices, result }, op) {
    verifyAccess(op, base, offsets, result.type);
    verifyLaneIndices(op, indices.type, result.type);
  },
  effects: ({ base }) => accessEffects(reads, base),
  interfaces: (implement) => [implement(Maskable, ({ result }) => ({ maskType: maskOf(result.type) }))],
});

export const Scatter = defineOp("vector.scatter", {
  summary: "Writes each selected lane, from the first to the last, at its own distance from a base element.",
  operands: { ...scattered, valueToStore: Data },
  attributes: { alignment },
  results: { result: optional(AnyTensor) },
  format:
    "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict " +
    "`:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
  verify({ base, offsets, indices, valueToStore, result }, op) {
    verifyAccess(op, base, offsets, valueToStore.type);
    verifyLaneIndices(op, indices.type, valueToStore.type);
    if (result) verifyWritten(op, base.type, result);
  },
  effects: ({ base }) => accessEffects(writes, base),
});

function isContiguous({ strided, shape }: MemRefType): boolean {
  return strided?.offset === 0 && sameItems(strided.strides, contiguousStrides(shape));
}

export const TypeCast = defineOp("vector.type_cast", {
  summary: "Views the last dimensions of a memref as vector elements, or the other way.",
  operands: { memref: where(AnyMemRef, "a memref of static shape", (type) => type.hasStaticShape) },
  results: { result: AnyMemRef },
  traits: [Pure],
  format: "$memref attr-dict `:` type($memref) `to` type($result)",
  verify({ memref: { type: from }, result: { type: to } }, op) {
    if (!isContiguous(from) || to.layout) throw op.error(`expects contiguous memrefs, got ${from} and ${to}`);
    if (from.memorySpace !== to.memorySpace) throw op.error(`expects ${from} and ${to} to be in one memory space`);
    expectSameElements(op, elementTypeOf(from), elementTypeOf(to));
    const [before, after] = [from, to].map((type) => [...type.shape, ...shapeOf(type.elementType)]);
    if (!sameItems(before, after)) throw op.error(`expects ${from} and ${to} to have one shape, with their elements'`);
  },
  interfaces: (implement) => [implement(ViewLike, ({ memref, result }) => ({ source: memref, view: result }))],
});
