import { floatText } from "../text/float-text.ts";
import { quote } from "../text/strings.ts";
import { dialectSymbol, type TextPrinter } from "../text/text-printer.ts";
import { Attribute, findAttribute, type NamedAttribute, sortAttributes, type TypeElision } from "./attribute.ts";
import type { Type } from "./type.ts";
import { type FloatType, f64, type IntegerOrIndexType, IntegerType, i1, i64, noneType } from "./types.ts";
import { idsOf, Uniquer } from "./uniquer.ts";

/** A literal with its `: type`, unless that is elided. */
export function typedText(literal: string, type: Type | undefined, p: TextPrinter, elision: TypeElision): string {
  return !type || elision === "always" ? literal : `${literal} : ${p.type(type)}`;
}

/** Wraps a number into a type: unsigned for `ui` types, and in two's complement for all others. */
export function wrapInteger(type: IntegerOrIndexType, value: bigint): bigint {
  const unsigned = type instanceof IntegerType && type.signedness === "unsigned";
  return unsigned ? BigInt.asUintN(type.width, value) : BigInt.asIntN(type.width, value);
}

export class IntegerAttr extends Attribute {
  private static readonly table = new Uniquer<IntegerAttr>();

  private constructor(
    override readonly type: IntegerOrIndexType,
    /** Signed, unless the type is unsigned. So `true` is -1. */
    readonly value: bigint,
  ) {
    super();
  }

  /** The value wraps around to fit the type. */
  static get(type: IntegerOrIndexType, value: bigint | number): IntegerAttr {
    // Most constants are small, and a number is a far cheaper key than a text.
    const small = Number(value);
    const isSmall = (small & 0x7fff) === small && type.width >= 16;
    const wrapped = isSmall ? value : wrapInteger(type, BigInt(value));
    if (wrapped !== value) return IntegerAttr.get(type, wrapped);
    const key = isSmall ? type.id * 0x8000 + small : `${type.id} ${value}`;
    return IntegerAttr.table.find(key) ?? IntegerAttr.table.add(key, new IntegerAttr(type, BigInt(value)));
  }

  static bool(value: boolean): IntegerAttr {
    return IntegerAttr.get(i1, value ? 1 : 0);
  }

  /** The same bits, read without a sign. */
  get unsigned(): bigint {
    return BigInt.asUintN(this.type.width, this.value);
  }

  print(p: TextPrinter, elision: TypeElision): string {
    if (this.type === i1) return String(this.value !== 0n);
    return typedText(
      String(this.value),
      elision === "default" && this.type === i64 ? undefined : this.type,
      p,
      elision,
    );
  }
}

export class FloatAttr extends Attribute {
  private static readonly table = new Uniquer<FloatAttr>();
  /** The nearest double, which is exact for types of up to 64 bits. */
  readonly value: number;

  private constructor(
    override readonly type: FloatType,
    readonly bits: bigint,
  ) {
    super();
    this.value = type.format.toNumber(bits);
  }

  /** The value is rounded to the type. */
  static get(type: FloatType, value: number): FloatAttr {
    return FloatAttr.fromBits(type, type.format.fromNumber(value));
  }

  static fromBits(type: FloatType, bits: bigint): FloatAttr {
    const key = `${type.id} ${bits}`;
    return FloatAttr.table.find(key) ?? FloatAttr.table.add(key, new FloatAttr(type, bits));
  }

  print(p: TextPrinter, elision: TypeElision): string {
    const text = floatText(this.type.format, this.bits);
    const implied = elision === "default" && this.type === f64 && !text.startsWith("0x");
    return typedText(text, implied ? undefined : this.type, p, elision);
  }
}

export class StringAttr extends Attribute {
  private static readonly table = new Uniquer<StringAttr>();

  private constructor(
    readonly value: string,
    override readonly type: Type | undefined,
  ) {
    super();
  }

  static get(value: string, type?: Type): StringAttr {
    if (type === noneType) type = undefined;
    const key = `${type?.id ?? ""} ${value}`;
    return StringAttr.table.find(key) ?? StringAttr.table.add(key, new StringAttr(value, type));
  }

