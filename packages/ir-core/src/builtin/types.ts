import { TerraceError } from "../diagnostics/diagnostic.ts";
import { dialectSymbol, type TextPrinter } from "../text/text-printer.ts";
import { FLOAT_FORMATS, type FloatFormat, type FloatName } from "./float-format.ts";
import { Type } from "./type.ts";
import { idsOf, Uniquer } from "./uniquer.ts";

export type Signedness = "signless" | "signed" | "unsigned";

const INTEGER_PREFIXES = { signless: "i", signed: "si", unsigned: "ui" };
const MAX_INTEGER_WIDTH = 2 ** 24 - 1;

export class IntegerType extends Type {
  private static readonly table = new Uniquer<IntegerType>();

  private constructor(
    readonly width: number,
    readonly signedness: Signedness,
  ) {
    super();
  }

  static get(width: number, signedness: Signedness = "signless"): IntegerType {
    if (width > MAX_INTEGER_WIDTH) throw new TerraceError(`an integer type has at most ${MAX_INTEGER_WIDTH} bits`);
    const key = width * 4 + (signedness === "signless" ? 0 : signedness === "signed" ? 1 : 2);
    return IntegerType.table.find(key) ?? IntegerType.table.add(key, new IntegerType(width, signedness));
  }

  print(): string {
    return INTEGER_PREFIXES[this.signedness] + this.width;
  }
}

/** The type of sizes and subscripts. It has 64 bits. */
export class IndexType extends Type {
  static readonly instance: IndexType = new IndexType();
  readonly width = 64;
  declare private readonly indexBrand: never;

  print(): string {
    return "index";
  }
}

export class FloatType extends Type {
  private static readonly table = new Map<FloatName, FloatType>();
  readonly format: FloatFormat;
  readonly width: number;

  private constructor(readonly name: FloatName) {
    super();
    this.format = FLOAT_FORMATS[name];
    this.width = this.format.width;
  }

  static get(name: FloatName): FloatType {
    if (!FloatType.table.has(name)) FloatType.table.set(name, new FloatType(name));
    return FloatType.table.get(name)!;
  }

  print(): string {
    return this.name;
  }
}

export class NoneType extends Type {
  static readonly instance: NoneType = new NoneType();
  declare private readonly noneBrand: never;

  print(): string {
    return "none";
  }
}

export class ComplexType extends Type {
  private static readonly table = new Uniquer<ComplexType>();

  private constructor(readonly elementType: IntegerType | FloatType) {
    super();
  }

  static get(elementType: Type): ComplexType {
    if (!(elementType instanceof IntegerType || elementType instanceof FloatType)) {
      throw new TerraceError(`the parts of a complex number are integers or floats, not ${elementType}`);
    }
    const key = elementType.id;
    return ComplexType.table.find(key) ?? ComplexType.table.add(key, new ComplexType(elementType));
  }

  print(p: TextPrinter): string {
    return `complex<${p.type(this.elementType)}>`;
  }
}

export class TupleType extends Type {
  private static readonly table = new Uniquer<TupleType>();

  private constructor(readonly types: readonly Type[]) {
    super();
  }

  static get(types: readonly Type[]): TupleType {
    const key = idsOf(types);
    return TupleType.table.find(key) ?? TupleType.table.add(key, new TupleType([...types]));
  }

  print(p: TextPrinter): string {
    return `tuple<${p.types(this.types)}>`;
  }
}

export class FunctionType extends Type {
  private static readonly table = new Uniquer<FunctionType>();

  private constructor(
    readonly inputs: readonly Type[],
    readonly results: readonly Type[],
  ) {
    super();
  }

  static get(inputs: readonly Type[], results: readonly Type[]): FunctionType {
    const key = `${idsOf(inputs)}>${idsOf(results)}`;
    return FunctionType.table.find(key) ?? FunctionType.table.add(key, new FunctionType([...inputs], [...results]));
  }

  print(p: TextPrinter): string {
    return p.functionType(this.inputs, this.results);
  }
}

/** A type of a dialect that is not installed, kept as text. */
export class OpaqueType extends Type {
  private static readonly table = new Uniquer<OpaqueType>();

  private constructor(
    readonly dialect: string,
    readonly body: string,
  ) {
    super();
  }

  static get(dialect: string, body: string): OpaqueType {
    const key = `${dialect}<${body}`;
    return OpaqueType.table.find(key) ?? OpaqueType.table.add(key, new OpaqueType(dialect, body));
  }

  print(): string {
    return `!${dialectSymbol(this.dialect, this.body)}`;
  }
}

export const i1: IntegerType = IntegerType.get(1);
export const i8: IntegerType = IntegerType.get(8);
export const i16: IntegerType = IntegerType.get(16);
export const i32: IntegerType = IntegerType.get(32);
export const i64: IntegerType = IntegerType.get(64);
export const indexType: IndexType = IndexType.instance;
export const f16: FloatType = FloatType.get("f16");
export const bf16: FloatType = FloatType.get("bf16");
export const f32: FloatType = FloatType.get("f32");
export const f64: FloatType = FloatType.get("f64");
export const noneType: NoneType = NoneType.instance;

export type IntegerOrIndexType = IntegerType | IndexType;
export type ScalarType = IntegerType | IndexType | FloatType;

export function isIntegerOrIndex(type: Type): type is IntegerOrIndexType {
  return type instanceof IntegerType || type === indexType;
}

/** Whether a type is an integer, an index or a float, and so has a `width`. */
export function isScalar(type: Type): type is ScalarType {
  return isIntegerOrIndex(type) || type instanceof FloatType;
}
