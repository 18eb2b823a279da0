import { AffineMapAttr, IntegerSetAttr } from "../builtin/affine-attributes.ts";
import type { AffineMap, IntegerSet } from "../builtin/affine-map.ts";
import type { Attribute, TypedAttribute } from "../builtin/attribute.ts";
import {
  ArrayAttr,
  DictionaryAttr,
  FloatAttr,
  IntegerAttr,
  StringAttr,
  SymbolRefAttr,
  TypeAttr,
  UnitAttr,
} from "../builtin/attributes.ts";
import { DenseArrayAttr, type ElementsAttr, isElementsAttr } from "../builtin/elements.ts";
import { sizeText } from "../builtin/layout.ts";
import type { Type } from "../builtin/type.ts";
import {
  type FloatType,
  FunctionType,
  f32,
  f64,
  type IntegerOrIndexType,
  type IntegerType,
  i1,
  i32,
  i64,
  indexType,
} from "../builtin/types.ts";
import { Token } from "../text/lexer.ts";
import { quote } from "../text/strings.ts";
import type { TextParser } from "../text/text-parser.ts";
import type { TextPrinter } from "../text/text-printer.ts";
import { type Defaulted, impliedDefault } from "./fields.ts";
import { AnyType, type TypeConstraint, typeConstraint } from "./type-constraints.ts";

/** How a value is spelled in a format. */
export interface ValueSyntax<V> {
  parse(p: TextParser): V;
  print(value: V, p: TextPrinter): string;
  /** Whether the next token starts a value, where the value is optional. */
  startsHere?(p: TextParser): boolean;
}

/** A set of attributes, and the plain value `V` in which views give them and builders take them. */
export interface AttributeKind<V> {
  /** Completes "must be ...". */
  readonly summary: string;
  is(attribute: Attribute): boolean;
  decode(attribute: any): V;
  encode(value: V): Attribute;
  /** Without one, a format spells the attribute in full. */
  readonly syntax?: ValueSyntax<V>;
}

/** A kind whose values are the attributes themselves. */
export function attributeKind<A extends Attribute>(
  summary: string,
  is: (attribute: Attribute) => boolean,
): AttributeKind<A> {
  return { summary, is, decode: (attribute) => attribute, encode: (attribute) => attribute };
}

/** Narrows a kind: `confined(I64, "a positive number", (n) => n > 0)`. */
export function confined<V>(
  kind: AttributeKind<V>,
  summary: string,
  condition: (value: V) => boolean,
): AttributeKind<V> {
  return {
    summary,
    is: (attribute) => kind.is(attribute) && condition(kind.decode(attribute)),
    decode: (attribute) => kind.decode(attribute),
    encode: (value) => kind.encode(value),
    syntax: kind.syntax,
  };
}

export function parseValue<V>(kind: AttributeKind<V>, p: TextParser): V {
  if (kind.syntax) return kind.syntax.parse(p);
  const { offset } = p;
  const attribute = p.attribute();
  if (!kind.is(attribute)) throw p.error(`expected ${kind.summary}, got ${attribute}`, offset);
  return kind.decode(attribute);
}

export function printValue<V>(kind: AttributeKind<V>, value: V, p: TextPrinter): string {
  return kind.syntax ? kind.syntax.print(value, p) : p.attribute(kind.encode(value));
}

export function startsValue(kind: AttributeKind<unknown>, p: TextParser): boolean {
  return kind.syntax?.startsHere ? kind.syntax.startsHere(p) : p.atAttribute();
}

/** Numbers stand for 64-bit integers only where they are exact, so a view never rounds. */
function isExact(value: bigint): boolean {
  return BigInt(Number(value)) === value;
}

/** An integer of one type, as a number. */
export function integerKind(type: IntegerOrIndexType): AttributeKind<number> {
  return {
    summary: `an integer of type ${type}${type.width > 53 ? " below 2^53" : ""}`,
    is: (attribute) => attribute instanceof IntegerAttr && attribute.type === type && isExact(attribute.value),
    decode: (attribute: IntegerAttr) => Number(attribute.value),
    encode: (value) => IntegerAttr.get(type, value),
    syntax: { parse: (p) => p.integer(type), print: (value) => String(BigInt(value)) },
  };
}

function floatKind(type: FloatType): AttributeKind<number> {
  return {
    summary: `a float of type ${type}`,
    is: (attribute) => attribute instanceof FloatAttr && attribute.type === type,
    decode: (attribute: FloatAttr) => attribute.value,
    encode: (value) => FloatAttr.get(type, value),
    syntax: {
      parse: (p) => p.float(type).value,
      print: (value, p) => p.attribute(FloatAttr.get(type, value), "always"),
    },
  };
}

/** `array<i64: ...>`, as numbers. A format spells it `[1, 2]`. */
export function denseArrayKind(type: IntegerType): AttributeKind<readonly number[]> {
  const exact = ({ numbers, data }: DenseArrayAttr): boolean =>
    numbers.every((number, i) => Number.isSafeInteger(number) || isExact(data.integer(i)));
  return {
    summary: `an array<${type}>`,
    is: (attribute) => attribute instanceof DenseArrayAttr && attribute.elementType === type && exact(attribute),
    decode: (attribute: DenseArrayAttr) => attribute.numbers,
    encode: (values) => DenseArrayAttr.ofIntegers(type, values),
    syntax: {
      parse: (p) => p.list("[", "]", () => p.integer(type)),
      print: (values) => `[${values.map((value) => BigInt(value)).join(", ")}]`,
      startsHere: (p) => p.at("["),
    },
  };
}

