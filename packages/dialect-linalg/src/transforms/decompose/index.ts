import { applyPatterns, definePass, type Pattern } from "@terrace-ir/ir-core";
import { touchesEncoded } from "../../ir/tensor/constraints.ts";
import { relayoutDecompositions } from "./relayout.ts";
import { decomposeSoftmax } from "./softmax.ts";
import { tensorDecompositions } from "./tensor-ops.ts";
import { winogradDecompositions } from "./winograd.ts";

/** Takes every op that computes elements to structured ops, so that fusion, bufferization and lowering know few ops. */
export const decompositions: readonly Pattern[] = [
  ...tensorDecompositions,
  ...relayoutDecompositions,
  ...winogradDecompositions,
  decomposeSoftmax,
];

/** The same patterns, but for ops on tensors with an encoding, which belong to the encoding's dialect. */
export function onPlainTensors(patterns: readonly Pattern[]): Pattern[] {
  return patterns.map(({ root, apply }) => ({ root, apply: (op) => !touchesEncoded(op) && apply(op) }));
}

export const decomposeTensorOps = definePass({
  name: "decompose-tensor-ops",
  summary: "Rewrites pad, concat, generate, gather, pack, softmax and their kin as structured ops and slices.",
  run(op) {
    applyPatterns(op, onPlainTensors(decompositions), { fold: false });
  },
});
