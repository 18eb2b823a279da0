export { ExecuteRegion, If, IndexSwitch } from "./branches.ts";
export {
  executeCopy,
  type ForOptions,
  forall,
  forLoop,
  type GridOptions,
  ifThen,
  loopNest,
  parallelLoop,
  type Reduction,
  whileLoop,
  type Yielded,
} from "./builders.ts";
export { Forall, forallGrid, type Grid, InParallel, ParallelCombining } from "./forall.ts";
export { Condition, constantTripCount, For, While } from "./loops.ts";
export { Parallel, Reduce, ReduceReturn } from "./parallel.ts";
export { Yield } from "./yield.ts";
