import { constantValues } from "../dataflow/constants.ts";
import type { ForwardAnalysis } from "../dataflow/forward.ts";
import { integerRanges } from "../dataflow/ranges.ts";
import { ConstantLike } from "../define/traits.ts";
import { isDead } from "../interfaces/effects.ts";
import { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import type { Value } from "../ir/value.ts";
import { walk } from "../ir/walk.ts";
import { definePass } from "../passes/pass.ts";

function replaceConstants(root: Operation, analysis: ForwardAnalysis<unknown>): void {
  const replace = (b: Builder, value: Value): void => {
    const known = value.isUsed && analysis.constantOf(value);
    const constant =
      known && root.context.materializeConstant(b, known, value.type, value.definingOp?.definition.dialect);
    if (constant) value.replaceAllUsesWith(constant);
  };
  const ops: Operation[] = [];
  walk(root, (op) => ops.push(op));
  for (const op of ops) {
    const b = Builder.before(op);
    for (const block of op.regions.flatMap((region) => region.blocks)) {
      for (const argument of block.arguments) replace(b.atStart(block), argument);
    }
    if (op !== root && !op.hasTrait(ConstantLike)) for (const result of op.results) replace(b, result);
  }
  for (const op of ops.toReversed()) if (op !== root && op.regions.length === 0 && isDead(op)) op.erase();
}

export const sccp = definePass({
  name: "sccp",
  summary: "Replaces the values that are constant on every path that can run, across branches, loops and calls.",
  run: (op, _, analyses) => replaceConstants(op, analyses.get(constantValues, op)),
});

export const intRangeOptimizations = definePass({
  name: "int-range-optimizations",
  summary: "Replaces the integers, such as comparisons, that the ranges of their operands decide.",
  run: (op, _, analyses) => replaceConstants(op, analyses.get(integerRanges, op)),
});
