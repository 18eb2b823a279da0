import {
  type Attribute,
  DenseElementsAttr,
  FloatAttr,
  IntegerAttr,
  type ScalarAttr,
  ShapedType,
  type Type,
} from "@terrace-ir/ir-core";
import { PoisonAttr } from "../ub/index.ts";
import { holdsConstants, splatAttr, splatOf } from "./constant.ts";

/** Constants with more distinct elements than this are left to run time. */
const MOST_FOLDED_ELEMENTS = 1 << 14;

type Operands = readonly (Attribute | undefined)[];

/**
 * Folds an elementwise op with a result of `type`. It declines unless all operands are constants and `compute` accepts
 * every element. Poison in gives poison out.
 */
export function foldElements(
  type: Type,
  operands: Operands,
  compute: (...elements: ScalarAttr[]) => ScalarAttr | undefined,
): Attribute | undefined {
  if (operands.includes(undefined)) return operands.find((each) => PoisonAttr.is(each));
  const splats = operands.map(splatOf);
  if (splats.every((each) => each !== undefined)) {
    const result = compute(...splats);
    return result && (type instanceof ShapedType ? splatAttr(type, result) : result);
  }
  if (!operands.every((each) => each instanceof DenseElementsAttr)) return operands.find((each) => PoisonAttr.is(each));
  if (!holdsConstants(type) || type.elementCount > MOST_FOLDED_ELEMENTS) return undefined;
  const results: ScalarAttr[] = [];
  for (let i = 0; i < type.elementCount; i++) {
    const result = compute(...operands.map((each) => each.at(i)));
    if (!result) return undefined;
    results.push(result);
  }
  return DenseElementsAttr.get(type, results);
}

/** `foldElements` for integer operands. */
export function foldIntegers(
  type: Type,
  operands: Operands,
  compute: (...elements: IntegerAttr[]) => ScalarAttr | undefined,
): Attribute | undefined {
  return foldElements(type, operands, (...elements) =>
    elements.every((each) => each instanceof IntegerAttr) ? compute(...elements) : undefined,
  );
}

/** `foldElements` for float operands. */
export function foldFloats(
  type: Type,
  operands: Operands,
  compute: (...elements: FloatAttr[]) => ScalarAttr | undefined,
): Attribute | undefined {
  return foldElements(type, operands, (...elements) =>
    elements.every((each) => each instanceof FloatAttr) ? compute(...elements) : undefined,
  );
}
