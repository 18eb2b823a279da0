import { ShapedDim } from "@terrace-ir/dialect-affine/affine";
import { crossings } from "@terrace-ir/dialect-std/abi";
import {
  constantIndex,
  DialectAttribute,
  DYNAMIC,
  defineExtension,
  type Extension,
  TensorType,
} from "@terrace-ir/ir-core";
import * as bufferization from "./bufferization.ts";
import * as linalgDialect from "./linalg.ts";
import { clonePatterns, convertBufferizationToMemref, deallocPatterns } from "./lowering/bufferization-ops.ts";
import {
  affineLoopPatterns,
  convertLinalgToAffineLoops,
  convertLinalgToLoops,
  convertLinalgToParallelLoops,
} from "./lowering/loops.ts";
import { steps } from "./steps.ts";
import * as tensor from "./tensor.ts";
import { borderModels } from "./transforms/bufferize/border-models.ts";
import { structuredModels } from "./transforms/bufferize/linalg-models.ts";
import { oneShotBufferize, protectPublicArguments } from "./transforms/bufferize/one-shot.ts";
import { stdModels } from "./transforms/bufferize/std-models.ts";
import { tensorModels } from "./transforms/bufferize/tensor-models.ts";
import { canonicalizations } from "./transforms/canonicalize.ts";
import { bufferDeallocation } from "./transforms/deallocate/deallocate.ts";
import { decomposeTensorOps } from "./transforms/decompose/index.ts";
import { eliminateEmptyTensors } from "./transforms/eliminate-empty.ts";
import { fuseElementwiseOps } from "./transforms/fuse-elementwise.ts";
import { outlineVaryingNests } from "./transforms/outline-nests.ts";
import { convertElementwiseToLinalg, generalizeNamedOps } from "./transforms/to-generic.ts";

const tensorSizesAsSymbols = ShapedDim.attach(tensor.Dim, ({ source, index }) => {
  const size = source.is(TensorType) ? source.type.shape[constantIndex(index) ?? -1] : undefined;
  return { source, size: size === DYNAMIC ? undefined : size };
});

/** A dense tensor is a shaped typed array in JavaScript. Public functions never write their tensor arguments. */
const denseCrossing = crossings.of((type) =>
  type instanceof TensorType && !(type.encoding instanceof DialectAttribute)
    ? { parts: [bufferization.bufferType(type)], readOnly: true }
    : undefined,
);

/** The tensor, linalg and bufferization dialects, and the steps that take them to affine loops on buffers. */
export const linalg: Extension = defineExtension({
  requires: [tensor.dialect, bufferization.dialect, linalgDialect.dialect],
  passes: [
    convertElementwiseToLinalg,
    generalizeNamedOps,
    decomposeTensorOps,
    fuseElementwiseOps,
    eliminateEmptyTensors,
    protectPublicArguments,
    oneShotBufferize,
    bufferDeallocation,
    convertBufferizationToMemref,
    outlineVaryingNests,
    convertLinalgToLoops,
    convertLinalgToAffineLoops,
    convertLinalgToParallelLoops,
  ],
  canonicalizations,
  steps,
  lowering: { buffers: clonePatterns, loops: [...affineLoopPatterns, ...deallocPatterns] },
  attachments: [
    tensorSizesAsSymbols,
    ...tensorModels,
    ...borderModels,
    ...stdModels,
    ...structuredModels(linalgDialect.dialect.ops ?? []),
  ],
  provides: [denseCrossing],
});
