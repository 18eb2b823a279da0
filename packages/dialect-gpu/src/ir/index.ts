export { AddressSpace, addressSpaceOf, DIMENSIONS, Dimension, LoopDimMap, type Processor } from "./attributes.ts";
export type { Attributions } from "./attributions.ts";
export { Binary } from "./binaries.ts";
export { blockSizes, type LaunchOptions, launch, linearId, perAxis, product, workgroupBufferType } from "./builders.ts";
export {
  AllReduce,
  Barrier,
  Reduction,
  Rotate,
  reductionKind,
  reductionNamed,
  Shuffle,
  ShuffleMode,
  SubgroupBroadcast,
  SubgroupReduce,
  verifyCluster,
  Yield,
} from "./collectives.ts";
export { CONTAINER, Func, isKernel, KERNEL, Module, Return } from "./functions.ts";
export * from "./ids.ts";
export * from "./kernel.ts";
export { Launch, type LaunchIds, type LaunchSizes, launchSizes, Terminator } from "./launch.ts";
export { LaunchFunc } from "./launch-func.ts";
export * from "./memory.ts";
export { AsyncToken } from "./types.ts";
