import { type Compilation, type Target, unknownLocation } from "@terrace-ir/ir-core";
import type { Capabilities, Kernel } from "./ir/kernel.ts";
import { type Variant, variantOf } from "./lowering/kernel/storage.ts";
import { collectKernels, offloading } from "./lowering/step.ts";
import type { Driver, Stopwatch } from "./runtime/driver.ts";
import { sessions } from "./runtime/host-functions.ts";
import { Pool } from "./runtime/pool.ts";
import { type GpuProgram, gpuProgram, type HostProgram } from "./runtime/program.ts";
import { Session } from "./runtime/session.ts";
import { CUDA_BASELINE, WEBGPU_BASELINE } from "./translate/baselines.ts";

export interface GpuOptions {
  /** The target of all code that is not a kernel: `wasm()`. */
  readonly host: Target<HostProgram>;
  /** Adds up the device's time in `statistics.deviceSeconds`. WebGPU needs the feature `timestamp-query` for it. */
  readonly timed?: boolean;
}

export interface WebGpuOptions extends GpuOptions {
  /** The device to run on, which stays yours. Kernels use the limits and features that it was requested with. */
  readonly device?: GPUDevice;
}

export interface CudaOptions extends GpuOptions {
  /** Which of the machine's GPUs to run on, from 0. */
  readonly device?: number;
}

function warnIfNoKernel({ input }: Compilation, kernels: readonly Kernel[], { name }: Capabilities): void {
  if (kernels.length > 0) return;
  const message = `nothing runs on ${name}: the program has no kernel, and no loop that can become one`;
  input.context.report({ severity: "warning", message, location: unknownLocation });
}

function runningTarget(
  name: string,
  { host, timed }: GpuOptions,
  open: (stopwatch: Stopwatch | undefined) => Promise<Driver<unknown>>,
): Target<GpuProgram> {
  return {
    name,
    extensions: [host.extensions, offloading],
    vectorBits: host.vectorBits,
    offloads: true,
    threads: (requested) => host.threads(requested),
    async build(compilation) {
      const statistics = { dispatches: 0, uploadedBytes: 0, downloadedBytes: 0, deviceSeconds: 0 };
      const driver = await open(timed ? (seconds) => (statistics.deviceSeconds += seconds) : undefined);
      const { capabilities } = driver;
      const kernels: Kernel[] = [];
      collectKernels(compilation.input.context, { capabilities, kernels, takesAll: false });
      try {
        const program = await host.build(compilation);
        const session = new Session({ host: program.host, driver, pool: new Pool(driver), statistics }, kernels);
        sessions.set(program.host, session);
        warnIfNoKernel(compilation, kernels, capabilities);
        return gpuProgram(program, session);
      } catch (error) {
        driver.dispose();
        throw error;
      }
    },
  };
}

/**
 * The target that runs kernels and parallel loops through WebGPU: `navigator.gpu` in a browser, and the package `webgpu`
 * in Node.
 *
 * ```ts
 * const program = await compile(source, { dialects: [std, affine], target: webgpu({ host: wasm() }) });
 * await program.exports.matmul(a, b, c);
 * ```
 */
export function webgpu({ device, ...options }: WebGpuOptions): Target<GpuProgram> {
  return runningTarget("webgpu", options, async (stopwatch) => {
    const { requestDevice, WebGpuDriver } = await import("./drivers/webgpu.ts");
    return new WebGpuDriver(device ?? (await requestDevice()), device === undefined, stopwatch);
  });
}

/** The target that runs kernels and parallel loops on an NVIDIA GPU. It needs Node, the package `koffi`, and NVRTC. */
export function cuda({ device = 0, ...options }: CudaOptions): Target<GpuProgram> {
  return runningTarget("cuda", options, async (stopwatch) =>
    (await import("./drivers/cuda.ts")).CudaDriver.open(device, stopwatch),
  );
}

type Translation = (kernels: readonly Variant[], capabilities: Capabilities) => string;

function sourceTarget(name: string, capabilities: Capabilities, load: () => Promise<Translation>): Target<string> {
  return {
    name,
    extensions: offloading,
    vectorBits: 0,
    offloads: true,
    threads: () => 1,
    async build(compilation) {
      const kernels: Kernel[] = [];
      collectKernels(compilation.input.context, { capabilities, kernels, takesAll: true });
      compilation.lower();
      warnIfNoKernel(compilation, kernels, capabilities);
      return (await load())(
        kernels.map((kernel) => variantOf(kernel, [], capabilities)),
        capabilities,
      );
    },
  };
}

/** Compiles a program's kernels to one WGSL module, for any WebGPU device. It takes their buffers to be disjoint. */
export function wgslSource(): Target<string> {
  return sourceTarget("webgpu", WEBGPU_BASELINE, async () => (await import("./translate/wgsl.ts")).wgslText);
}

/** Compiles a program's kernels to one CUDA C file, which needs no header. It takes their buffers to be disjoint. */
export function cudaSource(): Target<string> {
  return sourceTarget("cuda", CUDA_BASELINE, async () => (await import("./translate/cuda.ts")).cudaText);
}
