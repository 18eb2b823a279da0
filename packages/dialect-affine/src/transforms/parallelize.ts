import { arith } from "@terrace-ir/dialect-std";
import { Builder, collect, type Operation, option, typesOf } from "@terrace-ir/ir-core";
import { reductionsOf } from "../analysis/reductions.ts";
import * as affine from "../ir/index.ts";
import { parallelFields } from "../ir/parallel.ts";
import { defineLoopPass } from "./loop-pass.ts";

/** Replaces a loop with an `affine.parallel`. `Legality.parallel` tells whether that keeps the results. */
export function toParallel(loop: affine.ForOp): affine.ParallelOp {
  const { operation, inits } = loop;
  const reductions = reductionsOf(loop).filter((reduction) => reduction !== undefined);
  if (reductions.length < inits.length) throw operation.error("carries a value that is not a reduction");
  const body = loop.region.entry;
  body.terminator.setOperands(reductions.map(({ contribution }) => contribution));
  for (const { combiner } of reductions) combiner.erase();
  body.eraseArguments(({ index }) => index > 0);
  const b = Builder.before(operation);
  const parallel = b.create(affine.Parallel, {
    ...parallelFields([affine.rangeOf(loop)]),
    reductions: reductions.map(({ kind }) => kind),
    results: typesOf(inits),
    region: loop.region.take(),
    attributes: operation.discardableAttributes,
  });
  operation.replaceWith(
    reductions.map(({ kind }, i) => {
      const fields = { lhs: inits[i], rhs: parallel.results[i] };
      return b.insert(arith.combiningOp(kind).build(b.context, b.location, fields)).results[0];
    }),
  );
  return parallel;
}

function parallelDepth(op: Operation): number {
  let depth = 0;
  for (let parent = op.parentOp; parent; parent = parent.parentOp) if (affine.Parallel.is(parent)) depth++;
  return depth;
}

export const parallelize = defineLoopPass({
  name: "affine-parallelize",
  summary: "Turns the loops whose iterations are independent into affine.parallel.",
  options: {
    maxNested: option.integer("The most parallel loops that may enclose one another.", undefined),
    parallelReductions: option.flag("Also takes loops that carry reductions, even where that reorders floats."),
  },
  reordersFloats: ({ parallelReductions }) => parallelReductions,
  run(root, { maxNested = Infinity, parallelReductions }, legality) {
    for (const loop of collect(root, affine.For)) {
      if (parallelDepth(loop.operation) >= maxNested) continue;
      if (!legality.parallel(loop, { reductions: parallelReductions })) toParallel(loop);
    }
  },
});
