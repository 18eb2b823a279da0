export {
  apply,
  createFor,
  type ForOptions,
  forLoop,
  ifThen,
  load,
  loopNest,
  max,
  min,
  type ParallelResult,
  parallel,
  type Subscripts,
  store,
  vectorLoad,
  vectorStore,
  type Yielded,
} from "./builders.ts";
export { type DmaOperands, DmaStart, DmaWait, dmaOperands, type Place } from "./dma.ts";
export {
  carriedValues,
  carry,
  constantLength,
  constantTripCount,
  For,
  type ForOp,
  inductionVariable,
  type LoopRange,
  lowerBound,
  type Range,
  rangeOf,
  setBounds,
  upperBound,
} from "./for.ts";
export { conditionOf, If, type IfOp } from "./if.ts";
export { Apply, DelinearizeIndex, LinearizeIndex, Max, Min } from "./index-ops.ts";
export { constantDifference, type LinearForm, linearForm, simplifyExpr, simplifyMap } from "./linear-form.ts";
export { type AffineAccess, Load, MemoryAccess, Prefetch, Store, VectorLoad, VectorStore } from "./memory-ops.ts";
export { Parallel, type ParallelOp, rangesOf } from "./parallel.ts";
export { isInductionVariable, isValidDim, isValidSymbol, ShapedDim, type SizeQuery } from "./scope.ts";
export {
  type Bound,
  composed,
  composedSet,
  Inputs,
  sameValueMap,
  type ValueMap,
  type ValueSet,
  valueMap,
} from "./value-map.ts";
export { isEmptyBody, Yield, yieldedBy } from "./yield.ts";
