// The functions of CUDA's driver and of NVRTC that are used, with their parameters as the headers spell them. All return
// a status, and none takes a struct.

import { TerraceError } from "@terrace-ir/ir-core";
import { loadAddOn } from "./add-ons.ts";

export const DRIVER_FUNCTIONS = {
  cuGetErrorName: ["CUresult", "const char**"],
  cuGetErrorString: ["CUresult", "const char**"],
  cuDriverGetVersion: ["int*"],
  cuInit: ["unsigned int"],
  cuDeviceGet: ["CUdevice*", "int"],
  cuDeviceGetAttribute: ["int*", "CUdevice_attribute", "CUdevice"],
  cuDevicePrimaryCtxRetain: ["CUcontext*", "CUdevice"],
  cuDevicePrimaryCtxRelease_v2: ["CUdevice"],
  cuCtxSetCurrent: ["CUcontext"],
  cuCtxSetLimit: ["CUlimit", "size_t"],
  cuEventCreate: ["CUevent*", "unsigned int"],
  cuEventRecord: ["CUevent", "CUstream"],
  cuEventElapsedTime_v2: ["float*", "CUevent", "CUevent"],
  cuEventDestroy_v2: ["CUevent"],
  cuStreamSynchronize: ["CUstream"],
  cuMemAlloc_v2: ["CUdeviceptr*", "size_t"],
  cuMemFree_v2: ["CUdeviceptr"],
  cuMemcpyHtoD_v2: ["CUdeviceptr", "const void*", "size_t"],
  cuMemcpyDtoH_v2: ["void*", "CUdeviceptr", "size_t"],
  cuMemcpyDtoD_v2: ["CUdeviceptr", "CUdeviceptr", "size_t"],
  cuModuleLoadData: ["CUmodule*", "const void*"],
  cuModuleUnload: ["CUmodule"],
  cuModuleGetFunction: ["CUfunction*", "CUmodule", "const char*"],
  cuFuncSetAttribute: ["CUfunction", "CUfunction_attribute", "int"],
  cuLaunchKernel: ["CUfunction", ...Array<string>(7).fill("unsigned int"), "CUstream", "void**", "void**"],
} as const;

export const DRIVER_CONSTANTS = {
  CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK: 1,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X: 5,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y: 6,
  CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z: 7,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: 76,
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: 97,
  CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: 8,
  CU_LIMIT_PRINTF_FIFO_SIZE: 1,
  CUDA_ERROR_INVALID_VALUE: 1,
  CUDA_ERROR_STUB_LIBRARY: 34,
} as const;

export const NVRTC_FUNCTIONS = {
  nvrtcCreateProgram: [
    "nvrtcProgram*",
    "const char*",
    "const char*",
    "int",
    "const char* const*",
    "const char* const*",
  ],
  nvrtcDestroyProgram: ["nvrtcProgram*"],
  nvrtcCompileProgram: ["nvrtcProgram", "int", "const char* const*"],
  nvrtcGetProgramLogSize: ["nvrtcProgram", "size_t*"],
  nvrtcGetProgramLog: ["nvrtcProgram", "char*"],
  nvrtcGetCUBINSize: ["nvrtcProgram", "size_t*"],
  nvrtcGetCUBIN: ["nvrtcProgram", "char*"],
} as const;

/** How each type that is passed by value travels. Handles are pointers, and CUDA runs only in 64-bit processes. */
// biome-ignore format: a table
export const SCALARS: Readonly<Record<string, "int32_t" | "uint32_t" | "uint64_t">> = {
  int: "int32_t", CUresult: "int32_t", CUdevice: "int32_t", CUdevice_attribute: "int32_t", CUfunction_attribute: "int32_t",
  CUlimit: "int32_t", "unsigned int": "uint32_t",
  size_t: "uint64_t", CUdeviceptr: "uint64_t", CUevent: "uint64_t",
  CUcontext: "uint64_t", CUmodule: "uint64_t", CUfunction: "uint64_t", CUstream: "uint64_t", nvrtcProgram: "uint64_t",
};

/** Any other pointer is a typed array, or null. */
const STRINGS: Readonly<Record<string, string>> = {
  "const char*": "const char*",
  "const char**": "_Out_ const char**",
  "const char* const*": "const char**",
};

export type Koffi = typeof import("koffi");
export type Library = ReturnType<Koffi["load"]>;

/** Calls run on koffi's own stack, whose 2 MiB are little for a compiler. */
const STACK_BYTES = 2 ** 24;

export async function loadKoffi(): Promise<Koffi> {
  const koffi = await loadAddOn("koffi", "CUDA");
  try {
    koffi.config({ sync_stack_size: STACK_BYTES });
  } catch {
    // The size is fixed once any library is loaded.
  }
  return koffi;
}

/** The first of some libraries that loads. */
export function openLibrary(koffi: Koffi, names: readonly string[], advice: string): Library {
  const causes: string[] = [];
  for (const name of names) {
    try {
      return koffi.load(name);
    } catch (error) {
      causes.push(error instanceof Error ? error.message : String(error));
    }
  }
  throw new TerraceError(`${advice} (${causes[0]})`);
}

/** Calls a library's functions by name, and gives their status. */
export function bind<Name extends string>(
  library: Library,
  functions: Readonly<Record<Name, readonly string[]>>,
): (name: Name, ...args: unknown[]) => number {
  const bound = new Map<Name, (...args: unknown[]) => number>();
  return (name, ...args) => {
    const types = (): string[] => functions[name].map((type) => SCALARS[type] ?? STRINGS[type] ?? "void*");
    const callee = bound.get(name) ?? library.func(`int ${name}(${types().join(", ")})`);
    bound.set(name, callee);
    return callee(...args);
  };
}

/** The handle or size that a call writes through a pointer. */
export function written(call: (out: BigUint64Array) => void): bigint {
  const out = new BigUint64Array(1);
  call(out);
  return out[0];
}
