import {
  type AffineExpr,
  type AffineMap,
  AffineVariable,
  constantIndex,
  IntegerSet,
  joinMixed,
  type Pattern,
  pattern,
  splitMixed,
  type Value,
} from "@terrace-ir/ir-core";
import { rangeFields } from "../ir/for.ts";
import * as affine from "../ir/index.ts";
import { innerBasis } from "../ir/index-ops.ts";
import { parallelFields } from "../ir/parallel.ts";

/** Drops each result that another beats by a constant. `sign` is 1 for a maximum and -1 for a minimum. */
function undominated(results: readonly AffineExpr[], sign: bigint): AffineExpr[] {
  return results.filter((result, i) =>
    results.every((other, j) => {
      const lead = i === j ? undefined : affine.constantDifference(other, result);
      return lead === undefined || lead * sign < 0n || (lead === 0n && i < j);
    }),
  );
}

/** The results of a bound, with those of an `affine.min` inside a minimum, or an `affine.max` inside a maximum. */
function mergedResults(inputs: affine.Inputs, bound: affine.ValueMap, kind: typeof affine.Min): AffineExpr[] {
  return inputs.results(bound).flatMap((result) => {
    const inner = result instanceof AffineVariable ? kind.producing(inputs.valueOf(result)) : undefined;
    return inner?.operands.every((value) => affine.isValidDim(value)) ? inputs.results(inner) : result;
  });
}

/** The canonical form of the maximum or the minimum of a map's results. */
export function canonicalBound(bound: affine.ValueMap, kind: "min" | "max"): affine.ValueMap {
  const inputs = new affine.Inputs();
  const results = mergedResults(inputs, bound, kind === "min" ? affine.Min : affine.Max);
  return inputs.map(undominated(results, kind === "min" ? -1n : 1n));
}

function canonicalRange({ from, to, step }: affine.LoopRange): affine.LoopRange {
  return { from: canonicalBound(from, "max"), to: canonicalBound(to, "min"), step };
}

/** Calls `update` with a map's canonical form, if that is another. */
function ifChanged(old: affine.ValueMap, next: affine.ValueMap, update: (next: affine.ValueMap) => void): boolean {
  if (affine.sameValueMap(old, next)) return false;
  update(next);
  return true;
}

function recompose(map: AffineMap, operands: readonly Value[], update: (next: affine.ValueMap) => void): boolean {
  return ifChanged({ map, operands }, affine.composed({ map, operands }), update);
}

function sameList<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** A loop that never runs gives its inits. One with an empty body gives the values that it yields from outside. */
function loopResults(loop: affine.ForOp): readonly Value[] | undefined {
  const trips = affine.constantTripCount(loop);
  if (trips === 0) return loop.inits;
  if (loop.results.length === 0 || !affine.isEmptyBody(loop.region.entry)) return undefined;
  const carried = affine.carriedValues(loop);
  const results = affine.yieldedBy(loop.region.entry).flatMap((value, i) => {
    if (value === carried[i]) return loop.inits[i];
    return trips !== undefined && !loop.operation.defines(value) ? value : [];
  });
  return results.length === carried.length ? results : undefined;
}

/** A condition without the constraints that are constant, or its truth if those decide it. */
function decide({ set, operands }: affine.ValueSet): affine.ValueSet | boolean {
  const open = set.constraints.filter(({ expr }) => expr.kind !== "constant");
  const fails = set.constraints.some(
    ({ expr, isEquality }) => expr.kind === "constant" && (isEquality ? expr.value !== 0n : expr.value < 0n),
  );
  return !fails && (open.length === 0 || { set: IntegerSet.get(set.dimCount, set.symbolCount, open), operands });
}

/** Moves the branch that an `affine.if` takes before it, and returns what that yields. */
export function inlineBranch({ operation, thenRegion, elseRegion }: affine.IfOp, holds: boolean): Value[] {
  const region = holds ? thenRegion : elseRegion;
  return region.isEmpty ? [] : region.entry.inlineBefore(operation);
}

const simplifyIf = pattern(affine.If, (view) => {
  const { operation, elseRegion } = view;
  const condition = decide(affine.conditionOf(view));
  if (typeof condition === "boolean") return inlineBranch(view, condition);
  if (view.results.length === 0 && !elseRegion.isEmpty && affine.isEmptyBody(elseRegion.entry)) {
    elseRegion.entry.erase();
    return true;
  }
  if (condition.set === view.condition) return false;
  affine.If.update(operation, { condition: condition.set });
  return true;
});

