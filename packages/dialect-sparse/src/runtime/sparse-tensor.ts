import type { ElementArrays, ElementName, ResidentArray, ShapedArray } from "@terrace-ir/dialect-std/abi";
import { arrange } from "./arrange.ts";
import { rankOf, type SparseFormat } from "./format.ts";
import {
  type ArrayClass,
  arrayNames,
  forEachEntry,
  type IndexArray,
  indexArray,
  indexClass,
  type LevelArrays,
  type Numbers,
  validate,
  widthOf,
} from "./level-arrays.ts";

/** The array of values for each element type. The parts of a complex number lie side by side. */
export interface ValueArrays extends Omit<ElementArrays, `ui${string}`> {
  "complex<f32>": Float32Array;
  "complex<f64>": Float64Array;
}

export type SparseElement = keyof ValueArrays;
type ValueArray = ValueArrays[SparseElement];

const VALUE_CLASSES: { readonly [Name in SparseElement]: ArrayClass<ValueArrays[Name]> } = {
  i1: Uint8Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  index: BigInt64Array,
  f16: Uint16Array,
  bf16: Uint16Array,
  f32: Float32Array,
  f64: Float64Array,
  "complex<f32>": Float32Array,
  "complex<f64>": Float64Array,
};

export function isSparseElement(name: string): name is SparseElement {
  return Object.hasOwn(VALUE_CLASSES, name);
}

export function partCount(element: SparseElement): 1 | 2 {
  return element.startsWith("complex") ? 2 : 1;
}

export function holdsIntegers(element: SparseElement): boolean {
  return element.startsWith("i");
}

export interface TensorOptions<Element extends SparseElement> {
  readonly format: SparseFormat;
  /** The default is "f64". */
  readonly element?: Element;
}

/** Entries in any order: entry `i` is `values[i]` at `coordinates[0][i]`, `coordinates[1][i]` and so on, from 0. */
export interface Triplets<Coordinates = Numbers, Values = Numbers> {
  readonly shape: readonly number[];
  readonly coordinates: readonly Coordinates[];
  readonly values: Values;
}

/** A tensor as its format stores it. */
export interface SparseArrays {
  readonly shape: readonly number[];
  readonly levels: readonly LevelArrays<Numbers>[];
  readonly values: Numbers;
}

/** What can keep arrays in its memory: a compiled program. */
export interface ArrayOwner {
  alloc<Name extends ElementName>(element: Name, shape: readonly number[]): ResidentArray<ElementArrays[Name]>;
}

interface Holder<Data> {
  readonly data: Data;
  dispose?(): void;
}

interface Contents<Values> {
  readonly levels: readonly LevelArrays<Holder<IndexArray>>[];
  readonly values: Holder<Values>;
}

function checkShape(format: SparseFormat, element: string, shape: readonly number[]): void {
  if (!Array.isArray(format?.levels)) throw new TypeError("'format' must be a sparse format, such as CSR");
  if (!isSparseElement(element))
    throw new TypeError(`'element' must be one of ${Object.keys(VALUE_CLASSES).join(", ")}, got ${element}`);
  if (
    !Array.isArray(shape) ||
    shape.length !== rankOf(format) ||
    !shape.every((size) => Number.isSafeInteger(size) && size >= 0)
  )
    throw new RangeError(`the format needs a shape of ${rankOf(format)} whole numbers from 0 up, got [${shape}]`);
}

/** Adds a number to an element, in the element's own type. */
function accumulate(
  values: ValueArray,
  element: SparseElement,
  at: number,
  value: number | bigint,
  isFirst: boolean,
): void {
  if (holdsIntegers(element) && typeof value !== "bigint" && !Number.isInteger(value))
    throw new RangeError(`a value of ${element} must be a whole number, got ${value}`);
  if (values instanceof BigInt64Array) values[at] += BigInt(value);
  else if (element === "i1") values[at] |= Number(Boolean(value));
  else if (isFirst) values[at] = Number(value);
  else if (values instanceof Uint16Array)
    throw new RangeError(`entries of ${element} are given as bits, so repeated ones cannot be added`);
  else values[at] += Number(value);
}

