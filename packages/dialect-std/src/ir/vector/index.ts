export { type CombiningKind, IteratorType, Kind, Punctuation } from "./attributes.ts";
export * from "./builders.ts";
export { Contraction } from "./contraction.ts";
export {
  Broadcast,
  Extract,
  FromElements,
  Insert,
  ScalableExtract,
  ScalableInsert,
  Step,
  ToElements,
  VectorScale,
} from "./element-ops.ts";
export { ConstantMask, CreateMask, Mask, Maskable, Yield } from "./mask-ops.ts";
export {
  CompressStore,
  ExpandLoad,
  Gather,
  Load,
  MaskedLoad,
  MaskedStore,
  Scatter,
  Store,
  TypeCast,
} from "./memory-ops.ts";
export { Print } from "./print-op.ts";
export { FMA, MultiDimReduction, OuterProduct, Reduction, Scan } from "./reduction-ops.ts";
export { BitCast, Deinterleave, Interleave, ShapeCast, Shuffle, Transpose } from "./shuffle-ops.ts";
export { ExtractStridedSlice, InsertStridedSlice } from "./slice-ops.ts";
export { TransferRead, TransferWrite } from "./transfer-ops.ts";
