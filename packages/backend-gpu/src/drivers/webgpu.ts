import { MAX_WORKGROUP_SIZE } from "@terrace-ir/dialect-gpu/gpu";
import { TerraceError } from "@terrace-ir/ir-core";
import type { Capabilities } from "../ir/kernel.ts";
import { hasDynamicMemory, type Variant } from "../lowering/kernel/storage.ts";
import type { Dispatch, Driver, Stopwatch } from "../runtime/driver.ts";
import { WEBGPU_BASELINE } from "../translate/baselines.ts";
import { overrideNames, wgslText } from "../translate/wgsl.ts";
import { loadAddOn } from "./add-ons.ts";
import { Timestamps } from "./timestamps.ts";
import { COMPUTE_STAGE, READ_MODE, USAGE } from "./webgpu-flags.ts";

const FEATURES: readonly GPUFeatureName[] = ["subgroups", "shader-f16", "timestamp-query"];
const LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupsPerDimension",
] as const;

/** How many launches may be under way before the host waits for their errors. */
const MAX_PENDING = 1024;

/** Dawn crashes if this is collected while a device lives. */
let instance: GPU | undefined;

async function entryPoint(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!globalThis.process?.versions?.node)
    throw new TerraceError("this browser has no WebGPU, or the page is not served securely");
  instance ??= (await loadAddOn("webgpu", "WebGPU in Node")).create([]);
  return instance;
}

/** A device of the default adapter, with its highest limits and the features that kernels can use. */
export async function requestDevice(): Promise<GPUDevice> {
  const adapter = await (await entryPoint()).requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new TerraceError("WebGPU found no adapter; install the driver of your GPU (Vulkan on Linux)");
  return adapter.requestDevice({
    requiredFeatures: FEATURES.filter((feature) => adapter.features.has(feature)),
    requiredLimits: Object.fromEntries(LIMITS.map((limit) => [limit, adapter.limits[limit]])),
  });
}

function capabilitiesOf({ features, limits, adapterInfo }: GPUDevice): Capabilities {
  return {
    ...WEBGPU_BASELINE,
    // Each pipeline gets some power of two from the least size up, and that holds whole subgroups of the least.
    subgroupSize: features.has("subgroups") ? Math.min(adapterInfo?.subgroupMinSize ?? 4, 32) : undefined,
    hasF16: features.has("shader-f16"),
    maxInvocations: Math.min(
      limits.maxComputeInvocationsPerWorkgroup,
      limits.maxComputeWorkgroupSizeX,
      MAX_WORKGROUP_SIZE,
    ),
    maxWorkgroupBytes: limits.maxComputeWorkgroupStorageSize,
    maxBuffers: limits.maxStorageBuffersPerShaderStage,
    maxGrid: Array(3).fill(limits.maxComputeWorkgroupsPerDimension),
  };
}

interface Pipeline {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
  readonly parameters: GPUBuffer;
}

export class WebGpuDriver implements Driver<GPUBuffer> {
  readonly capabilities: Capabilities;
  private readonly pipelines = new Map<Variant, Map<string, Pipeline>>();
  private readonly timestamps: Timestamps | undefined;
  private pending: Promise<string | undefined>[] = [];
  private readonly loss: { message?: string } = {};

  /** `ownsDevice` says that the device ends with the driver. */
  constructor(
    private readonly device: GPUDevice,
    private readonly ownsDevice: boolean,
    stopwatch: Stopwatch | undefined,
  ) {
    this.timestamps = stopwatch && new Timestamps(device, stopwatch);
    this.capabilities = capabilitiesOf(device);
    const { loss } = this;
    device.lost.then(({ reason, message }) => Object.assign(loss, { message: message || reason }));
  }

  allocate(size: number): GPUBuffer {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.device.limits;
    const most = Math.min(maxBufferSize, maxStorageBufferBindingSize);
    if (size > most) throw new RangeError(`a buffer takes ${size} bytes, but this WebGPU device allows ${most}`);
    const usage = USAGE.storage | USAGE.copySource | USAGE.copyTarget;
    return this.watched(`allocate ${size} bytes`, () => this.device.createBuffer({ size, usage }));
  }

  free(buffer: GPUBuffer): void {
    buffer.destroy();
  }

  upload(to: GPUBuffer, offset: number, bytes: Uint8Array): void {
    // Dawn takes no view of a shared memory.
    this.watched("copy to the device", () => this.device.queue.writeBuffer(to, offset, bytes.slice()));
  }

  async download(from: GPUBuffer, offset: number, size: number, receive: (bytes: Uint8Array) => void): Promise<void> {
    const usage = USAGE.mapRead | USAGE.copyTarget;
    const staging = this.watched(`allocate ${size} bytes`, () => this.device.createBuffer({ size, usage }));
    try {
      this.submit("copy from the device", (encoder) => encoder.copyBufferToBuffer(from, offset, staging, 0, size));
      await staging.mapAsync(READ_MODE).finally(() => this.check());
      receive(new Uint8Array(staging.getMappedRange()));
    } finally {
      staging.destroy();
    }
  }