  print(p: TextPrinter, elision: TypeElision): string {
    return typedText(quote(this.value), this.type, p, elision);
  }
}

/** An attribute that says something by being there. */
export class UnitAttr extends Attribute {
  static readonly instance: UnitAttr = new UnitAttr();
  declare private readonly unitBrand: never;

  print(): string {
    return "unit";
  }
}

export class TypeAttr extends Attribute {
  private static readonly table = new Uniquer<TypeAttr>();

  private constructor(readonly value: Type) {
    super();
  }

  static get(value: Type): TypeAttr {
    return TypeAttr.table.find(value.id) ?? TypeAttr.table.add(value.id, new TypeAttr(value));
  }

  print(p: TextPrinter): string {
    return p.type(this.value);
  }
}

export class ArrayAttr extends Attribute {
  private static readonly table = new Uniquer<ArrayAttr>();

  private constructor(readonly elements: readonly Attribute[]) {
    super();
  }

  static get(elements: readonly Attribute[]): ArrayAttr {
    const key = idsOf(elements);
    return ArrayAttr.table.find(key) ?? ArrayAttr.table.add(key, new ArrayAttr([...elements]));
  }

  print(p: TextPrinter): string {
    return `[${this.elements.map((element) => p.attribute(element, "default")).join(", ")}]`;
  }
}

export class DictionaryAttr extends Attribute {
  private static readonly table = new Uniquer<DictionaryAttr>();

  /** The entries are sorted by name. */
  private constructor(readonly entries: readonly NamedAttribute[]) {
    super();
  }

  static get(entries: readonly NamedAttribute[]): DictionaryAttr {
    const sorted = sortAttributes(entries);
    const key = sorted.map(({ name, value }) => `${name.length} ${name}${value.id} `).join("");
    return DictionaryAttr.table.find(key) ?? DictionaryAttr.table.add(key, new DictionaryAttr(sorted));
  }

  get(name: string): Attribute | undefined {
    return findAttribute(this.entries, name);
  }

  print(p: TextPrinter): string {
    return p.dictionary(this.entries);
  }
}

/** `@root::@nested` */
export class SymbolRefAttr extends Attribute {
  private static readonly table = new Uniquer<SymbolRefAttr>();

  private constructor(
    readonly root: string,
    readonly nested: readonly string[],
  ) {
    super();
  }

  static get(root: string, nested: readonly string[] = []): SymbolRefAttr {
    const key = JSON.stringify([root, ...nested]);
    return SymbolRefAttr.table.find(key) ?? SymbolRefAttr.table.add(key, new SymbolRefAttr(root, [...nested]));
  }

  get leaf(): string {
    return this.nested.at(-1) ?? this.root;
  }

  print(p: TextPrinter): string {
    return [this.root, ...this.nested].map((name) => p.symbol(name)).join("::");
  }
}

/** An attribute that is equal to no other, whatever it refers to. */
export class DistinctAttr extends Attribute {
  constructor(readonly referenced: Attribute) {
    super();
  }

  override get alias(): string | undefined {
    return this.referenced instanceof UnitAttr ? undefined : "distinct";
  }

  print(p: TextPrinter): string {
    return `distinct[${p.distinctId(this)}]<${this.referenced instanceof UnitAttr ? "" : p.attribute(this.referenced)}>`;
  }
}

/** An attribute of a dialect that is not installed, kept as text. */
export class OpaqueAttr extends Attribute {
  private static readonly table = new Uniquer<OpaqueAttr>();

  private constructor(
    readonly dialect: string,
    readonly body: string,
    override readonly type: Type | undefined,
  ) {
    super();
  }

  static get(dialect: string, body: string, type?: Type): OpaqueAttr {
    if (type === noneType) type = undefined;
    const key = `${type?.id} ${dialect}<${body}`;
    return OpaqueAttr.table.find(key) ?? OpaqueAttr.table.add(key, new OpaqueAttr(dialect, body, type));
  }

  print(p: TextPrinter, elision: TypeElision): string {
    return typedText(`#${dialectSymbol(this.dialect, this.body)}`, this.type, p, elision);
  }
}
