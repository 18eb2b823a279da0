import { TerraceError } from "../diagnostics/diagnostic.ts";
import { bytesToHex, quote } from "../text/strings.ts";
import type { TextPrinter } from "../text/text-printer.ts";
import { Attribute, type TypeElision } from "./attribute.ts";
import { typedText } from "./attributes.ts";
import { bitsOf, ElementStorage, type ScalarAttr } from "./element-storage.ts";
import type { RankedType } from "./shaped-types.ts";
import type { Type } from "./type.ts";
import { ComplexType, type IntegerType, i1, i64, isScalar, type ScalarType } from "./types.ts";
import { Uniquer } from "./uniquer.ts";

/** Above this many elements, a constant prints in hex. */
const LARGEST_LISTED = 100;
/** The most bytes that a sparse constant may be filled out to. */
const MAX_FILLED_BYTES = 2 ** 27;

/** Finds the object with these bytes, stepping past others whose hash is the same. */
function uniqueBytes<T extends { readonly data: ElementStorage }>(
  table: Uniquer<T>,
  type: Type,
  bytes: Uint8Array,
  create: () => T,
): T {
  let hash = bytes.length;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  for (let key = `${type.id} ${bytes.length} ${hash}`; ; key += "+") {
    const found = table.find(key);
    if (!found) return table.add(key, create());
    if (found.data.bytes.every((byte, i) => byte === bytes[i])) return found;
  }
}

/** `[[a, b], [c, d]]`, one element for a splat, or nothing where there are no elements. */
function nestedText(shape: readonly number[], isSplat: boolean, element: (index: number) => string): string {
  if (isSplat) return element(0);
  if (shape.includes(0)) return "";
  let next = 0;
  const level = (depth: number): string =>
    depth === shape.length
      ? element(next++)
      : `[${Array.from({ length: shape[depth] }, () => level(depth + 1)).join(", ")}]`;
  return level(0);
}

/** The scalar type in which elements are stored, and how many scalars make one element. */
export function storageOf(elementType: Type): { scalar: ScalarType; parts: number } | undefined {
  if (elementType instanceof ComplexType) return { scalar: elementType.elementType, parts: 2 };
  return isScalar(elementType) ? { scalar: elementType, parts: 1 } : undefined;
}

/** `dense<...>`: a constant vector or tensor of numbers. One whose elements are all equal stores only one. */
export class DenseElementsAttr extends Attribute {
  private static readonly table = new Uniquer<DenseElementsAttr>();

  private constructor(
    override readonly type: RankedType,
    /** The scalars in row-major order; a complex number takes two. */
    readonly data: ElementStorage,
    readonly isSplat: boolean,
  ) {
    super();
  }

  /** From the little-endian bytes of all elements, or of the one that all equal. It keeps the array. */
  static fromBytes(type: RankedType, bytes: Uint8Array): DenseElementsAttr {
    const storage = storageOf(type.elementType);
    if (!storage || !type.hasStaticShape) throw new TerraceError(`${type} cannot hold a constant of numbers`);
    const size = ElementStorage.strideOf(storage.scalar) * storage.parts;
    if (bytes.length !== size && bytes.length !== size * type.elementCount) {
      throw new TerraceError(`a constant of ${type} takes ${size * type.elementCount} bytes, got ${bytes.length}`);
    }
    const isSplat = bytes.length > 0 && bytes.every((byte, i) => byte === bytes[i % size]);
    const data = new ElementStorage(storage.scalar, isSplat ? bytes.slice(0, size) : bytes);
    return uniqueBytes(DenseElementsAttr.table, type, data.bytes, () => new DenseElementsAttr(type, data, isSplat));
  }

  /** From all scalars in row-major order, or from those of the one element that all equal. */
  static get(type: RankedType, scalars: readonly ScalarAttr[]): DenseElementsAttr {
    const scalar = storageOf(type.elementType)?.scalar;
    if (!scalar || scalars.some((each) => each.type !== scalar)) {
      throw new TerraceError(`the elements of a constant of ${type} must be of type ${type.elementType}`);
    }
    return DenseElementsAttr.fromBytes(
      type,
      ElementStorage.build(scalar, scalars.length, (i) => bitsOf(scalars[i])).bytes,
    );
  }

  /** The scalar that all elements equal, if they do and are not complex. */
  get splatValue(): ScalarAttr | undefined {
    return this.isSplat && this.data.length === 1 ? this.data.at(0) : undefined;
  }