function staticBasisPattern(kind: typeof affine.DelinearizeIndex | typeof affine.LinearizeIndex): Pattern {
  return {
    root: kind,
    apply(op) {
      const view = kind.view(op);
      const sizes = joinMixed(view.dynamic_basis, view.static_basis).map((size) => {
        const constant = constantIndex(size);
        return constant !== undefined && constant > 0 ? constant : size;
      });
      const [dynamic_basis, static_basis] = splitMixed(sizes);
      if (dynamic_basis.length === view.dynamic_basis.length) return false;
      kind.update(op, { dynamic_basis, static_basis });
      return true;
    },
  };
}

const indexPatterns: readonly Pattern[] = [
  staticBasisPattern(affine.DelinearizeIndex),
  staticBasisPattern(affine.LinearizeIndex),
  pattern(affine.DelinearizeIndex, (view) => {
    const joined = affine.LinearizeIndex.producing(view.linear_index);
    const rank = view.multi_index.length;
    const cancels = joined?.disjoint && joined.multi_index.length === rank;
    return cancels && sameList(innerBasis(joined, rank), innerBasis(view, rank)) && joined.multi_index;
  }),
  pattern(affine.LinearizeIndex, (view) => {
    const split = affine.DelinearizeIndex.producing(view.multi_index[0]);
    const rank = view.multi_index.length;
    const cancels = split && sameList(split.multi_index, view.multi_index);
    return cancels && sameList(innerBasis(split, rank), innerBasis(view, rank)) && split.linear_index;
  }),
];

function extremumPattern(kind: "min" | "max"): Pattern {
  const definition = kind === "min" ? affine.Min : affine.Max;
  return pattern(definition, (view) =>
    ifChanged(view, canonicalBound(view, kind), (next) => definition.update(view.operation, next)),
  );
}

/** These change an op in place, and never erase it. */
const recomposing: readonly Pattern[] = [
  pattern(affine.Apply, ({ operation, map, mapOperands }) =>
    recompose(map, mapOperands, (next) =>
      affine.Apply.update(operation, { map: next.map, mapOperands: next.operands }),
    ),
  ),
  extremumPattern("min"),
  extremumPattern("max"),
  ...[affine.Load, affine.Store, affine.VectorLoad, affine.VectorStore, affine.Prefetch].map(
    (kind): Pattern => ({
      root: kind,
      apply(op) {
        const { map, indices } = kind.view(op);
        return recompose(map, indices, (next) => op.definition.update(op, { map: next.map, indices: next.operands }));
      },
    }),
  ),
  pattern(affine.For, (loop) => {
    const old = affine.rangeOf(loop);
    const range = canonicalRange(old);
    if (affine.sameValueMap(range.from, old.from) && affine.sameValueMap(range.to, old.to)) return false;
    affine.For.update(loop.operation, rangeFields(range));
    return true;
  }),
  pattern(affine.Parallel, (loop) => {
    const fields = parallelFields(affine.rangesOf(loop).map(canonicalRange));
    const sameMaps = fields.lowerBoundsMap === loop.lowerBoundsMap && fields.upperBoundsMap === loop.upperBoundsMap;
    if (sameMaps && sameList(fields.mapOperands, loop.mapOperands)) return false;
    affine.Parallel.update(loop.operation, fields);
    return true;
  }),
  pattern(affine.If, (view) => {
    const { set, operands } = affine.composedSet(affine.conditionOf(view));
    if (set === view.condition && sameList(operands, view.operands)) return false;
    affine.If.update(view.operation, { condition: set, operands });
    return true;
  }),
];

/** Composes a value into the maps of the affine ops that use it, and erases its `affine.apply` if that was all. */
export function composeIntoUsers(value: Value): void {
  for (const user of value.users) recomposing.find(({ root }) => root === user.definition)?.apply(user);
  if (!value.isUsed) affine.Apply.producing(value)?.operation.erase();
}

/** Composes and simplifies the maps of all affine ops. */
export const mapPatterns: readonly Pattern[] = [
  ...recomposing,
  simplifyIf,
  ...[affine.Min, affine.Max].map((kind) =>
    pattern(kind, (view, b) => view.map.results.length === 1 && affine.apply(b, view)),
  ),
];

export const canonicalizations: readonly Pattern[] = [
  ...mapPatterns,
  pattern(affine.For, loopResults),
  ...indexPatterns,
];
