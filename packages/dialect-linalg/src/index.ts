export {
  type Einsum,
  type EinsumElement,
  type EinsumOperand,
  type EinsumOptions,
  type EinsumProgram,
  einsum,
} from "./einsum/einsum.ts";
export { type EinsumNotation, parseEinsum } from "./einsum/notation.ts";
export { linalg } from "./extension.ts";
export { convertBufferizationToMemref } from "./lowering/bufferization-ops.ts";
export { convertLinalgToAffineLoops, convertLinalgToLoops, convertLinalgToParallelLoops } from "./lowering/loops.ts";
export { oneShotBufferize } from "./transforms/bufferize/one-shot.ts";
export { bufferDeallocation } from "./transforms/deallocate/deallocate.ts";
export { decomposeTensorOps } from "./transforms/decompose/index.ts";
export { eliminateEmptyTensors } from "./transforms/eliminate-empty.ts";
export { fuseElementwiseOps, fuseProducer } from "./transforms/fuse-elementwise.ts";
export { convertElementwiseToLinalg, generalizeNamedOps } from "./transforms/to-generic.ts";
