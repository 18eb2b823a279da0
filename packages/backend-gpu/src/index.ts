export type { Statistics } from "./runtime/driver.ts";
export type { DeviceArray, GpuProgram, HostProgram } from "./runtime/program.ts";
export {
  type CudaOptions,
  cuda,
  cudaSource,
  type GpuOptions,
  type WebGpuOptions,
  webgpu,
  wgslSource,
} from "./targets.ts";
