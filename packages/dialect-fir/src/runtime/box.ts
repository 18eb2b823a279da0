import { ATTRIBUTE, BOX, type Category, categoryOf, typeCode } from "./box-layout.ts";
import type { ElementType, Scalar, Storage } from "./storage.ts";

export interface Axis {
  readonly lower: number;
  readonly extent: number;
  /** In bytes. */
  readonly stride: number;
}

export function intrinsicType(category: Category, kind: number): ElementType {
  return { type: typeCode(category, kind), elementBytes: category === "complex" ? 2 * kind : kind };
}

export function stringType(length: number): ElementType {
  return { type: typeCode("character", 1), elementBytes: length };
}

export function product(numbers: readonly number[]): number {
  return numbers.reduce((x, y) => x * y, 1);
}

/** The address of each element, in Fortran's order. */
export function addressesOf(base: number, axes: readonly Omit<Axis, "lower">[]): Uint32Array {
  const addresses = new Uint32Array(product(axes.map(({ extent }) => Math.max(extent, 0)))).fill(base, 0, 1);
  let done = 1;
  for (const { extent, stride } of addresses.length > 0 ? axes : []) {
    for (let i = done; i < done * extent; i++) addresses[i] = addresses[i - done] + stride;
    done *= extent;
  }
  return addresses;
}

const HIGH = 2 ** 32;

/** A copy of the box at an address. `save` writes changes back. */
export class Box implements ElementType {
  base: number;
  type: number;
  elementBytes: number;
  attribute: number;
  axes: readonly Axis[];

  constructor(
    readonly storage: Storage,
    readonly address: number,
  ) {
    const { view } = storage.host;
    const long = (offset: number): number =>
      view.getUint32(address + offset, true) + HIGH * view.getInt32(address + offset + 4, true);
    this.base = view.getUint32(address + BOX.base, true);
    this.type = view.getUint32(address + BOX.type, true);
    this.elementBytes = long(BOX.elementBytes);
    this.attribute = view.getUint8(address + BOX.attribute);
    const axes: Axis[] = [];
    for (let d = 0, at = BOX.dimensions; d < view.getUint8(address + BOX.rank); d++, at += BOX.dimensionBytes) {
      axes.push({ lower: long(at), extent: long(at + 8), stride: long(at + 16) });
    }
    this.axes = axes;
  }

  save(): void {
    const { address } = this;
    const { view } = this.storage.host;
    const setLong = (offset: number, value: number): void => {
      view.setUint32(address + offset, value, true);
      view.setInt32(address + offset + 4, Math.floor(value / HIGH), true);
    };
    view.setUint32(address + BOX.base, this.base, true);
    view.setUint32(address + BOX.type, this.type, true);
    setLong(BOX.elementBytes, this.elementBytes);
    view.setUint8(address + BOX.rank, this.rank);
    view.setUint8(address + BOX.attribute, this.attribute);
    for (const [d, { lower, extent, stride }] of this.axes.entries()) {
      for (const [i, value] of [lower, extent, stride].entries())
        setLong(BOX.dimensions + d * BOX.dimensionBytes + 8 * i, value);
    }
  }

  get rank(): number {
    return this.axes.length;
  }

  get extents(): number[] {
    return this.axes.map(({ extent }) => extent);
  }

  get count(): number {
    return product(this.extents);
  }

  get category(): Category {
    return categoryOf(this.type);
  }

  get isAllocatable(): boolean {
    return this.attribute === ATTRIBUTE.allocatable;
  }

  get isContiguous(): boolean {
    let bytes = this.elementBytes;
    for (const { extent, stride } of this.axes) {
      if (stride !== bytes && extent !== 1) return this.count === 0;
      bytes *= extent;
    }
    return true;
  }

  get addresses(): Uint32Array {
    return addressesOf(this.base, this.axes);
  }

  get values(): Scalar[] {
    const [read, { addresses }] = [this.storage.reader(this), this];
    const values = new Array<Scalar>(addresses.length);
    for (let i = 0; i < addresses.length; i++) values[i] = read(addresses[i]);
    return values;
  }

  /** Sets as many elements as there are values. */
  set values(values: readonly Scalar[]) {
    const [write, { addresses }] = [this.storage.writer(this), this];
    for (let i = 0; i < Math.min(addresses.length, values.length); i++) write(addresses[i], values[i]);
  }

  get numbers(): number[] {
    return this.values.map(Number);
  }

  /** The axis that a `dim` argument names. */
  axis(dim: number): Axis {
    if (dim < 1 || dim > this.rank) throw new Error(`dim is ${dim}, but the array has rank ${this.rank}`);
    return this.axes[dim - 1];
  }

  conformsTo(other: Box): boolean {
    return this.rank === other.rank && this.axes.every(({ extent }, d) => extent === other.axes[d].extent);
  }

  /** Throws unless another argument is a scalar or has the same shape. */
  requireShape(other: Box, what: string): void {
    if (other.rank > 0 && !this.conformsTo(other))
      throw new Error(`${what} differ in shape: (${this.extents}) and (${other.extents})`);
  }

  setType({ type, elementBytes }: ElementType): this {
    [this.type, this.elementBytes] = [type, elementBytes];
    return this;
  }

  /** Gives it the strides of elements that follow each other `unit` bytes apart. */
  setBounds(bounds: readonly { lower?: number; extent: number }[], unit: number = this.elementBytes): this {
    let next = unit;
    this.axes = bounds.map(({ lower = 1, extent }) => {
      const stride = next;
      next *= Math.max(extent, 0);
      return extent > 0 ? { lower, extent, stride } : { lower: 1, extent: 0, stride };
    });
    return this;
  }

  /** Gets new memory for its type and bounds, and leaves the old alone. */
  allocate(): this {
    this.setBounds(this.axes).base = this.storage.alloc(this.count * this.elementBytes);
    this.save();
    return this;
  }

  /** Becomes the result of an intrinsic, which the program frees. */
  establish(element: ElementType, extents: readonly number[]): this {
    this.attribute = ATTRIBUTE.allocatable;
    return this.setType(element)
      .setBounds(extents.map((extent) => ({ extent })))
      .allocate();
  }
}
