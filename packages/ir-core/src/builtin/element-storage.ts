import { floatText } from "../text/float-text.ts";
import { FloatAttr, IntegerAttr, wrapInteger } from "./attributes.ts";
import { FloatType, i1, type ScalarType } from "./types.ts";

export type ScalarAttr = IntegerAttr | FloatAttr;

/** Scalars of one type, packed little-endian into whole bytes each. */
export class ElementStorage {
  /** Bytes per scalar. */
  readonly stride: number;
  private readonly view: DataView;

  constructor(
    readonly type: ScalarType,
    readonly bytes: Uint8Array,
  ) {
    this.stride = ElementStorage.strideOf(type);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  static strideOf(type: ScalarType): number {
    return Math.max(1, Math.ceil(type.width / 8));
  }

  /** Storage for the bit patterns that `bits` gives. */
  static build(type: ScalarType, length: number, bits: (index: number) => bigint): ElementStorage {
    const storage = new ElementStorage(type, new Uint8Array(length * ElementStorage.strideOf(type)));
    for (let i = 0; i < length; i++) storage.setBits(i, BigInt.asUintN(type.width, bits(i)));
    return storage;
  }

  get length(): number {
    return this.bytes.length / this.stride;
  }

  bits(index: number): bigint {
    const start = index * this.stride;
    if (this.stride === 8) return this.view.getBigUint64(start, true);
    if (this.stride === 4) return BigInt(this.view.getUint32(start, true));
    let bits = 0n;
    for (let i = this.stride - 1; i >= 0; i--) bits = (bits << 8n) | BigInt(this.bytes[start + i]);
    return bits;
  }

  /** An integer, with its sign unless its type is unsigned. */
  integer(index: number): bigint {
    return this.type instanceof FloatType ? this.bits(index) : wrapInteger(this.type, this.bits(index));
  }

  at(index: number): ScalarAttr {
    const { type } = this;
    return type instanceof FloatType
      ? FloatAttr.fromBits(type, this.bits(index))
      : IntegerAttr.get(type, this.bits(index));
  }

  text(index: number): string {
    if (this.type instanceof FloatType)
      return floatText(this.type.format, BigInt.asUintN(this.type.width, this.bits(index)));
    return String(this.type === i1 ? this.bits(index) !== 0n : this.integer(index));
  }

  private setBits(index: number, bits: bigint): void {
    const start = index * this.stride;
    if (this.stride === 8) this.view.setBigUint64(start, bits, true);
    else if (this.stride === 4) this.view.setUint32(start, Number(bits), true);
    else for (let i = 0; i < this.stride; i++, bits >>= 8n) this.bytes[start + i] = Number(bits & 0xffn);
  }
}

export function bitsOf(scalar: ScalarAttr): bigint {
  return scalar instanceof FloatAttr ? scalar.bits : scalar.value;
}
