import {
  type Reassociation,
  ReassociationValue,
  undoneReshape,
  verifyOutputShape,
  verifyReassociation,
} from "@terrace-ir/dialect-std";
import {
  AnyFloat,
  AnyInteger,
  AnySignlessIntegerOrIndex,
  AnyTensor,
  type Attribute,
  anyOf,
  containerOf,
  DenseElementsAttr,
  DenseI64Array,
  DYNAMIC,
  defineOp,
  haveCompatibleShapes,
  I64,
  indexType,
  isScalar,
  joinMixed,
  mixedIndices,
  type Operation,
  Pure,
  type ShapedType,
  sizeText,
  TensorType,
  type Type,
  type Value,
  variadic,
  where,
} from "@terrace-ir/ir-core";
import { ResultSizes } from "../destination.ts";
import { TensorLike } from "./constraints.ts";

const CAST = "$source attr-dict `:` type($source) `to` type($dest)";

function verifySameElements(op: Operation, from: ShapedType, to: ShapedType): void {
  if (from.elementType !== to.elementType) throw op.error(`cannot change the element type from ${from} to ${to}`);
}

function reshaped(elements: Attribute | undefined, type: Type): Attribute | undefined {
  if (!(elements instanceof DenseElementsAttr && type instanceof TensorType && !type.encoding)) return undefined;
  return type.elementCount === elements.type.elementCount ? elements.reshape(type) : undefined;
}

export const Cast = defineOp("tensor.cast", {
  summary: "The same tensor, with more or less of its shape stated in its type.",
  operands: { source: TensorLike },
  results: { dest: TensorLike },
  traits: [Pure],
  format: CAST,
  resultNames: "cast",
  verify({ source, dest }, op) {
    verifySameElements(op, source.type, dest.type);
    if (!haveCompatibleShapes(source.type, dest.type)) throw op.error(`cannot cast ${source.type} to ${dest.type}`);
  },
  fold: ({ source, dest }): Value | undefined => (source.type === dest.type ? source : Cast.producing(source)?.source),
});

const Bits = containerOf(TensorLike, anyOf(AnyInteger, AnyFloat));

export const Bitcast = defineOp("tensor.bitcast", {
  summary: "The same bits, read as elements of another type.",
  operands: { source: Bits },
  results: { dest: Bits },
  traits: [Pure],
  format: CAST,
  verify({ source: { type: from }, dest: { type: to } }, op) {
    const [a, b] = [from, to].map(({ elementType }) => isScalar(elementType) && elementType.width);
    if (a !== b || !haveCompatibleShapes(from, to)) throw op.error(`cannot read the bits of ${from} as ${to}`);
  },
  fold: ({ source, dest }): Value | undefined =>
    source.type === dest.type ? source : Bitcast.producing(source)?.source,
});

export const Reshape = defineOp("tensor.reshape", {
  summary: "The same elements, in a shape that a tensor of sizes gives.",
  operands: {
    source: TensorLike,
    shape: where(containerOf(AnyTensor, AnySignlessIntegerOrIndex), "a 1-D tensor of sizes", ({ rank }) => rank === 1),
  },
  results: { result: TensorLike },
  traits: [Pure],
  format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
  resultNames: "reshape",
  verify({ source, shape, result }, op) {
    verifySameElements(op, source.type, result.type);
    if (!result.is(TensorType)) return;
    const { rank, elementCount } = result.type;
    if (shape.type.shape[0] !== rank) throw op.error(`needs ${rank} sizes for ${result.type}, got ${shape.type}`);
    const given = source.is(TensorType) ? source.type.elementCount : DYNAMIC;
    if (given === DYNAMIC || elementCount === DYNAMIC || given === elementCount) return;
    throw op.error(`cannot make the ${elementCount} elements of ${result.type} from ${given}`);
  },
  fold: ({ source, result }, constant) => reshaped(constant(source), result.type),
});

