import { std } from "@terrace-ir/dialect-std";
import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import { attachments } from "./ir/attachments.ts";
import * as ops from "./ir/index.ts";
import { expandIndexOps, lowerAffine, lowerAffineStep } from "./lowering/lower-affine.ts";
import { canonicalizations } from "./transforms/canonicalize.ts";
import * as loopPasses from "./transforms/passes.ts";
import { schedule, scheduleStep } from "./transforms/schedule/pass.ts";
import { inlineIntoLoops } from "./transforms/schedule/prepare.ts";

/** The affine ops, with their lowering and the loop passes. */
export const dialect: Dialect = defineDialect({
  name: "affine",
  summary: "Loops, conditions and memory accesses whose bounds and subscripts are affine maps.",
  requires: std,
  ops: [
    ops.Apply,
    ops.DelinearizeIndex,
    ops.DmaStart,
    ops.DmaWait,
    ops.For,
    ops.If,
    ops.LinearizeIndex,
    ops.Load,
    ops.Max,
    ops.Min,
    ops.Parallel,
    ops.Prefetch,
    ops.Store,
    ops.VectorLoad,
    ops.VectorStore,
    ops.Yield,
  ],
  attachments,
  canonicalizations,
  passes: [lowerAffine, expandIndexOps, inlineIntoLoops, schedule, ...Object.values(loopPasses)],
  steps: [scheduleStep, lowerAffineStep],
});
