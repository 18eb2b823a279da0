import type { Capabilities } from "../ir/kernel.ts";
import type { Variant } from "../lowering/kernel/storage.ts";

/** One run of a kernel, on a grid that the device can take. */
export interface Dispatch<Memory> {
  readonly kernel: Variant;
  /** One for each global buffer of the kernel's storage, in its order. No two are the same. */
  readonly buffers: readonly Memory[];
  /** The bits of each of the kernel's parameters. */
  readonly parameters: BigUint64Array;
  readonly grid: readonly number[];
  readonly invocations: number;
  readonly dynamicBytes: number;
}

/** A device. It does what it is given in order, perhaps later. Offsets and lengths are multiples of 4. */
export interface Driver<Memory> {
  readonly capabilities: Capabilities;
  allocate(bytes: number): Memory;
  free(memory: Memory): void;
  /** The bytes may change once this returns. */
  upload(to: Memory, offset: number, bytes: Uint8Array): void;
  /** `receive` must not keep the bytes. */
  download(from: Memory, offset: number, length: number, receive: (bytes: Uint8Array) => void): Promise<void>;
  copy(from: Memory, fromOffset: number, to: Memory, toOffset: number, length: number): Promise<void>;
  launch(dispatch: Dispatch<Memory>): Promise<void>;
  /** Ends when all is done, and throws if anything has failed. */
  wait(): Promise<void>;
  dispose(): void;
}

/** What a program has made its device do so far. */
export interface Statistics {
  /** A launch is one dispatch, or several if its grid is past the device's limits. */
  dispatches: number;
  uploadedBytes: number;
  downloadedBytes: number;
  /** With the option `timed`, how long its kernels and the copies within it took by its own clock. Otherwise 0. */
  deviceSeconds: number;
}

/** Hears how long the device took over a kernel or a copy, by the time that `wait` ends. */
export type Stopwatch = (seconds: number) => void;
