import { convertElementwiseToLinalg } from "@terrace-ir/dialect-linalg";
import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import { applyPatterns, collect, definePass, type Operation, option, runPipeline } from "@terrace-ir/ir-core";
import { fusions } from "../transforms/fuse.ts";
import { PARALLELIZATIONS } from "./kernel/emit-kernel.ts";
import { jamReductions } from "./kernel/jam.ts";
import { prefetchRows } from "./kernel/prefetch.ts";
import { tileInRegisters } from "./kernel/register-tiles.ts";
import { isSparseKernel, sparsify } from "./sparsify.ts";
import { usesSparseTensors } from "./uses-sparse.ts";

export const sparsification = definePass({
  name: "sparsification",
  summary: "Turns linalg ops on sparse tensors into loops over the stored entries.",
  options: {
    parallelizationStrategy: option.choice("Which loops become scf.parallel, where that is safe.", PARALLELIZATIONS),
    sparseEmitStrategy: option.choice("Whether loops are written with scf, or with iterate and coiterate.", [
      "functional",
      "sparse-iterator",
    ]),
    threads: option.integer("Shares the outermost loop among this many threads, by stored entries.", 1, 1),
    vectorBits: option.integer("The width of the vectors that hold tiles of a dense output, or 0 for none.", 0),
    prefetch: option.flag("Fetches the scattered rows of a dense operand in batches."),
    jam: option.flag("Runs the dense float reductions of several entries side by side."),
  },
  run(root, { vectorBits, prefetch, jam, ...options }) {
    if (!usesSparseTensors(root)) return;
    runPipeline(root, [convertElementwiseToLinalg]);
    applyPatterns(root, fusions, { fold: false });
    const denseLoops = new Map<Operation, boolean>();
    for (const { operation } of collect(root, linalg.Structured).filter(isSparseKernel).reverse())
      sparsify(operation, { ...options, onDenseLoop: (loop, isIndependent) => denseLoops.set(loop, isIndependent) });
    applyPatterns(root, []);
    for (const [loop, isIndependent] of denseLoops) {
      if (!root.contains(loop)) continue;
      if (prefetch) prefetchRows(loop);
      if (jam) jamReductions(loop);
      if (isIndependent && vectorBits >= 128) tileInRegisters(loop, 2 ** Math.floor(Math.log2(vectorBits)));
    }
  },
});
