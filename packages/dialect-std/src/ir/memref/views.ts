import {
  AffineMapValue,
  AnyMemRef,
  AnySignlessIntegerOrIndex,
  constantIndex,
  containerOf,
  DYNAMIC,
  defineOp,
  i8,
  indexType,
  MemRefType,
  Pure,
  reads,
  sizeText,
  ViewLike,
  variadic,
  where,
} from "@terrace-ir/ir-core";
import { type SliceFields, sliceDeclaration, sliceOf, sliceOverrun, verifySlice } from "../shaping/index.ts";
import { verifyDynamicSizes } from "../shaping/indices.ts";
import {
  ContiguousVector,
  hasIdentityLayout,
  RankedOrUnranked,
  StridedMemRef,
  verifySameElements,
  verifySameSpace,
} from "./constraints.ts";
import { isEquivalent, keptStridedDimensions, stridesOf, subViewType, transposedType } from "./layouts.ts";

interface Typed {
  readonly type: MemRefType;
}

/** For each dimension of a subview, the dimension of the source that it is. */
export function subViewDimensions(view: SliceFields & { readonly source: Typed; readonly result: Typed }): number[] {
  return keptStridedDimensions(subViewType(view.source.type, sliceOf(view)), view.result.type) ?? [];
}

export const SubView = defineOp("memref.subview", {
  summary: "Sees a strided box inside a memref, perhaps without some dimensions of size 1.",
  operands: { source: StridedMemRef, ...sliceDeclaration.operands },
  results: { result: StridedMemRef },
  attributes: sliceDeclaration.attributes,
  traits: [Pure],
  format: `$source \`\` ${sliceDeclaration.format} attr-dict \`:\` type($source) \`to\` type($result)`,
  directives: sliceDeclaration.directives,
  resultNames: "subview",
  verify(view, op) {
    const [from, to] = [view.source.type, view.result.type];
    verifySlice(op, view, from.rank);
    verifySameSpace(op, from, to);
    verifySameElements(op, from, to);
    const full = subViewType(from, sliceOf(view));
    if (!keptStridedDimensions(full, to) || stridesOf(full).offset !== stridesOf(to).offset) {
      throw op.error(`expects the result type ${full}, or that without dimensions of size 1, got ${to}`);
    }
    const overrun = sliceOverrun(sliceOf(view), from.shape);
    if (overrun) throw op.error(overrun);
  },
  fold(view) {
    const { source, result } = view;
    if (source.type !== result.type || !source.type.hasStaticShape) return undefined;
    const { offsets, strides } = sliceOf(view);
    return offsets.every((each, d) => constantIndex(each) === 0 && constantIndex(strides[d]) === 1)
      ? source
      : undefined;
  },
  interfaces: (implement) => [implement(ViewLike, ({ source, result }) => ({ source, view: result }))],
});

export const ReinterpretCast = defineOp("memref.reinterpret_cast", {
  summary: "Sees a memref's buffer with another offset, other sizes and other strides.",
  operands: { source: RankedOrUnranked, ...sliceDeclaration.operands },
  results: { result: StridedMemRef },
  attributes: sliceDeclaration.attributes,
  traits: [Pure],
  format: [
    "$source `to` `offset` `` `:` custom<Indices>($offsets, $static_offsets)",
    "`` `,` `sizes` `` `:` custom<Indices>($sizes, $static_sizes)",
    "`` `,` `strides` `` `:` custom<Indices>($strides, $static_strides)",
    "attr-dict `:` type($source) `to` type($result)",
  ].join(" "),
  directives: sliceDeclaration.directives,
  resultNames: "reinterpret_cast",
  verify(view, op) {
    const { type } = view.result;
    verifySlice(op, view, type.rank, 1);
    verifySameSpace(op, view.source.type, type);
    verifySameElements(op, view.source.type, type);
    const check = (noun: string, stated: readonly number[], given: readonly number[]): void => {
      const d = stated.findIndex((number, i) => number !== DYNAMIC && number !== given[i]);
      if (d >= 0) throw op.error(`is given the ${noun} ${sizeText(given[d])} where ${type} has ${stated[d]}`);
    };
    check("size", type.shape, view.static_sizes);
    check("offset", [stridesOf(type).offset], view.static_offsets);
    check("stride", stridesOf(type).strides, view.static_strides);
  },
  fold({ source, result: { type } }) {
    const { offset, strides } = stridesOf(type);
    return source.type === type && ![offset, ...type.shape, ...strides].includes(DYNAMIC) ? source : undefined;
  },
  interfaces: (implement) => [implement(ViewLike, ({ source, result }) => ({ source, view: result }))],
});

