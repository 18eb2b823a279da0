import {
  AnyMemRef,
  defineOp,
  derivedType,
  Flag,
  f16,
  f32,
  f64,
  IndexValue,
  i8,
  i32,
  indexType,
  Pure,
  reads,
  type Type,
  typeVariable,
  VectorType,
  variadic,
  where,
  writes,
} from "@terrace-ir/ir-core";
import { keywords } from "./attributes.ts";
import { MmaMatrix } from "./types.ts";

const STORED: readonly Type[] = [i8, i32, f16, f32, f64];

const Rows = where(
  AnyMemRef,
  "a memref of i8, i32, f16, f32 or f64, or of 1-D vectors of them, with a last stride of 1",
  (type) => {
    const { elementType } = type;
    const scalar = elementType instanceof VectorType && elementType.rank === 1 ? elementType.elementType : elementType;
    return STORED.includes(scalar) && type.strided !== undefined && (type.strided.strides.at(-1) ?? 1) === 1;
  },
);

const AnyFragment = where(MmaMatrix, "a matrix fragment", () => true);
const fragment = (operand: string) =>
  where(MmaMatrix, `a matrix fragment "${operand}"`, ({ parameters }) => parameters.operand === operand);
const Matrix = typeVariable(AnyFragment);
const Element = derivedType(Matrix, "the fragment's element type", ({ parameters }) => parameters.elementType);
const Sum = typeVariable(fragment("COp"));
const layout = { leadDimension: IndexValue, transpose: Flag };

export const SubgroupMmaLoadMatrix = defineOp("gpu.subgroup_mma_load_matrix", {
  summary: "Loads a matrix fragment.",
  operands: { srcMemref: Rows, indices: variadic(indexType) },
  results: { res: AnyFragment },
  attributes: layout,
  format: "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)",
  effects: ({ srcMemref }) => [reads(srcMemref)],
});

export const SubgroupMmaStoreMatrix = defineOp("gpu.subgroup_mma_store_matrix", {
  summary: "Stores a matrix fragment.",
  operands: { src: fragment("COp"), dstMemref: Rows, indices: variadic(indexType) },
  attributes: layout,
  format: "$src `,` $dstMemref `[` $indices `]` attr-dict `:` type($src) `,` type($dstMemref)",
  effects: ({ dstMemref }) => [writes(dstMemref)],
});

export const SubgroupMmaCompute = defineOp("gpu.subgroup_mma_compute", {
  summary: "Computes `A * B + C` on matrix fragments.",
  operands: { opA: fragment("AOp"), opB: fragment("BOp"), opC: Sum },
  results: { res: Sum },
  attributes: { a_transpose: Flag, b_transpose: Flag },
  traits: [Pure],
  format: "$opA `,` $opB `,` $opC attr-dict `:` type($opA) `,` type($opB) `->` type($res)",
  verify({ opA, opB, opC }, op) {
    const [a, b, c] = [opA, opB, opC].map(({ type }) => type.parameters.shape);
    if (a[1] === b[0] && a[0] === c[0] && b[1] === c[1]) return;
    throw op.error(`cannot multiply ${a.join("x")} by ${b.join("x")} into ${c.join("x")}`);
  },
});

export const SubgroupMmaConstantMatrix = defineOp("gpu.subgroup_mma_constant_matrix", {
  summary: "A matrix fragment with one value everywhere.",
  operands: { value: Element },
  results: { res: Matrix },
  traits: [Pure],
  format: "$value attr-dict `:` type($res)",
});

export const SubgroupMmaExtractThreadLocal = defineOp("gpu.subgroup_mma_extract_thread_local", {
  summary: "One of the elements of a fragment that this lane holds.",
  operands: { matrix: Matrix, indices: variadic(indexType) },
  results: { res: Element },
  traits: [Pure],
  format: "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)",
});

export const SubgroupMmaInsertThreadLocal = defineOp("gpu.subgroup_mma_insert_thread_local", {
  summary: "Replaces one of the elements of a fragment that this lane holds.",
  operands: { value: Element, matrix: Matrix, indices: variadic(indexType) },
  results: { res: AnyFragment },
  traits: [Pure],
  format: "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($res)",
});

// biome-ignore format: in the order of their numbers
export const MmaElementwise = keywords("gpu.mma_element_wise", "What is done to each element of a fragment.", [
  "addf", "mulf", "subf", "maxf", "minf", "divf", "addi", "muli", "subi", "divs", "divu", "negatef", "negates", "extf",
]);

export const SubgroupMmaElementwise = defineOp("gpu.subgroup_mma_elementwise", {
  summary: "Computes on matrix fragments, element by element.",
  operands: { args: variadic(AnyFragment) },
  results: { res: AnyFragment },
  attributes: { opType: MmaElementwise },
  traits: [Pure],
  format: "$opType $args attr-dict `:` functional-type($args, $res)",
});