  /** The scalar at a row-major position. The parts of complex element `i` are at `2 * i` and `2 * i + 1`. */
  at(index: number): ScalarAttr {
    return this.data.at(index % this.data.length);
  }

  /** The same elements in another shape or container. */
  reshape(type: RankedType): DenseElementsAttr {
    return DenseElementsAttr.fromBytes(type, this.data.bytes);
  }

  /** What stands between `dense<` and `>`. */
  literal(allowHex = true): string {
    const { data, type } = this;
    if (allowHex && !this.isSplat && type.elementCount > LARGEST_LISTED) {
      return `"${bytesToHex(type.elementType === i1 ? packBits(data.bytes) : data.bytes)}"`;
    }
    const complex = type.elementType instanceof ComplexType;
    return nestedText(type.shape, this.isSplat, (i) =>
      complex ? `(${data.text(2 * i)},${data.text(2 * i + 1)})` : data.text(i),
    );
  }

  print(p: TextPrinter, elision: TypeElision): string {
    return typedText(`dense<${this.literal()}>`, this.type, p, elision);
  }
}

function packBits(bits: Uint8Array): Uint8Array {
  const packed = new Uint8Array(Math.ceil(bits.length / 8));
  for (let i = 0; i < bits.length; i++) packed[i >> 3] |= bits[i] << (i & 7);
  return packed;
}

/** `dense<["a", "b"]>`: a constant whose elements are not numbers. */
export class DenseStringElementsAttr extends Attribute {
  private static readonly table = new Uniquer<DenseStringElementsAttr>();

  private constructor(
    override readonly type: RankedType,
    /** All strings, or the one that all equal. */
    readonly strings: readonly string[],
  ) {
    super();
  }

  static get(type: RankedType, strings: readonly string[]): DenseStringElementsAttr {
    const stored = strings.every((each) => each === strings[0]) ? strings.slice(0, 1) : [...strings];
    const key = `${type.id} ${JSON.stringify(stored)}`;
    const table = DenseStringElementsAttr.table;
    return table.find(key) ?? table.add(key, new DenseStringElementsAttr(type, stored));
  }

  literal(): string {
    return nestedText(this.type.shape, this.strings.length === 1, (i) => quote(this.strings[i]));
  }

  print(p: TextPrinter, elision: TypeElision): string {
    return typedText(`dense<${this.literal()}>`, this.type, p, elision);
  }
}

/** `sparse<indices, values>`: a constant that is zero but for the listed elements. */
export class SparseElementsAttr extends Attribute {
  private static readonly table = new Uniquer<SparseElementsAttr>();

  private constructor(
    override readonly type: RankedType,
    /** One row of `i64` coordinates per value. */
    readonly indices: DenseElementsAttr,
    readonly values: DenseElementsAttr | DenseStringElementsAttr,
  ) {
    super();
    const [rows, columns = 1] = indices.type.shape;
    const fits = indices.type.rank <= 2 && columns === type.rank && indices.type.elementType === i64;
    if (!fits || values.type.rank !== 1 || values.type.shape[0] !== rows) {
      throw new TerraceError(
        `a sparse constant of ${type} needs ${type.rank} coordinates per value, got ${indices.type} and ${values.type}`,
      );
    }
    for (let entry = 0; entry < rows; entry++) {
      const coordinates = this.coordinates(entry);
      if (coordinates.some((coordinate, d) => coordinate < 0 || coordinate >= type.shape[d])) {
        throw new TerraceError(`the coordinates [${coordinates.join(", ")}] lie outside ${type}`);
      }
    }
  }

  static get(type: RankedType, indices: DenseElementsAttr, values: SparseElementsAttr["values"]): SparseElementsAttr {
    const key = `${type.id} ${indices.id} ${values.id}`;
    const table = SparseElementsAttr.table;
    return table.find(key) ?? table.add(key, new SparseElementsAttr(type, indices, values));
  }

  get entryCount(): number {
    return this.indices.type.shape[0];
  }

  coordinates(entry: number): number[] {
    const { data } = this.indices;
    return this.type.shape.map((_, d) => Number(data.integer((entry * this.type.rank + d) % data.length)));
  }

