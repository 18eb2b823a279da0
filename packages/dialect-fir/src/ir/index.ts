export * from "./attributes.ts";
export * from "./box-ops.ts";
export * from "./builders.ts";
export * from "./loop-ops.ts";
export {
  Alloca,
  AllocMem,
  CharConvert,
  Copy,
  Declare,
  DummyScope,
  FreeMem,
  fitsRegisters,
  Load,
  SaveResult,
  Store,
} from "./memory-ops.ts";
export * from "./select-ops.ts";
export * from "./symbol-ops.ts";
export * from "./types.ts";
export {
  Absent,
  Addc,
  Cmpc,
  Convert,
  Divc,
  ExtractValue,
  FieldIndex,
  InsertOnRange,
  InsertValue,
  IsPresent,
  Mulc,
  Negc,
  NoReassoc,
  rangeOf,
  StringLit,
  Subc,
  TypeDesc,
  Undef,
  VolatileCast,
  Zero,
} from "./value-ops.ts";
export { View } from "./view-op.ts";
