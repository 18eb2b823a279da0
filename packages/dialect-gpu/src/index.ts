import { affine } from "@terrace-ir/dialect-affine";
import { hostFunctions } from "@terrace-ir/dialect-std/abi";
import { defineExtension, type Extension } from "@terrace-ir/ir-core";
import { dialect } from "./ir/dialect.ts";
import { cpuStep, gpuToCpu } from "./lowering/cpu/index.ts";
import { noteAccess, noteBarrier, printFormatted } from "./runtime/functions.ts";
import { canonicalizations } from "./transforms/canonicalize.ts";
import { lowerAllReduce } from "./transforms/lower-all-reduce.ts";
import { convertAffineFor, convertParallelLoops, mapParallelLoops } from "./transforms/mapping/by-hand.ts";
import { mapLoops } from "./transforms/mapping/map-loops.ts";
import { kernelOutlining } from "./transforms/outlining.ts";
import { sinkIndexComputations } from "./transforms/sink-index-computations.ts";

export { Uniformity } from "./analysis/uniformity.ts";
export {
  convertAffineFor,
  convertParallelLoops,
  gpuToCpu,
  kernelOutlining,
  lowerAllReduce,
  mapLoops,
  mapParallelLoops,
  sinkIndexComputations,
};

/** The gpu dialect, with its passes and the lowering that runs kernels on the CPU. */
export const gpu: Extension = defineExtension({
  requires: [affine, dialect],
  passes: [
    kernelOutlining,
    sinkIndexComputations,
    lowerAllReduce,
    mapLoops,
    mapParallelLoops,
    convertParallelLoops,
    convertAffineFor,
    gpuToCpu,
  ],
  canonicalizations,
  steps: [cpuStep],
  provides: [hostFunctions.of(printFormatted, noteAccess, noteBarrier)],
});
