import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as cf from "./cf.ts";
import * as func from "./func.ts";
import * as memref from "./ir/memref/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import * as llvm from "./llvm.ts";
import { generalizeAtomics } from "./lowering/memref/access.ts";
import { lowerMemRef, lowerMemRefStep } from "./lowering/memref/lower-memref.ts";
import { lowerParallel, lowerParallelStep } from "./lowering/scf/lower-parallel.ts";
import { outlineParallel, outlineParallelStep } from "./lowering/scf/outline-parallel.ts";
import * as scf from "./scf.ts";
import { canonicalizations } from "./transforms/memref/canonicalize.ts";
import { expandStridedMetadata } from "./transforms/memref/expand-strided-metadata.ts";
import { speed } from "./transforms/speed/index.ts";

export * from "./ir/memref/index.ts";
export { refineShape, StridedViews } from "./ir/memref/strided-views.ts";
export { expandStridedMetadata, lowerMemRef, lowerParallel };

export const dialect: Dialect = defineDialect({
  name: "memref",
  summary: "Buffers, and views of them.",
  requires: [arith.dialect, cf.dialect, scf.dialect, func.dialect, llvm.dialect, speed],
  ops: opsOf(memref),
  canonicalizations,
  passes: [expandStridedMetadata, lowerMemRef, lowerParallel, outlineParallel],
  lowering: { std: [generalizeAtomics] },
  steps: [lowerParallelStep, lowerMemRefStep, outlineParallelStep],
});
