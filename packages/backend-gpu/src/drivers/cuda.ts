import { TerraceError } from "@terrace-ir/ir-core";
import type { Capabilities } from "../ir/kernel.ts";
import type { Variant } from "../lowering/kernel/storage.ts";
import type { Dispatch, Driver, Stopwatch } from "../runtime/driver.ts";
import { CUDA_BASELINE } from "../translate/baselines.ts";
import { cudaText, reservedBytes } from "../translate/cuda.ts";
import { bind, DRIVER_CONSTANTS, DRIVER_FUNCTIONS, type Koffi, loadKoffi, openLibrary, written } from "./cuda-api.ts";
import { type Compiler, openNvrtc } from "./nvrtc.ts";

type FunctionName = keyof typeof DRIVER_FUNCTIONS;

const ADVICE = "CUDA needs an NVIDIA GPU and its driver: install that, or use the WebGPU target";
/** All work goes to the default stream, which keeps it in order with the copies. */
const STREAM = 0;
/** What one launch prints goes round in a buffer of this size. */
const PRINT_BYTES = 2 ** 26;
const MAX_TIMINGS = 1024;

interface LoadedKernel {
  readonly module: bigint;
  readonly handle: bigint;
  /** How much dynamic memory it has been allowed. */
  sharedBytes: number;
}

/** Memory is named by its address on the device. */
export class CudaDriver implements Driver<bigint> {
  readonly capabilities: Capabilities;
  private readonly statusOf: (name: FunctionName, ...args: unknown[]) => number;
  private readonly compile: Compiler;
  private readonly device: number;
  private readonly context: bigint;
  private readonly architecture: string;
  private readonly kernels = new Map<Variant, LoadedKernel>();
  private readonly timings: (readonly bigint[])[] = [];
  private hasFailed = false;

  static async open(ordinal: number, stopwatch: Stopwatch | undefined): Promise<CudaDriver> {
    return new CudaDriver(await loadKoffi(), ordinal, stopwatch);
  }

  private constructor(
    private readonly koffi: Koffi,
    ordinal: number,
    private readonly stopwatch: Stopwatch | undefined,
  ) {
    const name = process.env.TERRACE_LIBCUDA ?? (process.platform === "win32" ? "nvcuda.dll" : "libcuda.so.1");
    this.statusOf = bind(openLibrary(koffi, [name], ADVICE), DRIVER_FUNCTIONS);
    const status = this.statusOf("cuInit", 0);
    if (status !== 0) throw new TerraceError(`${ADVICE} (${this.describe("cuInit", status)})`);
    const integer = (name: FunctionName, ...args: unknown[]): number =>
      Number(written((out) => this.checked(name, out, ...args)));
    this.device = integer("cuDeviceGet", ordinal);
    const attribute = (key: keyof typeof DRIVER_CONSTANTS): number =>
      integer("cuDeviceGetAttribute", DRIVER_CONSTANTS[key], this.device);
    this.architecture = `sm_${attribute("CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR")}${attribute("CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR")}`;
    this.capabilities = {
      ...CUDA_BASELINE,
      maxInvocations: attribute("CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK"),
      maxWorkgroupBytes: attribute("CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN"),
      maxGrid: (["X", "Y", "Z"] as const).map((axis) => attribute(`CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_${axis}`)),
    };
    this.compile = openNvrtc(koffi, Math.floor(integer("cuDriverGetVersion") / 1000));
    this.context = written((out) => this.checked("cuDevicePrimaryCtxRetain", out, this.device));
  }

  allocate(bytes: number): bigint {
    return written((out) => this.call("cuMemAlloc_v2", out, bytes));
  }

  free(address: bigint): void {
    this.release("cuMemFree_v2", address);
  }

  upload(to: bigint, offset: number, bytes: Uint8Array): void {
    this.call("cuMemcpyHtoD_v2", to + BigInt(offset), bytes, bytes.length);
  }

  async download(from: bigint, offset: number, length: number, receive: (bytes: Uint8Array) => void): Promise<void> {
    const bytes = new Uint8Array(length);
    this.call("cuMemcpyDtoH_v2", bytes, from + BigInt(offset), length);
    receive(bytes);
  }

  async copy(from: bigint, fromOffset: number, to: bigint, toOffset: number, length: number): Promise<void> {
    await this.enqueue("cuMemcpyDtoD_v2", to + BigInt(toOffset), from + BigInt(fromOffset), length);
  }

