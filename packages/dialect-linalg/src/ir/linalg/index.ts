export { Softmax, WinogradFilterTransform, WinogradInputTransform, WinogradOutputTransform } from "./aggregates.ts";
export { fill, type GenericOptions, generic, index, loopSizes } from "./builders.ts";
export { Generic, Index, Yield } from "./generic.ts";
export { Broadcast, MapOp as Map, Reduce, Transpose } from "./primitives.ts";
export { Pack, UnPack } from "./relayout.ts";
export { BatchMatmul, BatchReduceMatmul, Contract, Elementwise, Matmul } from "./remappable.ts";
export {
  type IteratorType,
  type LoopExtent,
  loopExtents,
  readsInit,
  Structured,
  type StructuredOp,
} from "./structured.ts";
export { Copy, Fill } from "./table.ts";
