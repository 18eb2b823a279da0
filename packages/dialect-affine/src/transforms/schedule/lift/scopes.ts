import { scf } from "@terrace-ir/dialect-std";
import { constantIndex, indexType, type Operation, type Value } from "@terrace-ir/ir-core";
import { opText } from "../../../analysis/obstacle.ts";
import * as affine from "../../../ir/index.ts";
import { Declined } from "../declined.ts";
import { type Domain, isEmpty } from "../model/domain.ts";
import { Linear, newVariable, type Variable } from "../model/linear.ts";
import type { SourceLoop } from "../model/statement.ts";
import type { Indices } from "./indices.ts";

/** When the ops of a block run. */
export interface Scope {
  readonly loops: readonly Variable[];
  readonly nest: readonly SourceLoop[];
  /** Disjoint sets of iterations. The `else` of a condition with several constraints needs more than one. */
  readonly domains: readonly Domain[];
}

/** A loop that counts in constant steps. */
export interface CountedLoop {
  readonly operation: Operation;
  readonly ranges: readonly affine.Range[];
  readonly inits: readonly Value[];
}

const MAX_DEPTH = 12;
const MAX_DOMAINS = 8;
const MAX_STEP = 4096;

export function countedLoop(operation: Operation): CountedLoop | undefined {
  const loop = affine.For.match(operation);
  if (loop) return { operation, ranges: [affine.rangeOf(loop)], inits: loop.inits };
  const counted = scf.For.match(operation);
  if (counted && counted.lowerBound.type === indexType && !counted.unsignedCmp) {
    const step = constantIndex(counted.step) ?? 0;
    return { operation, ranges: [{ from: counted.lowerBound, to: counted.upperBound, step }], inits: counted.initArgs };
  }
  const parallel = operation.results.length === 0 ? affine.Parallel.match(operation) : undefined;
  return parallel && { operation, ranges: affine.rangesOf(parallel), inits: [] };
}

/** The scope of a loop's body. A loop with a step counts its iterations from zero. */
export function loopScope(outer: Scope, { operation, ranges }: CountedLoop, indices: Indices, root: Operation): Scope {
  let scope = outer;
  for (const [i, { from, to, step = 1 }] of ranges.entries()) {
    const inductionVariable = operation.regions[0].entry.arguments[i];
    const [starts, ends] = [from, to].map((bound) => indices.inputs.results(bound));
    const start = step === 1 ? Linear.of(0) : starts.length === 1 ? indices.linear(starts[0], root) : undefined;
    if (!start || step < 1 || step > MAX_STEP) throw new Declined(`${opText(operation)} has no fixed stride`);
    if (scope.loops.length >= MAX_DEPTH) throw new Declined(`the nest is more than ${MAX_DEPTH} loops deep`);
    const variable = newVariable();
    const value = start.plus(variable, step);
    indices.counters.set(inductionVariable, value);
    const own = indices.inputs.of(inductionVariable);
    const bounds = [...starts.map((each) => own.sub(each)), ...ends.map((each) => each.sub(own).sub(1))].map((expr) => {
      const constraint = indices.nonNegative(expr, root);
      if (!constraint) throw new Declined(`the bounds of ${opText(operation)} are not affine`);
      return constraint;
    });
    scope = {
      loops: [...scope.loops, variable],
      nest: [...scope.nest, { operation, inductionVariable, value }],
      domains: scope.domains.map((domain) => [...domain, ...bounds]),
    };
  }
  return scope;
}

/** The scopes of the two branches of a condition. */
export function branchScopes(outer: Scope, branch: affine.IfOp, indices: Indices, root: Operation): Scope[] {
  const { condition, operands, operation, elseRegion } = branch;
  const constraints = indices.inputs.results({ map: condition.map, operands }).flatMap((expr, i) =>
    (condition.constraints[i].isEquality ? [expr, expr.neg()] : [expr]).map((each) => {
      const constraint = indices.nonNegative(each, root);
      if (!constraint) throw new Declined(`the condition of ${opText(operation)} is not linear`);
      return constraint;
    }),
  );
  const failures = constraints.map((constraint, i) => [...constraints.slice(0, i), constraint.negated()]);
  return [[constraints], elseRegion.isEmpty ? [] : failures].map((cases) => {
    const domains = outer.domains.flatMap((domain) => cases.map((each) => [...domain, ...each]));
    const reached = domains.filter((domain) => !isEmpty(domain));
    if (reached.length > MAX_DOMAINS) throw new Declined(`${opText(operation)} has too many cases`);
    return { ...outer, domains: reached };
  });
}
