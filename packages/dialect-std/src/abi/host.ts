/** Grows when compiled code and a runtime of the version before could no longer work together. */
export const ABI_VERSION = 1;

/** The typed array for each element type. `f16` and `bf16` are given as their bits. */
export interface ElementArrays {
  i1: Uint8Array;
  i8: Int8Array;
  i16: Int16Array;
  i32: Int32Array;
  i64: BigInt64Array;
  ui8: Uint8Array;
  ui16: Uint16Array;
  ui32: Uint32Array;
  ui64: BigUint64Array;
  index: BigInt64Array;
  f16: Uint16Array;
  bf16: Uint16Array;
  f32: Float32Array;
  f64: Float64Array;
}

export type ElementName = keyof ElementArrays;
export type TypedArray = ElementArrays[ElementName];

/** Elements in row-major order. The parts of a complex number lie side by side in `data`. */
export interface ShapedArray<Data extends TypedArray = TypedArray> {
  readonly data: Data;
  readonly shape: readonly number[];
}

/** An array in a program's memory, which calls use in place. `data` is a view that is right however memory has grown. */
export interface ResidentArray<Data extends TypedArray = TypedArray> extends ShapedArray<Data> {
  /** Of the first element. */
  readonly address: number;
  /** Frees the memory. */
  dispose(): void;
}

/** A memref, ranked or not, as a host function takes and returns it. The offset and strides count elements. */
export interface Descriptor {
  readonly allocated: number;
  readonly aligned: number;
  readonly offset: number;
  readonly sizes: readonly number[];
  readonly strides: readonly number[];
}

export interface Files {
  /** The bytes of a file, piece by piece. Throws where it cannot be read. */
  read(path: string): Iterable<Uint8Array>;
  write(path: string, pieces: Iterable<Uint8Array>): void;
}

/** What a runtime module is given: one program, as one thread sees it. */
export interface Host {
  /** All of the program's memory. Read this again after anything that may allocate. */
  readonly buffer: ArrayBufferLike;
  /** A view of `buffer`, under the same rule. Memory is little-endian. */
  readonly view: DataView;
  /** Memory from the program's heap, which compiled code may free. It is not zeroed. */
  alloc(bytes: number, alignment?: number): number;
  free(address: number): void;
  /** A zeroed array on the program's heap. */
  allocArray<Name extends ElementName>(element: Name, shape: readonly number[]): ResidentArray<ElementArrays[Name]>;
  /** The UTF-8 text at an address: `length` bytes, or those before a zero byte. */
  readString(address: number, length?: number): string;
  /** Puts a text on the heap with a zero byte after it, and returns its address. */
  allocString(text: string): number;
  /** Adds to the program's output. */
  write(text: string): void;
  writeError(text: string): void;
  /** Passes on what has been written and is still held back. */
  flush(): void;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly files: Files;
  /** Values by name from whoever made the target, such as a GPU device. Only the calling thread has them. */
  readonly services: Readonly<Record<string, unknown>>;
  /** Ends the call into the program with an exit status. */
  exit(status: number): never;
  /** As `exit`, for an error: where the program runs on several images, it ends them all. */
  abort(status: number): never;
  /** Runs an action when the program is disposed of. */
  onDispose(action: () => void): void;
}

/**
 * The default export of a module of host functions: it makes them, by name, for one program.
 *
 * Arguments and results are a `bigint` for integers of over 32 bits, a boolean for `i1`, a `Descriptor` for a memref, and a number for all
 * else, `index` and addresses included. Several results are an array. What a function throws ends the program, with
 * its message at the location of the call.
 */
export type HostRuntime = (host: Host) => Readonly<Record<string, (...args: never[]) => unknown>>;

/** Turns one dialect's JavaScript values into those of a `Crossing`'s parts, and back. */
export interface Converter {
  /** Throws for a value that does not fit. The message follows the name of the argument. */
  toParts(value: unknown): readonly unknown[];
  fromParts(parts: readonly unknown[]): unknown;
}

/** The default export of a converter's module. `data` is the crossing's. */
export type ConverterRuntime<Data = never> = (host: Host, data: Data) => Converter;
