import { mixedSizes, verifyDynamicSizes } from "@terrace-ir/dialect-std";
import {
  AnyTensor,
  AnyType,
  type Attribute,
  count,
  DenseElementsAttr,
  DenseI64Array,
  DYNAMIC,
  defineOp,
  derivedType,
  Flag,
  FloatAttr,
  hasParent,
  IntegerAttr,
  indexType,
  mixedIndices,
  type Operation,
  Pure,
  RecursiveEffects,
  type Region,
  ReturnLike,
  type ScalarAttr,
  type TensorType,
  typeVariable,
  type Value,
  variadic,
  verifyMixed,
  where,
} from "@terrace-ir/ir-core";
import { ResultSizes } from "../destination.ts";

/** The constant of these elements, if all are known numbers. */
function constantOfElements(type: TensorType, elements: readonly (Attribute | undefined)[]): Attribute | undefined {
  const isNumber = (each?: Attribute): each is ScalarAttr => each instanceof IntegerAttr || each instanceof FloatAttr;
  const isPlain = type.hasStaticShape && !type.encoding && elements.length > 0;
  return isPlain && elements.every(isNumber) ? DenseElementsAttr.get(type, elements) : undefined;
}

export const Empty = defineOp("tensor.empty", {
  summary: "A tensor of a shape, whose contents are not defined.",
  operands: { dynamicSizes: variadic(indexType) },
  results: { result: AnyTensor },
  traits: [Pure],
  format: "`(` $dynamicSizes `)` attr-dict `:` type($result)",
  verify: ({ result, dynamicSizes }, op) => verifyDynamicSizes(op, result.type, dynamicSizes.length),
  interfaces: (implement) => [implement(ResultSizes, (op) => (_, d) => mixedSizes(op.result.type, op.dynamicSizes)[d])],
});

const Filled = typeVariable(AnyTensor);

export const Splat = defineOp("tensor.splat", {
  summary: "A tensor whose elements all equal one value.",
  operands: {
    input: derivedType(Filled, "the tensor's element type", (type) => type.elementType),
    dynamicSizes: variadic(indexType),
  },
  results: { aggregate: Filled },
  traits: [Pure],
  format: "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)",
  resultNames: "splat",
  verify: ({ aggregate, dynamicSizes }, op) => verifyDynamicSizes(op, aggregate.type, dynamicSizes.length),
  fold: ({ input, aggregate }, constant) => constantOfElements(aggregate.type, [constant(input)]),
  interfaces: (implement) => [
    implement(ResultSizes, (op) => (_, d) => mixedSizes(op.aggregate.type, op.dynamicSizes)[d]),
  ],
});

const Listed = typeVariable(where(AnyTensor, "a tensor of static shape", (type) => type.hasStaticShape));

export const FromElements = defineOp("tensor.from_elements", {
  summary: "A tensor of the operands, in row-major order.",
  operands: { elements: variadic(derivedType(Listed, "the tensor's element type", (type) => type.elementType)) },
  results: { result: Listed },
  traits: [Pure],
  format: "$elements attr-dict `:` type($result)",
  resultNames: "from_elements",
  verify({ elements, result: { type } }, op) {
    if (elements.length === type.elementCount) return;
    throw op.error(`expects ${count(type.elementCount, "element")} for ${type}, got ${elements.length}`);
  },
  fold: ({ elements, result }, constant) => constantOfElements(result.type, elements.map(constant)),
});

export const Yield = defineOp("tensor.yield", {
  summary: "Gives one element of a generated or padded tensor.",
  operands: { value: AnyType },
  traits: [Pure, ReturnLike, hasParent("tensor.generate", "tensor.pad")],
  format: "$value attr-dict `:` type($value)",
});

/** Checks a region that goes from the subscripts of a tensor to its element. */
function verifyElementRegion(op: Operation, { entry }: Region, type: TensorType): void {
  if (entry.arguments.length !== type.rank || entry.arguments.some((argument) => argument.type !== indexType)) {
    throw op.error(`expects its body to take ${count(type.rank, "index", "indices")}`);
  }
  const yielded = Yield.match(entry.last)?.value.type;
  if (yielded !== type.elementType) throw op.error(`expects its body to end in 'tensor.yield' of ${type.elementType}`);
}

export const Generate = defineOp("tensor.generate", {
  summary: "A tensor whose elements a region computes from their subscripts.",
  operands: { dynamicExtents: variadic(indexType) },
  results: { result: AnyTensor },
  regions: { body: "single-block" },
  traits: [RecursiveEffects],
  format: "$dynamicExtents $body attr-dict `:` type($result)",
  resultNames: "generated",
  verify({ dynamicExtents, result, body }, op) {
    verifyDynamicSizes(op, result.type, dynamicExtents.length);
    verifyElementRegion(op, body, result.type);
  },
  interfaces: (implement) => [
    implement(ResultSizes, (op) => (_, d) => mixedSizes(op.result.type, op.dynamicExtents)[d]),
  ],
});

export const Pad = defineOp("tensor.pad", {
  summary: "Surrounds a tensor with elements that a region computes.",
  operands: { source: AnyTensor, low: variadic(indexType), high: variadic(indexType) },
  results: { result: AnyTensor },
  attributes: { static_low: DenseI64Array, static_high: DenseI64Array, nofold: Flag },
  regions: { region: "single-block" },
  traits: [Pure],
  format:
    "$source (`nofold` $nofold^)? `low` `` custom<Widths>($low, $static_low) " +
    "`high` `` custom<Widths>($high, $static_high) $region attr-dict `:` type($source) `to` type($result)",
  directives: { Widths: mixedIndices() },
  resultNames: "padded",
  verify({ source, low, high, static_low, static_high, result, region }, op) {
    const { rank, shape } = source.type;
    if (static_low.length !== rank || static_high.length !== rank) {
      throw op.error(`expects ${count(rank, "low and high width")} for ${source.type}`);
    }
    verifyMixed(op, "low width", low, static_low);
    verifyMixed(op, "high width", high, static_high);
    const fits = (size: number, d: number): boolean => {
      const parts = [static_low[d], shape[d], static_high[d]];
      return parts.includes(DYNAMIC) || size === parts[0] + parts[1] + parts[2];
    };
    if (result.type.rank !== rank || !result.type.shape.every(fits)) {
      throw op.error(`does not make ${result.type} of ${source.type} with these widths`);
    }
    verifyElementRegion(op, region, result.type);
  },
  fold: ({ source, static_low, static_high, nofold }): Value | undefined =>
    !nofold && [...static_low, ...static_high].every((width) => width === 0) ? source : undefined,
});
