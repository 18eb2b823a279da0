export { AtomicRMW, AtomicYield, Copy, GenericAtomicRMW, Load, Prefetch, Store } from "./access.ts";
export { Alloc, Alloca, AllocaScope, AllocaScopeReturn, Dealloc, Realloc, verifyAllocation } from "./allocation.ts";
export {
  alloc,
  alloca,
  allocaScope,
  cast,
  collapseShape,
  copy,
  dealloc,
  dim,
  expandShape,
  getGlobal,
  load,
  realloc,
  reinterpretCast,
  type StridedShape,
  sizes,
  store,
  subview,
  transpose,
} from "./builders.ts";
export { AssumeAlignment, Cast, DistinctObjects, MemorySpaceCast } from "./casts.ts";
export { isMemRef } from "./constraints.ts";
export { DmaStart, DmaWait } from "./dma.ts";
export { GetGlobal, Global } from "./globals.ts";
export { canCast, collapsedType, isContiguous, subViewType } from "./layouts.ts";
export { Dim, ExtractAlignedPointerAsIndex, ExtractStridedMetadata, knownSize, Rank } from "./metadata.ts";
export { CollapseShape, ExpandShape } from "./reassociating.ts";
export { ReinterpretCast, Reshape, SubView, subViewDimensions, Transpose, View } from "./views.ts";