/** The shape of the expanded side of a reshape. Opposite rank 0, a dynamic size can only be 1. */
export function expandedShape({ shape }: TensorType, groups: Reassociation): readonly number[] {
  return groups.length > 0 ? shape : shape.map((size) => (size === DYNAMIC ? 1 : size));
}

export const ExpandShape = defineOp("tensor.expand_shape", {
  summary: "The same elements, with each dimension split into several.",
  operands: { src: AnyTensor, output_shape: variadic(indexType) },
  results: { result: AnyTensor },
  attributes: { reassociation: ReassociationValue, static_output_shape: DenseI64Array },
  traits: [Pure],
  format:
    "$src $reassociation `output_shape` custom<Sizes>($output_shape, $static_output_shape) " +
    "attr-dict `:` type($src) `into` type($result)",
  directives: { Sizes: mixedIndices() },
  resultNames: "expanded",
  verify(view, op) {
    const { src, reassociation, result } = view;
    verifySameElements(op, src.type, result.type);
    verifyReassociation(op, reassociation, expandedShape(result.type, reassociation), src.type.shape);
    // Where the type and `output_shape` both state a size, upstream lets them differ, and the type counts.
    verifyOutputShape(op, view, Array<number>(result.type.rank).fill(DYNAMIC));
  },
  fold({ src, reassociation, result: { type } }, constant): Attribute | Value | undefined {
    if (src.type === type) return src;
    return undoneReshape(CollapseShape.producing(src), reassociation, type.shape) ?? reshaped(constant(src), type);
  },
  interfaces: (implement) => [
    implement(ResultSizes, (op) => (_, d) => joinMixed(op.output_shape, op.static_output_shape)[d]),
  ],
});

export const CollapseShape = defineOp("tensor.collapse_shape", {
  summary: "The same elements, with each run of dimensions joined into one.",
  operands: { src: AnyTensor },
  results: { result: AnyTensor },
  attributes: { reassociation: ReassociationValue },
  traits: [Pure],
  format: "$src $reassociation attr-dict `:` type($src) `into` type($result)",
  resultNames: "collapsed",
  verify({ src, reassociation, result }, op) {
    verifySameElements(op, src.type, result.type);
    verifyReassociation(op, reassociation, expandedShape(src.type, reassociation), result.type.shape);
  },
  fold: ({ src, reassociation, result: { type } }, constant): Attribute | Value | undefined =>
    src.type === type
      ? src
      : (undoneReshape(ExpandShape.producing(src), reassociation, type.shape) ?? reshaped(constant(src), type)),
});

export const Concat = defineOp("tensor.concat", {
  summary: "Joins tensors along one dimension.",
  operands: { inputs: variadic(AnyTensor) },
  results: { result: AnyTensor },
  attributes: { dim: I64 },
  traits: [Pure],
  format: "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
  resultNames: "concat",
  verify({ inputs, dim, result: { type } }, op) {
    if (inputs.length === 0) throw op.error("needs an input");
    if (dim < 0 || dim >= type.rank) throw op.error(`finds no dimension ${dim} in ${type}`);
    for (const input of inputs) {
      verifySameElements(op, input.type, type);
      if (input.type.rank !== type.rank) throw op.error(`cannot change the rank from ${input.type} to ${type}`);
    }
    for (const [d, size] of type.shape.entries()) {
      const sizes = inputs.map((input) => input.type.shape[d]);
      const total = sizes.includes(DYNAMIC) ? DYNAMIC : sizes.reduce((a, b) => a + b);
      const known = new Set([size, ...(d === dim ? [total] : sizes)].filter((each) => each !== DYNAMIC));
      if (known.size > 1)
        throw op.error(`finds the sizes ${[...known].map(sizeText).join(" and ")} for dimension ${d}`);
    }
  },
  fold: ({ inputs }) => (inputs.length === 1 ? inputs[0] : undefined),
});
