import { TerraceError } from "@terrace-ir/ir-core";
import type { Stopwatch } from "../runtime/driver.ts";
import { USAGE } from "./webgpu-flags.ts";

const CAPACITY = 512;

/** A WebGPU device's clock, which is read at the two ends of a pass. */
export class Timestamps {
  readonly resolved: GPUBuffer;
  private readonly querySet: GPUQuerySet;
  private count = 0;

  constructor(
    device: GPUDevice,
    private readonly stopwatch: Stopwatch,
  ) {
    if (!device.features.has("timestamp-query"))
      throw new TerraceError("the option 'timed' needs a WebGPU device with the feature 'timestamp-query'");
    this.querySet = device.createQuerySet({ type: "timestamp", count: CAPACITY });
    this.resolved = device.createBuffer({ size: 8 * CAPACITY, usage: USAGE.queryResolve | USAGE.copySource });
  }

  get isFull(): boolean {
    return this.count === CAPACITY;
  }

  /** Of the readings that have not been reported. */
  get bytes(): number {
    return 8 * this.count;
  }

  /** Describes a pass that takes the next readings. */
  pass(ends: "both" | "start" | "end"): GPUComputePassDescriptor {
    const beginningOfPassWriteIndex = ends === "end" ? undefined : this.count++;
    const endOfPassWriteIndex = ends === "start" ? undefined : this.count++;
    return { timestampWrites: { querySet: this.querySet, beginningOfPassWriteIndex, endOfPassWriteIndex } };
  }

  resolve(encoder: GPUCommandEncoder): void {
    encoder.resolveQuerySet(this.querySet, 0, this.count, this.resolved, 0);
    this.count = 0;
  }

  /** The clock counts nanoseconds, and may be reset at any time. */
  report({ buffer, byteOffset, length }: Uint8Array): void {
    const times = new BigUint64Array(buffer, byteOffset, length / 8);
    for (let i = 0; i < times.length; i += 2) this.stopwatch(Math.max(0, Number(times[i + 1] - times[i])) / 1e9);
  }

  dispose(): void {
    this.querySet.destroy();
    this.resolved.destroy();
  }
}
