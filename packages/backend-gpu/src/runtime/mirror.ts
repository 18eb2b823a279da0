import type { Host } from "@terrace-ir/dialect-std/abi";
import type { Driver, Statistics } from "./driver.ts";
import type { Pool } from "./pool.ts";
import type { Range } from "./protocol.ts";
import { intersection, RangeSet } from "./ranges.ts";

/** What is copied, and known to be out of date, comes in pieces of this many bytes. */
export const GRANULE = 8;
/** An address on the device is aligned as it is on the host, up to this. */
const ALIGNMENT = 16;

/** The two sides that memory is copied between. */
export interface Link<Memory> {
  readonly host: Host;
  readonly driver: Driver<Memory>;
  readonly pool: Pool<Memory>;
  readonly statistics: Statistics;
}

function narrowed(indices: BigInt64Array): Uint8Array {
  const words = new Int32Array(indices.length);
  const halves = new Int32Array(indices.buffer, indices.byteOffset, 2 * indices.length);
  for (let i = 0; i < words.length; i++) {
    words[i] = halves[2 * i];
    if (halves[2 * i + 1] !== words[i] >> 31)
      throw new RangeError(`a buffer holds the index ${indices[i]}, which does not fit in the device's 32 bits`);
  }
  return new Uint8Array(words.buffer);
}

function widened(bytes: Uint8Array): Uint8Array {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const halves = new Int32Array(2 * words.length);
  for (let i = 0; i < words.length; i++) {
    halves[2 * i] = words[i];
    halves[2 * i + 1] = words[i] >> 31;
  }
  return new Uint8Array(halves.buffer);
}

/** A stretch of the host's memory, its copy on the device, and which parts of each are out of date. */
export class Mirror<Memory> implements Range {
  /** The host's address of the device's first byte. */
  readonly base: number;
  /** The aligned pointers of the memrefs that have been seen in it. */
  readonly owners = new Set<number>();
  /** Whether it outlives the calls from JavaScript. */
  isPinned = false;
  /** Whether it holds indices, at half their width. */
  isNarrow = false;
  private memory: Memory | undefined;
  private readonly staleOnHost = new RangeSet();
  private readonly staleOnDevice = new RangeSet();

  /** Both sides start as up to date, which is true of memory that holds nothing yet. */
  constructor(
    private readonly link: Link<Memory>,
    readonly start: number,
    readonly end: number,
  ) {
    this.base = start - (start % ALIGNMENT);
  }

  isNewerOnDevice(range: Range): boolean {
    return this.staleOnHost.meets(range);
  }

  /** The host has written, or is about to write, all of a range. */
  wroteOnHost(range: Range): void {
    this.staleOnHost.remove(this.granules(range));
    this.staleOnDevice.add(this.granules(range));
  }

  wroteOnDevice(range: Range): void {
    this.staleOnDevice.remove(this.granules(range));
    this.staleOnHost.add(this.granules(range));
  }

  /** The device's memory, for indices or for other elements. */
  async prepare(isNarrow: boolean): Promise<Memory> {
    if (this.memory && isNarrow !== this.isNarrow) {
      await this.toHost(this);
      this.wroteOnHost(this);
      this.free();
    }
    this.isNarrow = isNarrow;
    this.memory ??= this.link.pool.allocate(Math.max(ALIGNMENT, this.offsetOf(this.granules(this).end)));
    return this.memory;
  }

  toDevice(range: Range): void {
    const { host, driver, statistics } = this.link;
    if (!this.memory) return;
    for (const { start, end } of this.staleOnDevice.within(this.granules(range))) {
      const bytes = this.isNarrow
        ? narrowed(new BigInt64Array(host.buffer, start, (end - start) / 8))
        : new Uint8Array(host.buffer, start, end - start);
      driver.upload(this.memory, this.offsetOf(start), bytes);
      statistics.uploadedBytes += bytes.length;
    }
    this.staleOnDevice.remove(this.granules(range));
  }

  async toHost(range: Range): Promise<void> {
    const { host, driver, statistics } = this.link;
    if (!this.memory) return;
    for (const piece of this.staleOnHost.within(this.granules(range))) {
      const [offset, last] = [this.offsetOf(piece.start), this.offsetOf(piece.end)];
      // The granules at the two ends may hold bytes of other buffers.
      const { start, end } = intersection(piece, this);
      await driver.download(this.memory, offset, last - offset, (bytes) => {
        const own = (this.isNarrow ? widened(bytes) : bytes).subarray(start - piece.start, end - piece.start);
        new Uint8Array(host.buffer, start, end - start).set(own);
      });
      statistics.downloadedBytes += last - offset;
    }
    this.staleOnHost.remove(this.granules(range));
  }

  offsetOf(address: number): number {
    return (address - this.base) / (this.isNarrow ? 2 : 1);
  }

  /** The granules that hold this mirror's part of a range. */
  granules(range: Range): Range {
    const { start, end } = intersection(range, this);
    return { start: start - (start % GRANULE), end: Math.ceil(end / GRANULE) * GRANULE };
  }

  free(): void {
    if (this.memory) this.link.pool.free(this.memory);
    this.memory = undefined;
  }
}
