export {
  addressOf,
  alloca,
  atomicrmw,
  cmpxchg,
  type GlobalOptions,
  gep,
  global,
  inttoptr,
  load,
  memcpy,
  memmove,
  memset,
  nullPointer,
  ptrtoint,
  store,
} from "./builders.ts";
export {
  Alloca,
  AtomicCmpXchg,
  AtomicRMW,
  DYNAMIC_INDEX,
  GEP,
  Load,
  Memcpy,
  Memmove,
  Memset,
  StackRestore,
  StackSave,
  Store,
} from "./memory-ops.ts";
export { ArrayType, Linkage, PointerType, ptr, StructType } from "./types.ts";
export { AddressOf, Constant, ExtractValue, Global, ICmp, IntToPtr, PtrToInt, Zero } from "./value-ops.ts";
