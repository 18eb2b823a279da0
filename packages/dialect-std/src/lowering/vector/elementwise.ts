import {
  type ConversionPattern,
  conversion,
  DenseElementsAttr,
  Elementwise,
  elementTypeOf,
  IntegerAttr,
  indexType,
  isElementsAttr,
  toDenseElements,
  type Value,
  VectorType,
  withTrait,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as math from "../../ir/math/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { range } from "../../ir/vector/shapes.ts";
import { elementsOf, toParts, zipMany } from "./lanes.ts";
import { partType, rowOf, spansOf } from "./parts.ts";

/** An op of any dialect is repeated on as many lanes at a time as the widest of its element types allows. */
const unrollElementwise = conversion(withTrait(Elementwise), (op, b, c) => {
  const vectors: Value[] = op.operands.filter((operand) => operand.is(VectorType));
  if (vectors.length === 0) return false;
  const elements = op.resultTypes.map(elementTypeOf);
  const lanes = vectors.map((operand) => elementsOf(c, operand));
  const results = zipMany(b, rowOf(vectors[0].type), lanes, elements, (parts, length) => {
    const operands = op.operands.map((operand) => parts[vectors.indexOf(operand)] ?? operand);
    return b.recreate(op, { operands, resultTypes: elements.map((element) => partType(length, element)) }).results;
  });
  return op.results.map(({ type }, i) => toParts(b, type, results[i]));
});

const splitConstant = conversion(arith.Constant, ({ value, result: { type } }, b) => {
  const dense = isElementsAttr(value) && toDenseElements(value);
  if (!dense || !(type instanceof VectorType)) return false;
  const element = type.elementType;
  const parts = spansOf(type).map(({ start, end }) => {
    const scalars = range(end - start).map((i) => dense.at(start + i));
    const part = partType(scalars.length, element);
    if (part instanceof VectorType) return b.constant(DenseElementsAttr.get(part, scalars), part);
    if (arith.signless(element) === element) return b.constant(scalars[0], element);
    return arith.reinterpret(b, arith.constant(b, arith.signless(element), scalars[0].value), element);
  });
  return [parts];
});

export const elementwisePatterns: readonly ConversionPattern[] = [
  conversion(vector.FMA, ({ lhs, rhs, acc }, b) => math.fma(b, lhs, rhs, acc)),
  conversion(vector.Step, ({ result: { type } }, b) => {
    const steps = range(type.elementCount).map((i) => IntegerAttr.get(indexType, i));
    return b.constant(DenseElementsAttr.get(type, steps), type);
  }),
  splitConstant,
  unrollElementwise,
];
