import { arith, complex } from "@terrace-ir/dialect-std";
import {
  type AnyOpDefinition,
  ArrayAttr,
  capturedValues,
  constantOf,
  foldResults,
  type Operation,
  Value,
} from "@terrace-ir/ir-core";
import { isZero } from "../ir/encoding.ts";
import { Binary, Reduce, Select, Unary } from "../ir/semiring-ops.ts";

/**
 * Where a scalar op's result is stored, given where its operands are.
 *
 * - `intersection`: where all are, since one zero makes it zero.
 * - `sum`: where any is; an operand alone passes through.
 * - `difference`: the same, but the right one alone is negated.
 * - `union`: where any is, since it makes zero of zeros.
 * - `left`: where the left one is.
 * - `choice`: where either of the values is that a condition chooses from.
 * - `everywhere`: nothing is known.
 */
export type Sparsity = "intersection" | "sum" | "difference" | "union" | "left" | "choice" | "everywhere";

function table(rows: readonly (readonly [Sparsity, readonly AnyOpDefinition[]])[]): Map<AnyOpDefinition, Sparsity> {
  return new Map(rows.flatMap(([sparsity, definitions]) => definitions.map((each) => [each, sparsity] as const)));
}

const RULES = table([
  ["intersection", [arith.MulF, arith.MulI, arith.AndI, complex.Mul, Reduce]],
  ["sum", [arith.AddF, arith.AddI, arith.OrI, arith.XOrI, complex.Add]],
  ["difference", [arith.SubF, arith.SubI, complex.Sub]],
  ["left", [arith.ShLI, arith.ShRSI, arith.ShRUI]],
  ["choice", [arith.Select]],
  ["union", [complex.Create, complex.Re, complex.Im, complex.Abs, complex.Neg, complex.Conj, complex.Sign]],
  ["union", [complex.Sqrt, complex.Expm1, complex.Log1p, complex.Sin, complex.Tan, complex.Tanh, complex.NotEqual]],
]);

const DIVISIONS = new Set<AnyOpDefinition>([
  arith.DivF,
  arith.DivSI,
  arith.DivUI,
  arith.RemSI,
  arith.RemUI,
  complex.Div,
]);

export function isZeroConstant(value: Value): boolean {
  const constant = constantOf(value);
  return constant instanceof ArrayAttr ? constant.elements.every(isZero) : isZero(constant);
}

/** Any op with a folder can say so itself, a user's included. */
function keepsZero(op: Operation): boolean {
  if (op.operandUses.length === 0 || op.regions.length > 0) return false;
  const { operands } = op;
  const results = foldResults(op, (value) => (operands.includes(value) ? arith.splatAttr(value.type, 0) : undefined));
  return results?.every((result) => (result instanceof Value ? operands.includes(result) : isZero(result))) ?? false;
}

export function sparsityOf(op: Operation): Sparsity {
  if (DIVISIONS.has(op.definition)) {
    const divisor = op.operands[1];
    return constantOf(divisor) && !isZeroConstant(divisor) ? "left" : "everywhere";
  }
  return RULES.get(op.definition) ?? (keepsZero(op) ? "union" : "everywhere");
}

export function isSemiringOp(op: Operation): boolean {
  return [Unary, Binary, Reduce, Select].some((definition) => definition.is(op));
}

/** The operands of an op, and the values that its regions take from outside. */
export function inputsOf(op: Operation): Value[] {
  return op.regions.length > 0 ? [...op.operands, ...capturedValues(op)] : op.operands;
}
