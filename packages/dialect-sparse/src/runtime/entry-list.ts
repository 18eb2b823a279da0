import type { FormatLevel } from "./format.ts";
import { arrayNames } from "./level-arrays.ts";
import { type Line, TensorFileError } from "./lines.ts";

const BLOCK_BITS = 14;
const BLOCK = 1 << BLOCK_BITS;

/** Numbers that grow in blocks, so that memory follows what a file holds and not what its header says. */
export class Column {
  length = 0;
  private readonly blocks: (Float64Array | Uint32Array)[] = [];
  private last: Float64Array | Uint32Array = new Uint32Array();
  /** The integers that a double does not hold. */
  private readonly exact = new Map<number, bigint>();

  push(value: number): void {
    const at = this.length++ % BLOCK;
    if (at === 0) {
      this.last = new Uint32Array(BLOCK);
      this.blocks.push(this.last);
    }
    if (this.last instanceof Uint32Array && !Object.is(value >>> 0, value)) {
      this.last = Float64Array.from(this.last);
      this.blocks[this.blocks.length - 1] = this.last;
    }
    this.last[at] = value;
  }

  pushExact(value: number | bigint): void {
    if (typeof value === "bigint") this.exact.set(this.length, value);
    this.push(Number(value));
  }

  at(index: number): number {
    return this.blocks[index >>> BLOCK_BITS][index % BLOCK];
  }

  integerAt(index: number): bigint {
    return this.exact.get(index) ?? BigInt(this.at(index));
  }

  copyTo(target: Float64Array | BigInt64Array): void {
    if (target instanceof Float64Array) {
      for (const [b, block] of this.blocks.entries()) target.set(block.subarray(0, this.length - b * BLOCK), b * BLOCK);
      return;
    }
    // By halves, since a bigint for each element would take most of the time of loading.
    const halves = new Int32Array(target.buffer, target.byteOffset, 2 * this.length);
    for (let i = 0; i < this.length; i++) {
      const value = this.at(i);
      halves[2 * i] = value;
      halves[2 * i + 1] = Math.floor(value / 2 ** 32);
    }
    for (const [i, value] of this.exact) target[i] = value;
  }
}

/** What the reader of a file needs its tensor to be. */
export interface Expectation {
  /** With a negative number for any size. Its length is the rank. */
  readonly shape?: readonly number[];
  /** For each dimension, the first coordinate that cannot be stored, or a negative number. */
  readonly limits?: readonly number[];
  /** For each dimension that a dense level stores, how many of its coordinates share a position, and otherwise 0. */
  readonly denseBlocks?: readonly number[];
  readonly isComplex: boolean;
  /** The width of integer elements, or 0 for floats. */
  readonly integerBits: number;
}

/** What a format's levels ask of each dimension. A `crdWidth` of 0 stands for `index`. */
export function demandsOf(
  levels: readonly FormatLevel[],
  crdWidth: number,
): Required<Pick<Expectation, "limits" | "denseBlocks">> {
  const outer = levels.filter(({ part }) => part !== "offset").sort((a, b) => a.dimension - b.dimension);
  const isDense = (level: FormatLevel): boolean => arrayNames(level).length === 0;
  return {
    limits: outer.map((level) => (isDense(level) || crdWidth % 64 === 0 ? -1 : 2 ** crdWidth * level.blockSize)),
    denseBlocks: outer.map((level) => (isDense(level) ? level.blockSize : 0)),
  };
}

/** The sizes in a file may ask for this many positions of dense levels, or for this many with each entry. */
const FREE_POSITIONS = 2 ** 24;
const POSITIONS_PER_ENTRY = 256;

/** The entries of a file as they come: unsorted, and with repeats. Coordinates count from 0. */
export class EntryList {
  readonly coordinates: Column[];
  /** The real parts, and the imaginary ones where complex numbers are expected. */
  readonly parts: Column[];
  /** A fault at the line that gave the sizes. */
  readonly sizeError: (reason: string) => TensorFileError;
  private readonly limits: readonly number[];

