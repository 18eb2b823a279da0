import {
  DenseI64Array,
  defineOp,
  indexType,
  mixedIndices,
  Pure,
  type Value,
  ViewLike,
  variadic,
} from "@terrace-ir/ir-core";
import { ReassociationValue, verifyOutputShape, verifyReassociation } from "../shaping/index.ts";
import { undoneReshape } from "../shaping/reassociation.ts";
import { StridedMemRef } from "./constraints.ts";
import { collapsedType, expandedType } from "./layouts.ts";

export const ExpandShape = defineOp("memref.expand_shape", {
  summary: "Sees each dimension of a memref as several.",
  operands: { src: StridedMemRef, output_shape: variadic(indexType) },
  results: { result: StridedMemRef },
  attributes: { reassociation: ReassociationValue, static_output_shape: DenseI64Array },
  traits: [Pure],
  format: [
    "$src $reassociation `output_shape` custom<Indices>($output_shape, $static_output_shape)",
    "attr-dict `:` type($src) `into` type($result)",
  ].join(" "),
  directives: { Indices: mixedIndices() },
  resultNames: "expand_shape",
  verify(view, op) {
    const { src, reassociation, result } = view;
    verifyReassociation(op, reassociation, result.type.shape, src.type.shape);
    verifyOutputShape(op, view, result.type.shape);
    const expected = expandedType(src.type, reassociation, result.type.shape);
    if (expected !== result.type) throw op.error(`expects the result type ${expected}, got ${result.type}`);
  },
  fold({ src, reassociation, result: { type } }): Value | undefined {
    if (src.type === type) return src;
    return undoneReshape(CollapseShape.producing(src), reassociation, type.shape);
  },
  interfaces: (implement) => [implement(ViewLike, ({ src, result }) => ({ source: src, view: result }))],
});

export const CollapseShape = defineOp("memref.collapse_shape", {
  summary: "Sees each contiguous run of a memref's dimensions as one.",
  operands: { src: StridedMemRef },
  results: { result: StridedMemRef },
  attributes: { reassociation: ReassociationValue },
  traits: [Pure],
  format: "$src $reassociation attr-dict `:` type($src) `into` type($result)",
  resultNames: "collapse_shape",
  verify({ src, reassociation, result }, op) {
    verifyReassociation(op, reassociation, src.type.shape, result.type.shape);
    const expected = collapsedType(src.type, reassociation);
    if (!expected) throw op.error(`cannot collapse dimensions of ${src.type} that are not contiguous`);
    if (expected !== result.type) throw op.error(`expects the result type ${expected}, got ${result.type}`);
  },
  fold: ({ src, reassociation, result }): Value | undefined =>
    src.type === result.type ? src : undoneReshape(ExpandShape.producing(src), reassociation, result.type.shape),
  interfaces: (implement) => [implement(ViewLike, ({ src, result }) => ({ source: src, view: result }))],
});
