export { Compress, Expand, PushBack, Sort } from "./buffer-ops.ts";
export {
  AnySparseTensor,
  EncodingAttr,
  encodingOf,
  isSparse,
  levelShape,
  SliceAttr,
  withEncoding,
} from "./encoding.ts";
export type { DimensionSlice, Encoding } from "./encoding-syntax.ts";
export { CoIterate, ExtractIterSpace, ExtractVal, Foreach, Iterate } from "./iteration-ops.ts";
export { type LevelFormatName, type LevelProperty, type LevelType, levelType } from "./levels.ts";
export { Binary, Reduce, Select, Unary, Yield } from "./semiring-ops.ts";
export {
  CrdTranslate,
  GetStorageSpecifier,
  Lvl,
  NumberOfEntries,
  SetStorageSpecifier,
  SpecifierKind,
  StorageSpecifierInit,
  ToCoordinates,
  ToCoordinatesBuffer,
  ToPositions,
  ToSliceOffset,
  ToSliceStride,
  ToValues,
  TranslationDirection,
} from "./storage-ops.ts";
export {
  Assemble,
  Concatenate,
  Convert,
  Disassemble,
  HasRuntimeLibrary,
  Load,
  New,
  Out,
  Print,
  ReinterpretMap,
  ReorderCOO,
  SortAlgorithm,
} from "./tensor-ops.ts";
export { IteratorType, IterSpaceType, type LevelRange, StorageSpecifierType } from "./types.ts";
