export { type Crossing, crossings, type HostFunction, hostFunctions, type RuntimeModule } from "./facets.ts";
export {
  ABI_VERSION,
  type Converter,
  type ConverterRuntime,
  type Descriptor,
  type ElementArrays,
  type ElementName,
  type Files,
  type Host,
  type HostRuntime,
  type ResidentArray,
  type ShapedArray,
  type TypedArray,
} from "./host.ts";
export { alignmentOf, alignUp, flatten, type StructLayout, sizeOf, structLayout } from "./layout.ts";
export { runnerFunctions } from "./runner-functions.ts";
export {
  callRuntime,
  fitsRuntime,
  type RuntimeFunction,
  stringConstant,
  TRAP_MESSAGE,
  targetFunctions,
  trap,
} from "./runtime-calls.ts";
