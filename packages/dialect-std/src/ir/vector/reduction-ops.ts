import {
  AnyFloat,
  AnyType,
  AnyVector,
  Bool,
  containerOf,
  DenseI64Array,
  defineOp,
  derivedType,
  Elementwise,
  I64,
  optional,
  Pure,
  type Type,
  typeVariable,
  VectorType,
  where,
  withDefault,
} from "@terrace-ir/ir-core";
import { FastMath } from "../arith/index.ts";
import { Kind, verifyKind } from "./attributes.ts";
import { Maskable } from "./mask-ops.ts";
import { dropDims, expectSameElements, expectType, maskOf, NonZeroRank, pickDims, range } from "./shapes.ts";

const Floats = typeVariable(containerOf(AnyVector, AnyFloat));

export const FMA = defineOp("vector.fma", {
  summary: "Computes `lhs * rhs + acc` with one rounding.",
  operands: { lhs: Floats, rhs: Floats, acc: Floats },
  results: { result: Floats },
  traits: [Pure, Elementwise],
  format: "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
});

const Reduced = typeVariable(where(AnyVector, "a vector of rank 0 or 1", (type) => type.rank <= 1));
const Element = derivedType(Reduced, "the vector's element type", (type) => type.elementType);

export const Reduction = defineOp("vector.reduction", {
  summary: "Combines the elements of a vector, from the first to the last, into a scalar.",
  operands: { vector: Reduced, acc: optional(Element) },
  attributes: { kind: Kind, fastmath: withDefault(FastMath, []) },
  results: { dest: Element },
  traits: [Pure],
  format: "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
  verify: ({ kind, dest }, op) => verifyKind(op, kind, dest.type),
  interfaces: (implement) => [implement(Maskable, ({ vector }) => ({ maskType: maskOf(vector.type) }))],
});

const Accumulator = typeVariable(AnyType);

export const MultiDimReduction = defineOp("vector.multi_reduction", {
  summary: "Combines the elements along some dimensions into an accumulator.",
  operands: { source: NonZeroRank, acc: Accumulator },
  attributes: { kind: Kind, reduction_dims: DenseI64Array },
  results: { dest: Accumulator },
  traits: [Pure],
  format: "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
  verify({ source: { type }, reduction_dims: dims, dest }, op) {
    const expected = dropDims(type, (d) => dims.includes(d));
    expectType(op, "a result", dest.type, expected);
  },
  interfaces: (implement) => [implement(Maskable, ({ source }) => ({ maskType: maskOf(source.type) }))],
});

const Scanned = typeVariable(NonZeroRank);
const Carried = typeVariable(AnyVector);

export const Scan = defineOp("vector.scan", {
  summary: "Gives the running combination along one dimension, and its last value.",
  operands: { source: Scanned, initial_value: Carried },
  attributes: { kind: Kind, reduction_dim: I64, inclusive: Bool },
  results: { dest: Scanned, accumulated_value: Carried },
  traits: [Pure],
  format: "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
  resultNames: () => ["dest", "accumulated_value"],
  verify({ kind, source: { type }, initial_value: initial, reduction_dim: dim }, op) {
    if (dim < 0 || dim >= type.rank) throw op.error(`expects a dimension of ${type}, got ${dim}`);
    const kept = range(type.rank).filter((d) => d !== dim);
    const { shape } = pickDims(type, kept);
    expectType(op, "an initial value", initial.type, VectorType.get(shape, type.elementType, initial.type.scalable));
    verifyKind(op, kind, type.elementType);
  },
});

function productType(lhs: VectorType, rhs: Type): VectorType {
  if (!(rhs instanceof VectorType)) return lhs;
  return VectorType.get([...lhs.shape, ...rhs.shape], lhs.elementType, [...lhs.scalable, ...rhs.scalable]);
}

export const OuterProduct = defineOp("vector.outerproduct", {
  summary: "Multiplies each element of a vector by a vector or a scalar, and combines that with an accumulator.",
  operands: {
    lhs: where(AnyVector, "a 1-D vector", (type) => type.rank === 1),
    rhs: AnyType,
    acc: optional(AnyVector),
  },
  attributes: { kind: withDefault(Kind, "add") },
  results: { result: NonZeroRank },
  traits: [Pure],
  parse(p) {
    const names = p.operands();
    const attributes = p.optionalAttributes();
    if (names.length < 2 || names.length > 3) throw p.opError(`expects 2 or 3 operands, got ${names.length}`);
    p.expect(":");
    const left = p.typeOf(NonZeroRank);
    p.expect(",");
    const right = p.type();
    const result = productType(left, right);
    const [lhs, rhs, acc] = p.resolveAll(names, [left, right, result].slice(0, names.length));
    return { lhs, rhs, acc, result, attributes };
  },
  print({ operation, lhs, rhs, acc }, p) {
    const attributes = acc ? p.optionalDictionary(operation.attributes) : "";
    return ` ${p.values(operation.operands)}${attributes} : ${p.typesOf([lhs, rhs])}`;
  },
  verify({ lhs, rhs, acc, kind, result }, op) {
    expectSameElements(op, lhs.type, rhs.type);
    if (rhs.type instanceof VectorType ? rhs.type.rank !== 1 : rhs.type !== lhs.type.elementType) {
      throw op.error(`expects its second operand to be a 1-D vector or a scalar, got ${rhs.type}`);
    }
    if (rhs.type instanceof VectorType && lhs.type.isScalable && !rhs.type.isScalable) {
      throw op.error("expects its second vector to be scalable if the first is");
    }
    expectType(op, "a result", result.type, productType(lhs.type, rhs.type));
    if (acc) expectType(op, "an accumulator", acc.type, result.type);
    verifyKind(op, kind, result.type.elementType);
  },
  interfaces: (implement) => [implement(Maskable, ({ result }) => ({ maskType: maskOf(result.type) }))],
});
