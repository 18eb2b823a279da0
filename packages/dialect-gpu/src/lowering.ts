// What a target needs to lower kernels, and the host code around them.
export { copyKernel } from "./lowering/copy-kernel.ts";
export { lowerHostOps, withoutToken } from "./lowering/host-ops.ts";
export {
  type Combine,
  combineByBody,
  combineByName,
  locateInvocation,
  type Position,
} from "./transforms/lane-reduction.ts";
export { lowerReductions, type ReductionOptions } from "./transforms/lower-all-reduce.ts";
export { outlineKernels } from "./transforms/outlining.ts";
export { sinkIntoLaunch } from "./transforms/sink-index-computations.ts";
