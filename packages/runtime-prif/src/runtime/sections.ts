import type { Descriptor, Host } from "@terrace-ir/dialect-std/abi";

/** Bytes that lie together. */
export interface Span {
  readonly memory: Uint8Array;
  readonly start: number;
  readonly length: number;
}

/** A section as `outer` dimensions of runs, each of which is contiguous. */
interface Runs {
  readonly start: number;
  readonly itemSize: number;
  readonly outer: number;
  readonly runBytes: number;
}

/** Gives collectives the elements of a descriptor as one span, whatever its strides. */
export class Sections {
  private bytes: Uint8Array = new Uint8Array(0);

  constructor(private readonly host: Host) {}

  /** A contiguous section is used in place. Any other is packed before `action` and unpacked after it. */
  use(section: Descriptor, itemSize: number, action: (span: Span) => void): void {
    const { aligned, offset, sizes, strides } = section;
    const start = (aligned + offset * itemSize) >>> 0;
    let outer = sizes.length;
    let run = 1;
    for (; outer > 0 && (sizes[outer - 1] === 1 || strides[outer - 1] === run); outer--) run *= sizes[outer - 1];
    const runBytes = run * itemSize;
    if (outer === 0) action({ memory: this.reaching(start + runBytes), start, length: runBytes });
    else this.usePacked(section, { start, itemSize, outer, runBytes }, action);
  }

  private usePacked({ sizes, strides }: Descriptor, runs: Runs, action: (span: Span) => void): void {
    const { start, itemSize, outer, runBytes } = runs;
    const length = sizes.slice(0, outer).reduce((total, size) => total * size, runBytes);
    const packed = this.host.alloc(length);
    const memory = this.reaching(packed + length);
    const copy = (packs: boolean): void => {
      let next = packed;
      const visit = (dimension: number, address: number): void => {
        if (dimension < outer) {
          const step = strides[dimension] * itemSize;
          for (let i = 0; i < sizes[dimension]; i++) visit(dimension + 1, address + i * step);
          return;
        }
        this.reaching(address + runBytes);
        copyBytes(this.bytes, packs ? next : address, this.bytes, packs ? address : next, runBytes);
        next += runBytes;
      };
      if (length > 0) visit(0, start);
    };
    try {
      copy(true);
      action({ memory, start: packed, length });
      copy(false);
    } finally {
      this.host.free(packed);
    }
  }

  /** Asking for the buffer takes as long as a barrier, so the view is kept until memory has grown past it. */
  private reaching(end: number): Uint8Array {
    if (end > this.bytes.length) this.bytes = new Uint8Array(this.host.buffer);
    if (end > this.bytes.length) throw new RangeError("memory access out of bounds");
    return this.bytes;
  }
}

/** Below this, a loop is faster than making a view. */
const SHORT_COPY = 64;

export function copyBytes(to: Uint8Array, at: number, from: Uint8Array, start: number, length: number): void {
  if (length > SHORT_COPY) to.set(from.subarray(start, start + length), at);
  else for (let k = 0; k < length; k++) to[at + k] = from[start + k];
}