/** `[a, b]`, an array attribute whose elements are of one kind. */
export function arrayOf<V>(element: AttributeKind<V>): AttributeKind<readonly V[]> {
  return {
    summary: `an array, each element ${element.summary}`,
    is: (attribute) => attribute instanceof ArrayAttr && attribute.elements.every((each) => element.is(each)),
    decode: (attribute: ArrayAttr) => attribute.elements.map((each) => element.decode(each)),
    encode: (values) => ArrayAttr.get(values.map((value) => element.encode(value))),
  };
}

/** A type held in an attribute. */
export function typeKind<T extends Type>(constraint: TypeConstraint<T>): AttributeKind<T> {
  return {
    summary: constraint.summary,
    is: (attribute) => attribute instanceof TypeAttr && constraint.is(attribute.value),
    decode: (attribute: TypeAttr) => attribute.value as T,
    encode: (type) => TypeAttr.get(type),
  };
}

export const AnyAttribute: AttributeKind<Attribute> = attributeKind("any attribute", () => true);
export const AnyTypedAttribute: AttributeKind<TypedAttribute> = attributeKind(
  "an attribute with a type",
  (attribute) => attribute.type !== undefined,
);
export const AnyElements: AttributeKind<ElementsAttr> = attributeKind("a constant vector or tensor", isElementsAttr);
export const AnyDictionary: AttributeKind<DictionaryAttr> = attributeKind(
  "a dictionary",
  (attribute) => attribute instanceof DictionaryAttr,
);
/** A reference that may be nested: `@module::@kernel`. */
export const AnySymbolRef: AttributeKind<SymbolRefAttr> = attributeKind(
  "a symbol reference",
  (attribute) => attribute instanceof SymbolRefAttr,
);

export const I32: AttributeKind<number> = integerKind(i32);
export const I64: AttributeKind<number> = integerKind(i64);
export const IndexValue: AttributeKind<number> = integerKind(indexType);
export const F32: AttributeKind<number> = floatKind(f32);
export const F64: AttributeKind<number> = floatKind(f64);
export const DenseI32Array: AttributeKind<readonly number[]> = denseArrayKind(i32);
export const DenseI64Array: AttributeKind<readonly number[]> = denseArrayKind(i64);
export const TypeValue: AttributeKind<Type> = typeKind(AnyType);
export const FunctionTypeValue: AttributeKind<FunctionType> = typeKind(
  typeConstraint<FunctionType>("a function type", (type) => type instanceof FunctionType),
);

/** A size that may be `?`, for the parameters of types and attributes. */
export const Size: AttributeKind<number> = { ...I64, syntax: { parse: (p) => p.size(), print: sizeText } };

export const Bool: AttributeKind<boolean> = {
  summary: "true or false",
  is: (attribute) => attribute instanceof IntegerAttr && attribute.type === i1,
  decode: (attribute: IntegerAttr) => attribute.value !== 0n,
  encode: (value) => IntegerAttr.bool(value),
};

export const DenseBoolArray: AttributeKind<readonly boolean[]> = {
  summary: "an array<i1>",
  is: (attribute) => attribute instanceof DenseArrayAttr && attribute.elementType === i1,
  decode: (attribute: DenseArrayAttr) => attribute.numbers.map(Boolean),
  encode: (values) => DenseArrayAttr.ofIntegers(i1, values.map(Number)),
  syntax: {
    parse: (p) => p.list("[", "]", () => parseValue(Bool, p)),
    print: (values) => `[${values.join(", ")}]`,
    startsHere: (p) => p.at("["),
  },
};

/** A unit attribute, as whether it is there. */
export const Flag: Defaulted<boolean> = impliedDefault(
  {
    summary: "a unit attribute",
    is: (attribute) => attribute instanceof UnitAttr,
    decode: () => true,
    encode: (value: boolean) => (value ? UnitAttr.instance : IntegerAttr.bool(false)),
  },
  false,
);

export const Text: AttributeKind<string> = {
  summary: "a string",
  is: (attribute) => attribute instanceof StringAttr,
  decode: (attribute: StringAttr) => attribute.value,
  encode: (value) => StringAttr.get(value),
  syntax: { parse: (p) => p.string(), print: quote, startsHere: (p) => p.at(Token.String) },
};

const symbolSyntax: ValueSyntax<string> = {
  parse: (p) => p.symbol(),
  print: (name, p) => p.symbol(name),
  startsHere: (p) => p.at(Token.Symbol),
};

/** The name that a symbol defines: stored as a string, and spelled `@name`. */
export const SymbolName: AttributeKind<string> = { ...Text, syntax: symbolSyntax };

/** A reference to a symbol of the nearest scope, as its name. */
export const FlatSymbolRef: AttributeKind<string> = {
  summary: "a symbol reference that is not nested",
  is: (attribute) => attribute instanceof SymbolRefAttr && attribute.nested.length === 0,
  decode: (attribute: SymbolRefAttr) => attribute.root,
  encode: (name) => SymbolRefAttr.get(name),
  syntax: symbolSyntax,
};

export const AffineMapValue: AttributeKind<AffineMap> = {
  summary: "an affine map",
  is: (attribute) => attribute instanceof AffineMapAttr,
  decode: (attribute: AffineMapAttr) => attribute.map,
  encode: (map) => AffineMapAttr.get(map),
};

export const IntegerSetValue: AttributeKind<IntegerSet> = {
  summary: "an integer set",
  is: (attribute) => attribute instanceof IntegerSetAttr,
  decode: (attribute: IntegerSetAttr) => attribute.set,
  encode: (set) => IntegerSetAttr.get(set),
};
