import type { Descriptor } from "@terrace-ir/dialect-std/abi";
import type { Heap } from "./heap.ts";
import type { MemRefPart, Part, ScalarPart } from "./image.ts";

/** What a WebAssembly function takes and returns. */
export type Raw = number | bigint;

export function rawList(returned: unknown): Raw[] {
  if (Array.isArray(returned)) return returned;
  return typeof returned === "number" || typeof returned === "bigint" ? [returned] : [];
}

/** No value, the one value, or all of them in an array, as functions return them. */
export function packed<T>(values: readonly T[]): T | readonly T[] | undefined {
  return values.length > 1 ? values : values[0];
}

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const name = value.constructor?.name ?? "Object";
  return `${/^[AEIO]/.test(name) ? "an" : "a"} ${name}`;
}

function encodeScalar(part: ScalarPart, value: unknown): Raw {
  if (part.kind === "float") {
    if (typeof value === "number") return value;
    throw new TypeError(`must be a number, got ${describe(value)}`);
  }
  const width = part.kind === "integer" ? part.width : part.kind === "index" ? 64 : 32;
  if (typeof value === "boolean" && width === 1) return Number(value);
  if (typeof value !== "bigint" && !(typeof value === "number" && Number.isSafeInteger(value)))
    throw new TypeError(`must be ${width === 1 ? "a boolean" : "a whole number or a bigint"}, got ${describe(value)}`);
  if (value < -(2 ** (width - 1)) || value >= 2 ** width)
    throw new RangeError(`must fit in ${width} bits, got ${value}`);
  const bits = BigInt.asUintN(width, BigInt(value));
  return width > 32 ? bits : Number(bits);
}

function decodeScalar(part: ScalarPart, raw: Raw): unknown {
  if (part.kind !== "integer")
    return part.kind === "pointer" ? Number(raw) >>> 0 : part.kind === "index" ? Number(raw) : raw;
  if (part.width === 1) return raw !== 0;
  if (typeof raw === "bigint") return (part.unsigned ? BigInt.asUintN : BigInt.asIntN)(part.width, raw);
  const spare = 32 - part.width;
  return part.unsigned ? raw >>> 0 : (raw << spare) >> spare;
}

function isDescriptor(value: unknown): value is Descriptor {
  return typeof value === "object" && value !== null && "aligned" in value && "strides" in value;
}

/** Lays values out as the ABI flattens them. The descriptors of unranked memrefs go on the heap, and into `made`. */
export function encode(part: Part, value: unknown, heap: Heap, made: number[]): Raw[] {
  if (part.kind === "complex") {
    if (Array.isArray(value) && value.length === 2) return value.map((each) => encodeScalar({ kind: "float" }, each));
    throw new TypeError(`must be an array of the real and imaginary parts, got ${describe(value)}`);
  }
  if (part.kind !== "memref") return [encodeScalar(part, value)];
  if (!isDescriptor(value)) throw new TypeError(`must be a memref's descriptor, got ${describe(value)}`);
  const { allocated, aligned, offset, sizes, strides } = value;
  const flat: Raw[] = [allocated, aligned, BigInt(offset)];
  for (const size of sizes) flat.push(BigInt(size));
  for (const stride of strides) flat.push(BigInt(stride));
  if (part.shape) return flat;
  const indices = flat.slice(2).map(BigInt);
  const address = heap.alloc(8 + 8 * indices.length);
  made.push(address);
  new Uint32Array(heap.buffer, address, 2).set([allocated, aligned]);
  new BigInt64Array(heap.buffer, address + 8, indices.length).set(indices);
  return [BigInt(sizes.length), address];
}

/** Reads flattened values, one part after another. */
export class Decoder {
  private next = 0;

  constructor(
    private readonly raw: readonly Raw[],
    private readonly heap: Heap,
    /** Is told where the descriptors of the unranked memrefs were. */
    private readonly descriptors?: number[],
  ) {}

  value(part: Part): unknown {
    if (part.kind === "complex") return [this.number(), this.number()];
    return part.kind === "memref" ? this.descriptor(part) : decodeScalar(part, this.raw[this.next++]);
  }

  // A host function may be called every microsecond, so these make no arrays but the descriptor's own.
  descriptor({ shape }: MemRefPart): Descriptor {
    if (!shape) return this.stored(this.number(), this.number() >>> 0);
    const [allocated, aligned, offset] = [this.number() >>> 0, this.number() >>> 0, this.number()];
    return {
      allocated,
      aligned,
      offset,
      sizes: shape.map(() => this.number()),
      strides: shape.map(() => this.number()),
    };
  }

  private stored(rank: number, address: number): Descriptor {
    const view = this.heap.viewBelow(address + 16 + 16 * rank);
    this.descriptors?.push(address);
    const sizes: number[] = [];
    const strides: number[] = [];
    for (let i = 0; i < rank; i++) {
      sizes.push(indexAt(view, address + 16 + 8 * i));
      strides.push(indexAt(view, address + 16 + 8 * (rank + i)));
    }
    const allocated = view.getUint32(address, true);
    return {
      allocated,
      aligned: view.getUint32(address + 4, true),
      offset: indexAt(view, address + 8),
      sizes,
      strides,
    };
  }

  private number(): number {
    return Number(this.raw[this.next++]);
  }
}

function indexAt(view: DataView, address: number): number {
  return view.getUint32(address, true) + view.getInt32(address + 4, true) * 2 ** 32;
}
