import { arith } from "@terrace-ir/dialect-std";
import { Builder, collect, definePass, inlineCalls, isScalar, type Operation } from "@terrace-ir/ir-core";
import { countedLoop } from "./lift/scopes.ts";

/** The most ops that a function may have for its calls in loops to be replaced by its body. */
const MAX_INLINED_OPS = 40;

export const inlineIntoLoops = definePass({
  name: "inline-into-loops",
  summary: "Inlines the small functions of numbers that loops call, so that those loops can be vectorized.",
  run(root) {
    inlineCalls(root, {
      wants: (call, { size }) =>
        size <= MAX_INLINED_OPS &&
        call.results.length > 0 &&
        [...call.operands, ...call.results].every(({ type }) => isScalar(type)) &&
        !!call.closest((op) => !!countedLoop(op)),
    });
  },
});

// biome-ignore format: a row for each signedness
const CHOSEN: Partial<Record<arith.IntegerPredicate, arith.ReductionKind>> = {
  sgt: "maxs", sge: "maxs", slt: "mins", sle: "mins",
  ugt: "maxu", uge: "maxu", ult: "minu", ule: "minu",
};

/** Writes `a > b ? a : b` on integers as a maximum, and so on, which shows that a loop of them is a reduction. */
export function nameExtremes(root: Operation): void {
  for (const { operation, condition, true_value: first, false_value: second } of collect(root, arith.Select)) {
    const compare = arith.CmpI.producing(condition);
    if (!compare) continue;
    const { lhs, rhs, predicate } = compare;
    const isSwapped = lhs === second && rhs === first;
    const kind = CHOSEN[isSwapped ? arith.swapPredicate(predicate) : predicate];
    if (!kind || !(isSwapped || (lhs === first && rhs === second))) continue;
    operation.replaceWith([arith.combine(Builder.before(operation), kind, first, second)]);
  }
}