/** A copy in a program's memory, with a view that is right however that has grown. */
function resident<Data extends ValueArray | IndexArray>(
  program: ArrayOwner,
  source: Holder<Data>,
  kind: ArrayClass<Data>,
): Holder<Data> {
  const { length, byteLength } = source.data;
  const memory = program.alloc("f64", [Math.ceil(byteLength / 8)]);
  const { buffer, byteOffset } = source.data;
  new Uint8Array(memory.data.buffer, memory.address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
  return {
    get data() {
      return new kind(memory.data.buffer, memory.address, length);
    },
    dispose: () => memory.dispose(),
  };
}

function mapArrays<From, To>(
  levels: readonly LevelArrays<From>[],
  map: (array: From, name: keyof LevelArrays) => To,
): LevelArrays<To>[] {
  return levels.map(({ positions, coordinates }) => ({
    ...(positions && { positions: map(positions, "positions") }),
    ...(coordinates && { coordinates: map(coordinates, "coordinates") }),
  }));
}

/** Marks tensors whose arrays have been checked, also for the copy of this module in a program compiled ahead of time. */
export const CHECKED: unique symbol = Symbol.for("terrace.SparseTensor");

/**
 * A sparse tensor that compiled functions take and return. It is checked once, when it is made. Its arrays are copied
 * into a program for each call, unless `moveTo` has put them there.
 */
export class SparseTensor<Element extends SparseElement = SparseElement> {
  /** @internal */
  readonly [CHECKED] = true;
  private contents: Contents<ValueArrays[Element]> | undefined;

  /** @internal The arrays must be valid. */
  constructor(
    readonly format: SparseFormat,
    readonly element: Element,
    readonly shape: readonly number[],
    levels: readonly LevelArrays[],
    values: ValueArrays[Element],
  ) {
    this.contents = { levels: mapArrays(levels, (data) => ({ data })), values: { data: values } };
  }

  /** Entries with the same coordinates add up. */
  static fromTriplets(triplets: Triplets, options: TensorOptions<"f64">): SparseTensor<"f64">;
  static fromTriplets<Element extends SparseElement>(
    triplets: Triplets,
    options: TensorOptions<Element>,
  ): SparseTensor<Element>;
  static fromTriplets({ shape, coordinates, values }: Triplets, options: TensorOptions<SparseElement>): SparseTensor {
    const { format, element = "f64" } = options;
    checkShape(format, element, shape);
    const parts = partCount(element);
    const length = values.length / parts;
    if (coordinates.length !== shape.length || coordinates.some((list) => list.length !== length))
      throw new RangeError(
        `${length} values of rank ${shape.length} need as many lists of as many coordinates, got [${coordinates.map((list) => list.length)}]`,
      );
    const coordinate = (d: number, i: number): number => {
      const at = Number(coordinates[d][i]);
      if (Number.isInteger(at) && at >= 0 && at < shape[d]) return at;
      throw new RangeError(
        `entry #${i} has the coordinate ${coordinates[d][i]} in dimension ${d}, whose size is ${shape[d]}`,
      );
    };
    return SparseTensor.pack(format, element, shape, length, coordinate, (i, part) => values[i * parts + part]);
  }

  /** Takes the arrays of each level, such as `[{}, { positions, coordinates }]` for CSR. It keeps copies of them. */
  static fromArrays(arrays: SparseArrays, options: TensorOptions<"f64">): SparseTensor<"f64">;
  static fromArrays<Element extends SparseElement>(
    arrays: SparseArrays,
    options: TensorOptions<Element>,
  ): SparseTensor<Element>;
  static fromArrays({ shape, levels, values }: SparseArrays, options: TensorOptions<SparseElement>): SparseTensor {
    const { format, element = "f64" } = options;
    checkShape(format, element, shape);
    const given = levels.map((level) => (["positions", "coordinates"] as const).filter((name) => level[name]));
    const describe = (names: readonly string[][]): string =>
      `[${names.map((each) => `{${each.join(", ")}}`).join(", ")}]`;
    const [found, needed] = [given, format.levels.map(arrayNames)].map(describe);
    if (found !== needed) throw new TypeError(`the format needs the levels ${needed}, got ${found}`);
    const copies = mapArrays(levels, (numbers, name) => indexArray(format, name, numbers));
    const length = validate(format, shape, copies) * partCount(element);
    if (values.length !== length) throw new RangeError(`the levels need ${length} values, got ${values.length}`);
    const stored = new VALUE_CLASSES[element](length);
    for (let i = 0; i < length; i++) accumulate(stored, element, i, values[i], true);
    return new SparseTensor(format, element, [...shape], copies, stored);
  }

  /** @internal */
  static pack<Element extends SparseElement>(
    format: SparseFormat,
    element: Element,
    shape: readonly number[],
    length: number,
    coordinate: (dimension: number, entry: number) => number,
    value: (entry: number, part: number) => number | bigint,
  ): SparseTensor<Element> {
    const { levels, valueCount, order, positions } = arrange(format, shape, length, coordinate);
    const parts = partCount(element);
    const values = new VALUE_CLASSES[element](valueCount * parts);
    for (let i = 0; i < length; i++) {
      const isFirst = i === 0 || positions[i - 1] !== positions[i];
      for (let part = 0; part < parts; part++)
        accumulate(values, element, positions[i] * parts + part, value(order[i], part), isFirst);
    }
    return new SparseTensor(format, element, [...shape], levels, values);
  }

  private get live(): Contents<ValueArrays[Element]> {
    if (!this.contents) throw new TypeError("the sparse tensor has been disposed of");
    return this.contents;
  }

  /** The positions and coordinates of each level. Do not change them. */
  get levels(): readonly LevelArrays[] {
    return mapArrays(this.live.levels, ({ data }) => data);
  }

  /** The stored values, in the order of storage. Write to them, and the next call sees it. */
  get values(): ValueArrays[Element] {
    return this.live.values.data;
  }

  /** The stored entries, in the order of storage. */
  toTriplets(): Triplets<Float64Array, ValueArrays[Element]> {
    const { format, element, shape, levels, values } = this;
    const parts = partCount(element);
    let [length, next] = [0, 0];
    forEachEntry(format, shape, levels, () => length++);
    const coordinates = shape.map(() => new Float64Array(length));
    const listed = new VALUE_CLASSES[element](length * parts);
    forEachEntry(format, shape, levels, (at, position) => {
      for (let d = 0; d < at.length; d++) coordinates[d][next] = at[d];
      for (let part = 0; part < parts; part++) listed[next * parts + part] = values[position * parts + part];
      next++;
    });
    return { shape, coordinates, values: listed };
  }

  /** All elements, in row-major order. */
  toDense(): ShapedArray<ValueArrays[Element]> {
    const { format, element, shape, levels, values } = this;
    const parts = partCount(element);
    const data = new VALUE_CLASSES[element](shape.reduce((product, size) => product * size, parts));
    forEachEntry(format, shape, levels, (at, position) => {
      const place = at.reduce((outer, coordinate, d) => outer * shape[d] + coordinate, 0);
      for (let part = 0; part < parts; part++)
        accumulate(data, element, place * parts + part, values[position * parts + part], !data[place * parts + part]);
    });
    return { data, shape };
  }

  /** Moves the arrays into a program's memory, where its calls use them without a copy, until `dispose`. */
  moveTo(program: ArrayOwner): this {
    const { format, element, live } = this;
    const levels = mapArrays(live.levels, (holder, name) =>
      resident(program, holder, indexClass(widthOf(format, name))),
    );
    const values = resident(program, live.values, VALUE_CLASSES[element]);
    this.dispose();
    this.contents = { levels, values };
    return this;
  }

  /** Frees the arrays. */
  dispose(): void {
    const { contents } = this;
    this.contents = undefined;
    mapArrays(contents?.levels ?? [], (holder) => holder.dispose?.());
    contents?.values.dispose?.();
  }
}