  print(p: TextPrinter, elision: TypeElision): string {
    const body = this.indices.type.elementCount === 0 ? "" : `${this.indices.literal(false)}, ${this.values.literal()}`;
    return typedText(`sparse<${body}>`, this.type, p, elision);
  }
}

/** Bytes that stand at the end of a file, under a name. */
export interface Resource {
  readonly name: string;
  blob?: { readonly alignment: number; readonly bytes: Uint8Array };
}

/** `dense_resource<name>`: a constant whose bytes are a resource. */
export class DenseResourceAttr extends Attribute {
  private static readonly tables = new WeakMap<Resource, Uniquer<DenseResourceAttr>>();

  private constructor(
    override readonly type: RankedType,
    readonly resource: Resource,
  ) {
    super();
  }

  static get(type: RankedType, resource: Resource): DenseResourceAttr {
    const table = DenseResourceAttr.tables.get(resource) ?? new Uniquer();
    DenseResourceAttr.tables.set(resource, table);
    return table.find(type.id) ?? table.add(type.id, new DenseResourceAttr(type, resource));
  }

  print(p: TextPrinter, elision: TypeElision): string {
    return typedText(`dense_resource<${p.resource(this.resource)}>`, this.type, p, elision);
  }
}

/** `array<i32: 1, 2>`: a flat list of numbers. */
export class DenseArrayAttr extends Attribute {
  private static readonly table = new Uniquer<DenseArrayAttr>();
  private numberList: readonly number[] | undefined = undefined;

  private constructor(readonly data: ElementStorage) {
    super();
  }

  static fromStorage(data: ElementStorage): DenseArrayAttr {
    return uniqueBytes(DenseArrayAttr.table, data.type, data.bytes, () => new DenseArrayAttr(data));
  }

  static ofIntegers(type: IntegerType, values: readonly (number | bigint)[]): DenseArrayAttr {
    return DenseArrayAttr.fromStorage(ElementStorage.build(type, values.length, (i) => BigInt(values[i])));
  }

  get elementType(): ScalarType {
    return this.data.type;
  }

  /** The elements as doubles. */
  get numbers(): readonly number[] {
    this.numberList ??= Array.from({ length: this.data.length }, (_, i) => Number(this.data.at(i).value));
    return this.numberList;
  }

  /** `1, 2` */
  literal(): string {
    return Array.from({ length: this.data.length }, (_, i) => this.data.text(i)).join(", ");
  }

  print(p: TextPrinter): string {
    return `array<${p.type(this.elementType)}${this.data.length > 0 ? `: ${this.literal()}` : ""}>`;
  }
}

/** Any constant with a shape. */
export type ElementsAttr = DenseElementsAttr | DenseStringElementsAttr | SparseElementsAttr | DenseResourceAttr;

export function isElementsAttr(attribute: Attribute): attribute is ElementsAttr {
  return [DenseElementsAttr, DenseStringElementsAttr, SparseElementsAttr, DenseResourceAttr].some(
    (kind) => attribute instanceof kind,
  );
}

/** The numbers of a constant in dense form. Nothing for strings, or for a resource whose bytes the file left out. */
export function toDenseElements(attribute: ElementsAttr): DenseElementsAttr | undefined {
  if (attribute instanceof DenseElementsAttr) return attribute;
  if (attribute instanceof DenseResourceAttr) {
    const { blob } = attribute.resource;
    return blob && DenseElementsAttr.fromBytes(attribute.type, blob.bytes);
  }
  if (!(attribute instanceof SparseElementsAttr && attribute.values instanceof DenseElementsAttr)) return undefined;
  const { type, values } = attribute;
  const size = values.data.stride * storageOf(type.elementType)!.parts;
  if (type.elementCount * size > MAX_FILLED_BYTES) {
    throw new TerraceError(
      `a sparse constant of ${type} takes more than ${MAX_FILLED_BYTES} bytes with its zeros; store its entries in a buffer instead`,
    );
  }
  const bytes = new Uint8Array(type.elementCount * size);
  // Backwards, so that the first of two entries at one place wins.
  for (let entry = attribute.entryCount - 1; entry >= 0; entry--) {
    const position = attribute.coordinates(entry).reduce((sum, coordinate, d) => sum * type.shape[d] + coordinate, 0);
    const start = values.isSplat ? 0 : entry * size;
    bytes.set(values.data.bytes.subarray(start, start + size), position * size);
  }
  return DenseElementsAttr.fromBytes(type, bytes);
}
