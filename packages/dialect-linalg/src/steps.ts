import { canonicalize, definePass, type Operation, type Pipeline, runPipeline, type Step } from "@terrace-ir/ir-core";
import { hasTensors, oneShotBufferize, protectPublicArguments } from "./transforms/bufferize/one-shot.ts";
import { bufferDeallocation } from "./transforms/deallocate/deallocate.ts";
import { decomposeTensorOps } from "./transforms/decompose/index.ts";
import { eliminateEmptyTensors } from "./transforms/eliminate-empty.ts";
import { fuseElementwiseOps } from "./transforms/fuse-elementwise.ts";
import { outlineVaryingNests } from "./transforms/outline-nests.ts";
import { convertElementwiseToLinalg } from "./transforms/to-generic.ts";

/** Passes that a program without tensors does not pay for. */
function onTensors(name: string, pipeline: Pipeline): Pipeline {
  const run = (op: Operation): void => (hasTensors(op) ? runPipeline(op, pipeline) : undefined);
  return [definePass({ name, summary: "", run })];
}

export const steps: readonly Step[] = [
  {
    name: "elementwise-to-linalg",
    stage: "tensors",
    passes: () => [convertElementwiseToLinalg],
  },
  {
    name: "fuse-elementwise",
    stage: "tensors",
    // Sparse kernels are made of the ops as they were written.
    after: ["elementwise-to-linalg", "sparsify", "sparse-codegen"],
    passes: ({ optimize }) =>
      optimize === 0
        ? []
        : onTensors("fuse-elementwise", [
            canonicalize,
            decomposeTensorOps,
            fuseElementwiseOps.with({ recompute: false }),
            eliminateEmptyTensors,
          ]),
  },
  {
    name: "bufferize",
    stage: "buffers",
    // Canonicalization takes the buffers that never change out of what loops carry.
    passes: () =>
      onTensors("bufferize", [
        convertElementwiseToLinalg,
        protectPublicArguments,
        oneShotBufferize.with({
          bufferizeFunctionBoundaries: true,
          functionBoundaryTypeConversion: "identity-layout-map",
        }),
        canonicalize,
      ]),
  },
  { name: "deallocate", stage: "buffers", after: ["bufferize"], passes: () => [bufferDeallocation] },
  {
    name: "outline-varying-nests",
    stage: "loops",
    before: ["lower-loops"],
    passes: ({ optimize }) => (optimize >= 2 ? [outlineVaryingNests] : []),
  },
];
