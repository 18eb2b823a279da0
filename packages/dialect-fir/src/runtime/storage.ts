import type { Host } from "@terrace-ir/dialect-std/abi";
import { categoryOf, type DerivedType, FIRST_DERIVED, kindOf } from "./box-layout.ts";

export type Complex = readonly [re: number, im: number];
/** An integer of eight bytes is a `bigint`. A string has one character for each byte. */
export type Scalar = number | bigint | boolean | string | Complex;

export interface Span {
  readonly address: number;
  readonly length: number;
}

/** An intrinsic type, with the length that a string has. */
export interface ElementType {
  readonly type: number;
  readonly elementBytes: number;
}

const BLANK = 0x20;
/** Of what is allocated, so that it suits vector code. */
const ALIGNMENT = 16;

export function byteString(bytes: Uint8Array): string {
  let text = "";
  for (const byte of bytes) text += String.fromCharCode(byte);
  return text;
}

export function stringBytes(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function trimBlanks(text: string): string {
  let end = text.length;
  while (text[end - 1] === " ") end--;
  return text.slice(0, end);
}

export function complexOf(value: Scalar): Complex {
  return typeof value === "object" ? value : [Number(value), 0];
}

/** A program's memory, as values of Fortran's types. */
export class Storage {
  /** The address of the program's table of derived types. */
  table = 0;
  /** Where the last call that told was made. */
  sourceFile = 0;
  sourceLine = 0;
  private derivedTypes: readonly DerivedType[] | undefined;
  private cached: Uint8Array = new Uint8Array();

  constructor(readonly host: Host) {}

  get bytes(): Uint8Array {
    const { buffer } = this.host;
    if (this.cached.buffer !== buffer) this.cached = new Uint8Array(buffer);
    return this.cached;
  }

  derived(code: number): DerivedType | undefined {
    if (code < FIRST_DERIVED) return undefined;
    this.derivedTypes ??= JSON.parse(this.host.readString(this.table));
    return this.derivedTypes?.[code - FIRST_DERIVED];
  }

  alloc(bytes: number): number {
    return this.host.alloc(Math.max(bytes, 1), ALIGNMENT);
  }

  text({ address, length }: Span): string {
    return byteString(this.bytes.subarray(address, address + length));
  }

  /** Cuts the text, or pads it with blanks. */
  setText({ address, length }: Span, text: string): void {
    const { bytes } = this;
    for (let i = 0; i < length; i++) bytes[address + i] = i < text.length ? text.charCodeAt(i) : BLANK;
  }

  /** Copies `length` bytes from each source to the target of the same position. Past the last source, they repeat. */
  copy(targets: Uint32Array, sources: Uint32Array, length: number): void {
    const { bytes, host } = this;
    const { view } = host;
    const isSmall = length <= 16 && length % 4 === 0;
    for (let i = 0; i < targets.length; i++) {
      const from = sources[i % sources.length];
      if (!isSmall) bytes.copyWithin(targets[i], from, from + length);
      else for (let k = 0; k < length; k += 4) view.setInt32(targets[i] + k, view.getInt32(from + k, true), true);
    }
  }

  /** What it returns is good until memory is next allocated. */
  reader({ type, elementBytes }: ElementType): (address: number) => Scalar {
    const { view } = this.host;
    const [category, kind] = [categoryOf(type), kindOf(type)];
    const real = kind === 4 ? (at: number) => view.getFloat32(at, true) : (at: number) => view.getFloat64(at, true);
    requireKind(type);
    if (category === "real") return real;
    if (category === "complex") return (at) => [real(at), real(at + kind)];
    if (category === "character") return (address) => this.text({ address, length: elementBytes });
    if (category === "logical") return (at) => view.getUint8(at) !== 0;
    if (kind === 8) return (at) => view.getBigInt64(at, true);
    return kind === 4
      ? (at) => view.getInt32(at, true)
      : kind === 2
        ? (at) => view.getInt16(at, true)
        : (at) => view.getInt8(at);
  }

  /** What it returns is good until memory is next allocated. */
  writer({ type, elementBytes }: ElementType): (address: number, value: Scalar) => void {
    const { view } = this.host;
    const [category, kind] = [categoryOf(type), kindOf(type)];
    const real = (at: number, x: Scalar): void =>
      kind === 4 ? view.setFloat32(at, Number(x), true) : view.setFloat64(at, Number(x), true);
    requireKind(type);
    if (category === "real") return real;
    if (category === "character")
      return (address, value) => this.setText({ address, length: elementBytes }, String(value));
    if (category === "complex") {
      return (at, value) => {
        for (const [i, part] of complexOf(value).entries()) real(at + i * kind, part);
      };
    }
    if (kind === 8)
      return (at, value) => view.setBigInt64(at, typeof value === "bigint" ? value : BigInt(Number(value)), true);
    return (at, value) => {
      const low = typeof value === "bigint" ? Number(BigInt.asIntN(32, value)) : Number(value);
      for (let i = 0; i < kind; i++) view.setUint8(at + i, low >> (8 * i));
    };
  }
}

function requireKind(type: number): void {
  const [category, kind] = [categoryOf(type), kindOf(type)];
  const isKnown =
    category === "character"
      ? kind === 1
      : category === "real" || category === "complex"
        ? kind === 4 || kind === 8
        : kind <= 8;
  if (!isKnown || category === "derived") throw new Error(`values of type ${category}(${kind}) are not supported here`);
}