export const View = defineOp("memref.view", {
  summary: "Sees some bytes as a contiguous memref of any shape and elements.",
  operands: { source: containerOf(ContiguousVector, i8), byte_shift: indexType, sizes: variadic(indexType) },
  results: { result: where(AnyMemRef, "a ranked memref with no layout", hasIdentityLayout) },
  traits: [Pure],
  format: "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
  resultNames: "view",
  verify({ source, sizes, result }, op) {
    verifySameSpace(op, source.type, result.type);
    verifyDynamicSizes(op, result.type, sizes.length);
  },
  fold: ({ source, byte_shift, result }) =>
    source.type === result.type && source.type.hasStaticShape && constantIndex(byte_shift) === 0 ? source : undefined,
  interfaces: (implement) => [implement(ViewLike, ({ source, result }) => ({ source, view: result }))],
});

export const Transpose = defineOp("memref.transpose", {
  summary: "Sees a memref with its dimensions in another order.",
  operands: { in: StridedMemRef },
  results: { result: StridedMemRef },
  attributes: { permutation: AffineMapValue },
  traits: [Pure],
  resultNames: "transpose",
  parse(p) {
    const name = p.operand();
    const permutation = p.affineMap();
    const attributes = p.optionalAttributes();
    const source = p.resolve(name, p.colonType());
    p.expect("to");
    return { in: source, permutation, attributes, result: p.type() };
  },
  print: ({ operation, in: source, permutation, result }, p) =>
    ` ${p.value(source)} ${permutation}${p.attributes(operation, ["permutation"])} : ${p.type(source.type)} to ${p.type(result.type)}`,
  verify({ in: { type }, permutation, result }, op) {
    const order = permutation.projectedDims;
    if (permutation.dimCount !== type.rank || order?.length !== type.rank) {
      throw op.error(`expects a permutation of the dimensions of ${type}, got ${permutation}`);
    }
    const expected = transposedType(type, order);
    if (!isEquivalent(expected, result.type)) throw op.error(`expects the result type ${expected}, got ${result.type}`);
  },
  fold: ({ in: source, permutation, result }) =>
    permutation.isIdentity && source.type === result.type ? source : undefined,
  interfaces: (implement) => [implement(ViewLike, ({ in: source, result }) => ({ source, view: result }))],
});

const Contiguous = where(
  RankedOrUnranked,
  "a memref with no layout",
  (type) => !(type instanceof MemRefType) || hasIdentityLayout(type),
);
const Shape = containerOf(
  where(AnyMemRef, "a 1-D memref", (type) => type.rank === 1),
  AnySignlessIntegerOrIndex,
);

export const Reshape = defineOp("memref.reshape", {
  summary: "Sees a contiguous memref in the shape that another memref holds.",
  operands: { source: Contiguous, shape: Shape },
  results: { result: Contiguous },
  format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
  resultNames: "reshape",
  effects: ({ shape }) => [reads(shape)],
  verify({ source, shape, result: { type } }, op) {
    verifySameElements(op, source.type, type);
    if (type instanceof MemRefType && shape.type.shape[0] !== type.rank) {
      throw op.error(`expects a shape of static length ${type.rank} for ${type}, got ${shape.type}`);
    }
  },
  interfaces: (implement) => [implement(ViewLike, ({ source, result }) => ({ source, view: result }))],
});
