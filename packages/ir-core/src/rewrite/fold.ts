import type { Attribute } from "../builtin/attribute.ts";
import { ConstantLike } from "../define/traits.ts";
import { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import { Value } from "../ir/value.ts";

/** What a result equals: a constant, or a value that exists. */
export type FoldResult = Attribute | Value;

/** The constant that a value is known to be. */
export type ConstantLookup = (value: Value) => Attribute | undefined;

/** The attribute of the constant op that defines a value. */
export function constantOf(value: Value): Attribute | undefined {
  const op = value.definingOp;
  if (!op?.hasTrait(ConstantLike)) return undefined;
  return op.definition.spec.fold?.(op.definition.view(op), constantOf) as Attribute | undefined;
}

/** What the op's folder makes of it, given what is known of its operands. It leaves the IR alone. */
export function foldResults(op: Operation, constant: ConstantLookup = constantOf): readonly FoldResult[] | undefined {
  const folded = op.definition.spec.fold?.(op.definition.view(op), constant);
  if (folded === undefined) return undefined;
  const results: readonly FoldResult[] = Array.isArray(folded) ? folded : [folded];
  for (let i = 0; i < results.length; i++) {
    const each = results[i];
    if (each instanceof Value && (each.definingOp === op || each.type !== op.results[i].type)) return undefined;
  }
  return results.length > 0 ? results : undefined;
}

/** Values that can replace the op's results, with any new constants placed before it. */
export function foldOp(op: Operation): Value[] | undefined {
  const folded = op.hasTrait(ConstantLike) ? undefined : foldResults(op);
  return folded && materialize(op, folded);
}

function materialize(op: Operation, folded: readonly FoldResult[]): Value[] | undefined {
  const b = Builder.before(op);
  const values = folded.map((each, i) =>
    each instanceof Value ? each : op.context.materializeConstant(b, each, op.results[i].type, op.definition.dialect),
  );
  if (values.every((value) => value !== undefined)) return values;
  for (const [i, value] of values.entries()) if (value !== folded[i]) value?.definingOp?.erase();
  return undefined;
}
