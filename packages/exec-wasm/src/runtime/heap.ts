import type { ElementArrays, ElementName, ResidentArray, TypedArray } from "@terrace-ir/dialect-std/abi";

interface ArrayClass<Data> {
  new (length: number): Data;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Data;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

export const ARRAY_CLASSES: { readonly [Name in ElementName]: ArrayClass<ElementArrays[Name]> } = {
  i1: Uint8Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  ui8: Uint8Array,
  ui16: Uint16Array,
  ui32: Uint32Array,
  ui64: BigUint64Array,
  index: BigInt64Array,
  f16: Uint16Array,
  bf16: Uint16Array,
  f32: Float32Array,
  f64: Float64Array,
};

export function product(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total * size, 1);
}

export function isShape(shape: unknown): shape is readonly number[] {
  return Array.isArray(shape) && shape.every((size) => Number.isSafeInteger(size) && size >= 0);
}

export interface Allocator {
  alloc(bytes: bigint, alignment: bigint): number;
  free(address: number): void;
}

/**
 * V8 does not count a shared memory when it decides to collect garbage, so disposed ones would pile up. Each is given a
 * buffer of its size that does count, and that nothing ever touches.
 */
const weights = new WeakMap<WebAssembly.Memory, ArrayBuffer>();
const HEAVIEST = 1 << 27;

/** A program's memory, as JavaScript uses it. */
export class Heap {
  private cachedView: DataView | undefined;
  /** The same bytes. Its length turns zero if growth detaches them. */
  private cachedBytes: Uint8Array | undefined;
  /** A shared memory's earlier buffers still show it. */
  private readonly buffers = new WeakSet<ArrayBufferLike>();

  constructor(private live: { readonly memory: WebAssembly.Memory; readonly allocator: Allocator } | undefined) {}

  get isDisposed(): boolean {
    return this.live === undefined;
  }

  get memory(): WebAssembly.Memory {
    return this.parts.memory;
  }

  get view(): DataView {
    const { buffer } = this.memory;
    if (this.cachedView?.buffer !== buffer) {
      this.cachedView = new DataView(buffer);
      this.cachedBytes = new Uint8Array(buffer);
      this.buffers.add(buffer);
    }
    return this.cachedView;
  }

  /** A view of at least the bytes below `end`. It spares asking the memory for its buffer, which is slow. */
  viewBelow(end: number): DataView {
    return this.cachedView && this.cachedBytes && end <= this.cachedBytes.length ? this.cachedView : this.view;
  }

  get buffer(): ArrayBufferLike {
    return this.view.buffer;
  }

  private get parts(): NonNullable<Heap["live"]> {
    if (!this.live) throw new TypeError("the program has been disposed of");
    return this.live;
  }

  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.buffer, address, length);
  }

  holds(array: ArrayBufferView): boolean {
    return this.buffers.has(array.buffer);
  }

  alloc(bytes: number, alignment = 16): number {
    return this.parts.allocator.alloc(BigInt(Math.min(bytes, 2 ** 62)), BigInt(alignment)) >>> 0;
  }

  free(address: number): void {
    this.parts.allocator.free(address);
  }

  allocArray<Name extends ElementName>(
    element: Name,
    shape: readonly number[],
    lanes = 1,
  ): ResidentArray<ElementArrays[Name]> {
    if (!Object.hasOwn(ARRAY_CLASSES, element))
      throw new TypeError(`there is no element type '${element}'; there are ${Object.keys(ARRAY_CLASSES).join(", ")}`);
    if (!isShape(shape)) throw new TypeError(`a shape is an array of whole numbers from 0 up, got ${shape}`);
    const bytes = product(shape) * lanes * ARRAY_CLASSES[element].BYTES_PER_ELEMENT;
    const address = this.alloc(bytes);
    this.bytes(address, bytes).fill(0);
    return new HeapArray(this, ARRAY_CLASSES[element], { address, allocated: address, shape: [...shape], lanes });
  }

  readString(address: number, length?: number): string {
    const rest = new Uint8Array(this.buffer, address, length);
    return new TextDecoder().decode(rest.slice(0, length ?? rest.indexOf(0)));
  }

  allocString(text: string): number {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const address = this.alloc(bytes.length);
    this.bytes(address, bytes.length).set(bytes);
    return address;
  }

  dispose(): void {
    if (this.live) weights.set(this.memory, new ArrayBuffer(Math.min(this.buffer.byteLength, HEAVIEST)));
    this.live = this.cachedView = this.cachedBytes = undefined;
  }
}

interface Placement {
  readonly address: number;
  readonly allocated: number;
  readonly shape: readonly number[];
  readonly lanes: number;
}

export class HeapArray<Data extends TypedArray> implements ResidentArray<Data> {
  readonly address: number;
  readonly shape: readonly number[];
  #view: Data | undefined;
  #placement: Placement | undefined;
  readonly #heap: Heap;
  readonly #arrayClass: ArrayClass<Data>;

  constructor(heap: Heap, arrayClass: ArrayClass<Data>, placement: Placement) {
    this.address = placement.address;
    this.shape = placement.shape;
    this.#heap = heap;
    this.#arrayClass = arrayClass;
    this.#placement = placement;
  }

  get data(): Data {
    if (!this.#placement) throw new TypeError("the array has been disposed of");
    const { buffer } = this.#heap;
    if (this.#view?.buffer !== buffer)
      this.#view = new this.#arrayClass(buffer, this.address, product(this.shape) * this.#placement.lanes);
    return this.#view;
  }

  dispose(): void {
    if (this.#placement && !this.#heap.isDisposed) this.#heap.free(this.#placement.allocated);
    this.#placement = this.#view = undefined;
  }
}
