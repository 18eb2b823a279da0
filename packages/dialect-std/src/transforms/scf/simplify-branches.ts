import {
  Block,
  type Builder,
  constantIndex,
  i1,
  isScalar,
  type Operation,
  type OpView,
  type Pattern,
  pattern,
  type Region,
  type Use,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { keepOperands, keepResults } from "./results.ts";

type If = OpView<typeof scf.If>;

/** A condition with more uses is not looked for inside each of its branches, which would take quadratic time. */
const MAX_CONDITION_USES = 32;

function inline(region: Region, op: Operation): readonly Value[] {
  return region.isEmpty ? [] : region.entry.inlineBefore(op);
}

function doesNothing(region: Region): boolean {
  return region.isEmpty || region.entry.first === region.entry.last;
}

function dropUnusedResults({ operation: op }: { readonly operation: Operation }): boolean {
  const keep = op.results.map((result) => result.isUsed);
  if (!keep.includes(false)) return false;
  for (const { last } of op.regions.flatMap((region) => region.blocks))
    if (last && scf.Yield.is(last)) keepOperands(last, keep);
  return keepResults(op, keep);
}

/** A result that only chooses between values from outside is a select. */
function selectResults({ operation, condition, results, thenRegion, elseRegion }: If, b: Builder): boolean {
  let changed = false;
  for (const result of results) {
    const [x, y] = [thenRegion, elseRegion].map((region) => region.entry.terminator.operand(result.index));
    const isSelectable = x === y || isScalar(x.type) || x.type instanceof VectorType;
    if (!result.isUsed || !isSelectable || operation.defines(x) || operation.defines(y)) continue;
    result.replaceAllUsesWith(arith.select(b, condition, x, y));
    changed = true;
  }
  return changed;
}

function propagateCondition({ condition, thenRegion, elseRegion }: If, b: Builder): boolean {
  const uses: Use[] = [];
  for (let use = condition.firstUse; use; use = use.next) if (uses.push(use) > MAX_CONDITION_USES) return false;
  const inside = uses.filter(({ owner }) => thenRegion.contains(owner) || elseRegion.contains(owner));
  for (const use of inside) use.set(arith.constant(b, i1, Number(thenRegion.contains(use.owner))));
  return inside.length > 0;
}

function swapNegated({ operation, condition, thenRegion, elseRegion }: If, b: Builder) {
  const negation = arith.XOrI.producing(condition);
  if (!negation || !arith.constantInteger(negation.rhs) || elseRegion.isEmpty) return false;
  return b.recreate(operation, { operands: [negation.lhs], regions: [elseRegion.take(), thenRegion.take()] }).results;
}

/** `if a { if b { ... } }` is `if a and b { ... }`. */
function mergeNested({ operation, condition, thenRegion, elseRegion }: If, b: Builder): boolean {
  const inner = scf.If.match(thenRegion.entry.first);
  if (!inner || !elseRegion.isEmpty || !inner.elseRegion.isEmpty || inner.operation.next !== thenRegion.entry.last)
    return false;
  scf.If.update(operation, { condition: arith.andi(b, condition, inner.condition) });
  inner.operation.replaceWith(inline(inner.thenRegion, inner.operation));
  return true;
}

/** Moves the branches of an `scf.if` without results to the end of those of the one before it, on the same condition. */
function mergeAdjacent({ operation, condition, results }: If, b: Builder) {
  const earlier = scf.If.match(operation.previous);
  if (earlier?.condition !== condition || results.length + earlier.results.length > 0) return false;
  for (const [i, region] of operation.regions.entries()) {
    if (region.isEmpty) continue;
    const target = earlier.operation.regions[i];
    if (target.isEmpty) b.atEnd(target.append(new Block())).create(scf.Yield, {});
    region.entry.inlineBefore(target.entry.terminator);
  }
  return [];
}

export const branchPatterns: readonly Pattern[] = [
  pattern(scf.If, ({ operation, condition, thenRegion, elseRegion }) => {
    const known = arith.constantInteger(condition);
    return known !== undefined && inline(known ? thenRegion : elseRegion, operation);
  }),
  pattern(scf.If, dropUnusedResults),
  pattern(scf.If, selectResults),
  pattern(scf.If, ({ results, elseRegion }) => {
    if (results.length > 0 || elseRegion.isEmpty || !doesNothing(elseRegion)) return false;
    elseRegion.entry.erase();
    return true;
  }),
  pattern(scf.If, propagateCondition),
  pattern(scf.If, swapNegated),
  pattern(scf.If, mergeNested),
  pattern(scf.If, mergeAdjacent),
  pattern(scf.IndexSwitch, ({ operation, arg, cases, caseRegions, defaultRegion }) => {
    const known = constantIndex(arg);
    return (
      (known !== undefined || cases.length === 0) &&
      inline(caseRegions[cases.indexOf(known ?? 0)] ?? defaultRegion, operation)
    );
  }),
  pattern(scf.IndexSwitch, dropUnusedResults),
  pattern(
    scf.ExecuteRegion,
    ({ operation, region, no_inline }) =>
      !no_inline && region.blocks.length === 1 && scf.Yield.is(region.entry.last) && inline(region, operation),
  ),
  pattern(scf.ExecuteRegion, dropUnusedResults),
];