  async copy(from: GPUBuffer, fromOffset: number, to: GPUBuffer, toOffset: number, length: number): Promise<void> {
    const { timestamps } = this;
    this.submit("copy on the device", (encoder) => {
      if (timestamps) encoder.beginComputePass(timestamps.pass("start")).end();
      encoder.copyBufferToBuffer(from, fromOffset, to, toOffset, length);
      if (timestamps) encoder.beginComputePass(timestamps.pass("end")).end();
    });
    await this.keepUp();
  }

  async launch(dispatch: Dispatch<GPUBuffer>): Promise<void> {
    const { kernel, buffers, grid } = dispatch;
    const { pipeline, layout, parameters } = await this.pipeline(dispatch);
    this.submit(`run the kernel ${kernel.name}`, (encoder) => {
      const words = Uint32Array.from(dispatch.parameters, (word) => Number(BigInt.asUintN(32, word)));
      this.device.queue.writeBuffer(parameters, 0, words);
      const entries = [parameters, ...buffers].map((buffer, binding) => ({ binding, resource: { buffer } }));
      const pass = encoder.beginComputePass(this.timestamps?.pass("both") ?? {});
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.device.createBindGroup({ layout, entries }));
      pass.dispatchWorkgroups(grid[0], grid[1], grid[2]);
      pass.end();
    });
    await this.keepUp();
  }

  async wait(): Promise<void> {
    const { timestamps } = this;
    const size = timestamps?.bytes;
    if (size) {
      this.submit("read the clock", (encoder) => timestamps.resolve(encoder));
      await this.download(timestamps.resolved, 0, size, (bytes) => timestamps.report(bytes));
    }
    if (this.pending.length > 0) await this.device.queue.onSubmittedWorkDone().finally(() => this.check());
  }

  dispose(): void {
    for (const versions of this.pipelines.values())
      for (const { parameters } of versions.values()) parameters.destroy();
    this.timestamps?.dispose();
    if (this.ownsDevice) this.device.destroy();
  }

  private async keepUp(): Promise<void> {
    if (this.pending.length > MAX_PENDING || this.timestamps?.isFull) await this.wait();
  }

  private async pipeline({ kernel, invocations, dynamicBytes }: Dispatch<GPUBuffer>): Promise<Pipeline> {
    const names = overrideNames(kernel);
    const constants = {
      ...(!kernel.blockSize && { [names.invocations]: invocations }),
      ...(hasDynamicMemory(kernel) && { [names.dynamicBytes]: Math.max(dynamicBytes, 4) }),
    };
    const key = String(Object.values(constants));
    const versions = this.pipelines.get(kernel) ?? new Map<string, Pipeline>();
    const pipeline = versions.get(key) ?? (await this.compile(kernel, constants));
    this.pipelines.set(kernel, versions.set(key, pipeline));
    return pipeline;
  }

  private async compile(kernel: Variant, constants: Record<string, number>): Promise<Pipeline> {
    const { device } = this;
    const code = wgslText([kernel], this.capabilities);
    const globals = [...kernel.storage.values()].filter(({ space }) => space === "global");
    const types: GPUBufferBindingType[] = [
      "uniform",
      ...globals.map(({ isWritten }) => (isWritten ? "storage" : "read-only-storage")),
    ];
    const made = this.watched(`compile the kernel ${kernel.name}`, () => {
      const entries = types.map((type, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer: { type } }));
      const layout = device.createBindGroupLayout({ entries });
      const pipeline = device.createComputePipeline({
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module: device.createShaderModule({ code }), entryPoint: kernel.name, constants },
      });
      const size = 16 * Math.ceil(kernel.parameters.length / 4);
      return { pipeline, layout, parameters: device.createBuffer({ size, usage: USAGE.uniform | USAGE.copyTarget }) };
    });
    await this.check();
    return made;
  }

  private submit(what: string, encode: (encoder: GPUCommandEncoder) => void): void {
    this.watched(what, () => {
      const encoder = this.device.createCommandEncoder();
      encode(encoder);
      this.device.queue.submit([encoder.finish()]);
    });
  }

  /** WebGPU reports errors later, so they are kept for the next `check`. */
  private watched<T>(what: string, action: () => T): T {
    const filters = ["validation", "out-of-memory", "internal"] as const;
    const failure = ({ message }: { message: string }): string => `WebGPU could not ${what}: ${message}`;
    for (const filter of filters) this.device.pushErrorScope(filter);
    try {
      return action();
    } finally {
      const errors = Promise.all(filters.map(() => this.device.popErrorScope()));
      this.pending.push(errors.then((all) => all.flatMap((error) => (error ? [failure(error)] : [])).at(0), failure));
    }
  }

  private async check(): Promise<void> {
    const failure = (await Promise.all(this.pending.splice(0))).find(Boolean);
    if (this.loss.message !== undefined) throw new Error(`the WebGPU device was lost: ${this.loss.message}`);
    if (failure) throw new Error(failure);
  }
}
