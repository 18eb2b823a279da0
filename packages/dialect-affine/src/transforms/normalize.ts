import { type AffineExpr, Builder, collect, definePass, option, type Value } from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";
import { parallelFields } from "../ir/parallel.ts";
import { substitute } from "./ranges.ts";
import { promoteSingleIteration } from "./unroll.ts";

/** The range that counts the iterations of another from 0, and what the old variable is in terms of the new. */
interface Normalized {
  readonly range: affine.LoopRange;
  readonly old: affine.ValueMap;
}

/** A maximum can be an operand of affine maps only if it is a symbol. */
function normalized(b: Builder, { from, to, step }: affine.LoopRange, variable: Value): Normalized | undefined {
  const start = affine.composed(from);
  if (start.map.constantValue === 0n && step === 1) return undefined;
  if (start.map.results.length > 1 && start.map.dimCount > 0) return undefined;
  const inputs = new affine.Inputs();
  const [first] = inputs.results(start.map.results.length > 1 ? affine.max(b, start) : start);
  const trips = (end: AffineExpr): AffineExpr => end.sub(first).ceilDiv(step);
  return {
    range: { from: affine.composed(0), to: inputs.map(inputs.results(to).map(trips)), step: 1 },
    old: inputs.map([inputs.of(variable).mul(step).add(first)]),
  };
}

/** Makes a loop count from 0 in steps of 1, unless it starts at a maximum that varies with outer loops. */
export function normalize(loop: affine.ForOp): void {
  const variable = affine.inductionVariable(loop);
  const result = normalized(Builder.before(loop.operation), affine.rangeOf(loop), variable);
  if (!result) return;
  affine.setBounds(loop, result.range);
  substitute(variable, result.old);
}

function normalizeParallel(loop: affine.ParallelOp): void {
  const variables = loop.region.entry.arguments;
  const ranges = affine.rangesOf(loop);
  const results = ranges.map((range, i) => normalized(Builder.before(loop.operation), range, variables[i]));
  if (results.every((result) => !result)) return;
  affine.Parallel.update(loop.operation, parallelFields(ranges.map((range, i) => results[i]?.range ?? range)));
  for (const [i, result] of results.entries()) if (result) substitute(variables[i], result.old);
}

export const loopNormalize = definePass({
  name: "affine-loop-normalize",
  summary: "Makes affine loops count from 0 in steps of 1.",
  options: { promoteSingleIter: option.flag("Replaces a loop that runs once with its body.") },
  run(root, { promoteSingleIter }) {
    for (const loop of collect(root, affine.Parallel)) normalizeParallel(loop);
    for (const loop of collect(root, affine.For).reverse()) {
      normalize(loop);
      if (promoteSingleIter) promoteSingleIteration(loop);
    }
  },
});
