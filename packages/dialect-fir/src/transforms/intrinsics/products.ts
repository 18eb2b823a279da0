import { arith, cf } from "@terrace-ir/dialect-std";
import { Builder, FloatType, f64, type Operation, type Value } from "@terrace-ir/ir-core";
import * as fir from "../../ir/index.ts";
import {
  allocateResult,
  areEqual,
  type Expansion,
  eachElement,
  extents,
  isArrayOf,
  isNumber,
  isResultSlot,
  read,
  typed,
} from "./elements.ts";

function multiplyAdd(b: Builder, sum: Value, x: Value, y: Value): Value {
  const [add, multiply] = sum.type instanceof FloatType ? [arith.addf, arith.mulf] : [arith.addi, arith.muli];
  return add(b, sum, multiply(b, x, y));
}

/** Reals are multiplied and added in double precision, as the runtime does it. */
function expandDotProduct(call: Operation): void {
  const [x, y] = call.operands.slice(0, 2).map(typed);
  const [type] = call.resultTypes;
  if (!isNumber(type) || !isArrayOf(type, x, 1) || !isArrayOf(type, y, 1)) return;
  const b = Builder.before(call);
  const wide = type instanceof FloatType ? f64 : type;
  const sizes = extents(b, x);
  cf.assert(b, areEqual(b, sizes, extents(b, y)), "the arguments of dot_product differ in size");
  const step = (b: Builder, at: readonly Value[], [sum]: readonly Value[]): Value[] => {
    const [left, right] = [x, y].map((array) => arith.convert(b, read(b, array, at), wide));
    return [multiplyAdd(b, sum, left, right)];
  };
  const [total] = eachElement(b, sizes, step, [arith.constant(b, wide, 0)]);
  call.replaceWith([arith.convert(b, total, type)]);
}

function expandMatmul(call: Operation): void {
  const [slot, x, y] = call.operands.slice(0, 3).map(typed);
  const type = fir.scalarOf(slot.type);
  const rank = fir.extentsOf(slot.type).length;
  if (!isNumber(type) || !isResultSlot(slot, rank) || !isArrayOf(type, x, 2) || !isArrayOf(type, y, rank)) return;
  const b = Builder.before(call);
  const [[rows, depth], [otherDepth, ...columns]] = [extents(b, x), extents(b, y)];
  cf.assert(b, areEqual(b, [depth], [otherDepth]), "the arguments of matmul do not conform");
  const sizes = [rows, ...columns];
  const product = allocateResult(b, slot, sizes);
  eachElement(b, sizes, (b, at) => fir.store(b, arith.constant(b, type, 0), fir.element(b, product, at)));
  eachElement(b, [rows, depth, ...columns], (b, [i, k, ...j]) => {
    const sum = multiplyAdd(b, read(b, product, [i, ...j]), read(b, x, [i, k]), read(b, y, [k, ...j]));
    fir.store(b, sum, fir.element(b, product, [i, ...j]));
  });
  call.erase();
}

export const PRODUCTS: readonly Expansion[] = [
  [/^DotProduct(Real|Integer)[48]$/, 4, expandDotProduct],
  [/^Matmul(Real|Integer)[48](Real|Integer)[48]$/, 5, expandMatmul],
];
