import { arith } from "@terrace-ir/dialect-std";
import { isOrderSensitive } from "../../../analysis/reductions.ts";
import type { ScheduleOptions } from "../options.ts";
import { addressOf, type Expression, type Reference, variablesOf } from "./expression.ts";
import type { Variable } from "./linear.ts";
import type { Statement } from "./statement.ts";

/** A statement `target = target OP contribution` whose runs may come in any order. */
export interface Reduction {
  readonly kind: arith.ReductionKind;
  readonly contribution: Expression;
  /** The write of the target, and its read. */
  readonly references: readonly Reference[];
}

/** The reduction that a statement is, if its runs may be reordered. */
export function updateOf({ target, value }: Statement, { fastMath }: ScheduleOptions): Reduction | undefined {
  if (value.kind !== "op" || value.operands.length !== 2) return undefined;
  const kind = arith.reductionKindOf(value.op);
  if (!kind || (!fastMath && isOrderSensitive({ kind, combiner: value.op }))) return undefined;
  const isTarget = (reference: Reference): boolean => addressOf(reference) === addressOf(target);
  const own = value.operands.find((operand) => operand.kind === "load" && isTarget(operand.reference));
  const contribution = value.operands.find((operand) => operand !== own);
  if (own?.kind !== "load" || !contribution || [...contribution.reads].some(isTarget)) return undefined;
  return { kind, contribution, references: [target, own.reference] };
}

/** The same, if all values of a counter update one element. */
export function reductionOf(statement: Statement, variable: Variable, options: ScheduleOptions): Reduction | undefined {
  return variablesOf(statement.target).has(variable) ? undefined : updateOf(statement, options);
}
