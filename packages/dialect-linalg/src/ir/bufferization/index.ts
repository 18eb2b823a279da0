export { Bufferizable, type BufferLookup, type BufferModel, type TensorAccess } from "./bufferizable.ts";
export { bufferType, tensorType, toBuffer, toTensor } from "./builders.ts";
export { AllocTensor, Clone, Dealloc, DeallocTensor, MaterializeInDestination, ToBuffer, ToTensor } from "./ops.ts";