  async launch({ kernel, buffers, parameters, grid, invocations, dynamicBytes }: Dispatch<bigint>): Promise<void> {
    const loaded = this.kernels.get(kernel) ?? this.load(kernel);
    const sharedBytes = reservedBytes(kernel) + dynamicBytes;
    if (sharedBytes > loaded.sharedBytes) {
      const { CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: attribute } = DRIVER_CONSTANTS;
      this.call("cuFuncSetAttribute", loaded.handle, attribute, sharedBytes);
      loaded.sharedBytes = sharedBytes;
    }
    // The driver takes the address of each argument, and reads as many of a word's low bytes as the parameter has.
    const words = [...buffers, ...parameters];
    const first: bigint = this.koffi.alloc("uint64_t", words.length);
    try {
      this.koffi.encode(first, "uint64_t", words, words.length);
      const addresses = BigUint64Array.from(words, (_, i) => first + BigInt(8 * i));
      await this.enqueue(
        "cuLaunchKernel",
        loaded.handle,
        ...grid,
        invocations,
        1,
        1,
        sharedBytes,
        STREAM,
        addresses,
        null,
      );
    } finally {
      this.koffi.free(first);
    }
  }

  async wait(): Promise<void> {
    this.call("cuStreamSynchronize", STREAM);
    const milliseconds = new Float32Array(1);
    for (const events of this.timings.splice(0)) {
      this.call("cuEventElapsedTime_v2", milliseconds, ...events);
      this.stopwatch?.(milliseconds[0] / 1000);
      for (const event of events) this.call("cuEventDestroy_v2", event);
    }
  }

  dispose(): void {
    for (const event of this.timings.flat()) this.release("cuEventDestroy_v2", event);
    for (const { module } of this.kernels.values()) this.release("cuModuleUnload", module);
    this.release("cuDevicePrimaryCtxRelease_v2", this.device);
  }

  /** Gives the device work, between two events if it is timed. */
  private async enqueue(name: FunctionName, ...args: unknown[]): Promise<void> {
    if (!this.stopwatch) return this.call(name, ...args);
    const [start, end] = [0, 1].map(() => written((out) => this.call("cuEventCreate", out, 0)));
    this.checked("cuEventRecord", start, STREAM);
    this.checked(name, ...args);
    this.checked("cuEventRecord", end, STREAM);
    if (this.timings.push([start, end]) >= MAX_TIMINGS) await this.wait();
  }

  /** The size is fixed once any kernel of the process has printed. */
  private enlargePrintBuffer(): void {
    this.checked("cuCtxSetCurrent", this.context);
    const status = this.statusOf("cuCtxSetLimit", DRIVER_CONSTANTS.CU_LIMIT_PRINTF_FIFO_SIZE, PRINT_BYTES);
    if (status !== DRIVER_CONSTANTS.CUDA_ERROR_INVALID_VALUE) this.check("cuCtxSetLimit", status);
  }

  private load(kernel: Variant): LoadedKernel {
    if (kernel.prints) this.enlargePrintBuffer();
    const binary = this.compile(cudaText([kernel], this.capabilities), {
      architecture: this.architecture,
      fastMath: kernel.fastMath,
    });
    const module = written((out) => this.call("cuModuleLoadData", out, binary));
    const loaded = {
      module,
      handle: written((out) => this.call("cuModuleGetFunction", out, module, kernel.name)),
      sharedBytes: 0,
    };
    this.kernels.set(kernel, loaded);
    return loaded;
  }

  /** Another driver of this thread may have another device. */
  private call(name: FunctionName, ...args: unknown[]): void {
    this.checked("cuCtxSetCurrent", this.context);
    this.checked(name, ...args);
  }

  /** After a kernel's fault every call fails with its status, and cleaning up must not hide the first report. */
  private release(name: FunctionName, handle: bigint | number): void {
    const hasFailed = this.hasFailed;
    try {
      this.call(name, handle);
    } catch (error) {
      if (!hasFailed) throw error;
    }
  }

  private checked(name: FunctionName, ...args: unknown[]): void {
    this.check(name, this.statusOf(name, ...args));
  }

  private check(name: FunctionName, status: number): void {
    if (status === 0) return;
    this.hasFailed = true;
    throw new Error(this.describe(name, status));
  }

  private describe(name: FunctionName, status: number): string {
    const [code, meaning] = (["cuGetErrorName", "cuGetErrorString"] as const).map((lookUp) => {
      const text = [null];
      return this.statusOf(lookUp, status, text) === 0 ? text[0] : undefined;
    });
    const known = status === DRIVER_CONSTANTS.CUDA_ERROR_STUB_LIBRARY ? "CUDA_ERROR_STUB_LIBRARY" : `status ${status}`;
    return `${name} failed with ${code ?? known}${meaning ? `: ${meaning}` : ""}`;
  }
}