  /** A size of `Infinity` is not known yet. */
  constructor(
    line: Line,
    readonly shape: number[],
    private readonly expected: Expectation,
  ) {
    const wanted = expected.shape ?? shape;
    if (wanted.length !== shape.length)
      throw line.error(`the file holds a tensor of rank ${shape.length}, but one of rank ${wanted.length} is expected`);
    for (const [d, size] of wanted.entries()) {
      if (size >= 0 && shape[d] === Infinity) shape[d] = size;
      if (size >= 0 && shape[d] !== size)
        throw line.error(`dimension ${d} has the size ${shape[d]}, but ${size} is expected`);
    }
    const { file, number } = line;
    this.sizeError = (reason) => new TensorFileError(file, Math.max(number, 1), reason);
    this.coordinates = shape.map(() => new Column());
    this.parts = expected.isComplex ? [new Column(), new Column()] : [new Column()];
    this.limits = shape.map((_, d) => ((expected.limits?.[d] ?? -1) < 0 ? Infinity : (expected.limits?.[d] ?? 0)));
  }

  get length(): number {
    return this.parts[0].length;
  }

  /** Ends the list. Sizes that only the file gives must not take memory out of all proportion to its entries. */
  finish(): this {
    const { shape, length, expected } = this;
    const positions = (expected.denseBlocks ?? []).reduce(
      (product, block, d) =>
        block === 0 || (expected.shape?.[d] ?? -1) >= 0 ? product : product * Math.ceil(shape[d] / block),
      1,
    );
    if (positions <= Math.max(FREE_POSITIONS, POSITIONS_PER_ENTRY * length)) return this;
    throw this.sizeError(
      `the size ${shape.join(" by ")} takes ${positions} positions of dense levels, and the number of entries is only ${length}; ` +
        "use a format that compresses them, such as DCSR, or give the tensor this shape",
    );
  }

  /** Reads a value or its real part, which must suit the element type. */
  readValue(line: Line): number | bigint {
    const value = line.next("a value");
    const bits = this.expected.integerBits;
    if (bits === 0) return value;
    if (!Number.isInteger(value)) throw line.error(`the tensor holds integers, but the file has '${line.field}'`);
    const exact = Number.isSafeInteger(value)
      ? value
      : BigInt(/^[+-]?\d+$/.test(line.field) ? line.field.replace("+", "") : value);
    if (exact < -(2 ** (bits - 1)) || exact >= 2 ** bits)
      throw line.error(`${line.field} does not fit in ${bits} bits`);
    return exact;
  }

  add(line: Line, at: readonly number[], real: number | bigint, imaginary: number): void {
    for (let d = 0; d < at.length; d++) {
      if (at[d] >= this.limits[d])
        throw line.error(
          `the index ${at[d] + 1} is too large for the format's coordinates, which end at ${this.limits[d]}`,
        );
      this.coordinates[d].push(at[d]);
    }
    this.parts[0].pushExact(real);
    if (this.expected.isComplex) this.parts[1].push(imaginary);
  }
}

/** Takes the lines of one file. */
export interface Parser {
  take(line: Line): void;
  /** `line` is the last one. */
  finish(line: Line): EntryList;
}

/** Entries to write, with coordinates that count from 0. */
export interface Entries {
  readonly shape: readonly number[];
  readonly coordinates: readonly ArrayLike<number | bigint>[];
  /** The values, or their real and imaginary parts. */
  readonly parts: readonly ArrayLike<number | bigint>[];
  readonly holdsIntegers: boolean;
}

const LINES_PER_PIECE = 4096;

function numberText(value: number | bigint): string {
  if (typeof value === "bigint" || Number.isFinite(value)) return Object.is(value, -0) ? "-0" : String(value);
  return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
}

/** A header, and then one line for each entry. Each value has the shortest text that reads back as the same double. */
export function* entryText(header: string, { coordinates, parts }: Entries): Generator<Uint8Array<ArrayBuffer>> {
  const encoder = new TextEncoder();
  yield encoder.encode(header);
  const { length } = parts[0];
  for (let first = 0; first < length; first += LINES_PER_PIECE) {
    let text = "";
    for (let i = first; i < Math.min(length, first + LINES_PER_PIECE); i++) {
      for (const column of coordinates) text += `${Number(column[i]) + 1} `;
      text += `${parts.map((part) => numberText(part[i])).join(" ")}\n`;
    }
    yield encoder.encode(text);
  }
}
