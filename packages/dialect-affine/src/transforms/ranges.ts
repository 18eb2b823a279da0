import { type AffineExpr, Builder, IntegerSet, Mapping, type Operation, type Value } from "@terrace-ir/ir-core";
import { iterationDomain } from "../analysis/domain.ts";
import { subtractForms } from "../analysis/presburger/index.ts";
import * as affine from "../ir/index.ts";
import { canonicalBound, composeIntoUsers } from "./canonicalize.ts";

/** The most ops that a transformation may make by copying the body of one loop. */
export const MAX_COPIED_OPS = 20_000;

/** Gives each use of a value the result of a map, composed into the user where that is an affine op. */
export function substitute(value: Value, replacement: affine.ValueMap): void {
  for (const user of value.users) {
    const uses = user.operandUses.filter((use) => use.value === value);
    const result = affine.apply(Builder.before(user), replacement);
    for (const use of uses) use.set(result);
    if (result.definingOp && result.definingOp.next === user) composeIntoUsers(result);
  }
}

/** Makes a loop count over another range. `old` gives what its variable was, from what it is now. */
export function reindex(
  loop: affine.ForOp,
  range: Partial<affine.Range>,
  old: (variable: AffineExpr, inputs: affine.Inputs) => AffineExpr,
): void {
  const variable = affine.inductionVariable(loop);
  const inputs = new affine.Inputs();
  const replacement = inputs.map([old(inputs.of(variable), inputs)]);
  affine.setBounds(loop, range);
  substitute(variable, replacement);
}

/** Adds an offset to a loop's bounds and takes it off its variable again, so the loop does what it did. */
export function shift(loop: affine.ForOp, offset: affine.Bound): void {
  const moved = (bound: affine.ValueMap): affine.ValueMap => {
    const inputs = new affine.Inputs();
    return inputs.map(inputs.results(bound).map((result) => result.add(inputs.results(offset)[0])));
  };
  const range = { from: moved(affine.lowerBound(loop)), to: moved(affine.upperBound(loop)) };
  reindex(loop, range, (variable, inputs) => variable.sub(inputs.results(offset)[0]));
}

/** The greatest, or the least, of the results of several bounds. */
export function extremumOf(kind: "min" | "max", ...bounds: readonly affine.Bound[]): affine.ValueMap {
  const inputs = new affine.Inputs();
  return canonicalBound(inputs.map(bounds.flatMap((bound) => inputs.results(bound))), kind);
}

/** The same without the results that another is proved to beat wherever `op` runs. */
export function tightened(kind: "min" | "max", bound: affine.ValueMap, op: Operation): affine.ValueMap {
  if (bound.map.results.length === 1) return bound;
  const domain = iterationDomain(op);
  const forms = domain.forms(bound);
  const kept = new Set(forms.keys());
  for (const [i, form] of forms.entries()) {
    const beats = (j: number): boolean =>
      j !== i && domain.set.implies(kind === "max" ? subtractForms(forms[j], form) : subtractForms(form, forms[j]));
    if ([...kept].some(beats)) kept.delete(i);
  }
  const results = bound.map.results.filter((_, i) => kept.has(i));
  return affine.composed({ map: bound.map.withResults(results), operands: bound.operands });
}

/** The condition that some expressions are all zero or more. */
export function allNonNegative(inputs: affine.Inputs, exprs: readonly AffineExpr[]): affine.ValueSet {
  const { map, operands } = inputs.map(exprs);
  const constraints = [...new Set(map.results)].map((expr) => ({ expr, isEquality: false }));
  return { set: IntegerSet.get(map.dimCount, map.symbolCount, constraints), operands };
}

/** A copy of a loop over another range. */
export function copyLoop(
  b: Builder,
  loop: affine.ForOp,
  range: Partial<affine.Range>,
  inits = loop.inits,
): affine.ForOp {
  const copy = affine.For.view(b.clone(loop.operation, new Mapping()));
  affine.setBounds(copy, range);
  affine.For.update(copy.operation, { inits });
  return copy;
}

/** Moves the ops of a loop's body to a builder's place, with other values for its arguments. Gives what they yield. */
export function moveBody(b: Builder, loop: affine.ForOp, args: readonly Value[]): Value[] {
  const body = loop.region.entry;
  for (const argument of body.arguments) argument.replaceAllUsesWith(args[argument.index]);
  for (const op of body.withoutTerminator) b.insert(op);
  return affine.yieldedBy(body);
}

/** An expression as multiples of some variables plus a rest that is free of them, if it is one. */
export function splitLinear(
  expr: AffineExpr,
  variables: readonly AffineExpr[],
): { coefficients: bigint[]; rest: AffineExpr } | undefined {
  const { terms } = affine.linearForm(expr);
  const coefficients = variables.map((variable) => terms.get(variable) ?? 0n);
  const rest = affine.simplifyExpr(
    variables.reduce((sum, variable, i) => sum.sub(variable.mul(coefficients[i])), expr),
  );
  return variables.some((variable) => rest.contains(variable)) ? undefined : { coefficients, rest };
}
