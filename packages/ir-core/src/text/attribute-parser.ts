import { AffineMapAttr, IntegerSetAttr } from "../builtin/affine-attributes.ts";
import { type Attribute, type NamedAttribute, sortAttributes } from "../builtin/attribute.ts";
import {
  ArrayAttr,
  DictionaryAttr,
  DistinctAttr,
  IntegerAttr,
  StringAttr,
  SymbolRefAttr,
  TypeAttr,
  UnitAttr,
} from "../builtin/attributes.ts";
import { StridedLayoutAttr } from "../builtin/layout.ts";
import { LocationAttr } from "../builtin/location-attribute.ts";
import type { Type } from "../builtin/type.ts";
import { FloatType, f64, i64, isIntegerOrIndex } from "../builtin/types.ts";
import { parseAffineMap, parseIntegerSet } from "./affine-parser.ts";
import { parseDialectAttribute } from "./dialect-symbol-parser.ts";
import { parseDenseArray, parseDenseElements, parseDenseResource, parseSparseElements } from "./elements-parser.ts";
import { Token } from "./lexer.ts";
import { parseLocation } from "./location-parser.ts";
import { floatOf, integerOf, parseNumber } from "./number-parser.ts";
import type { TextParser } from "./text-parser.ts";

/** What follows each keyword that starts an attribute. */
const KEYWORDS = new Map<string, (p: TextParser, type: Type | undefined) => Attribute>([
  ["true", () => IntegerAttr.bool(true)],
  ["false", () => IntegerAttr.bool(false)],
  ["unit", () => UnitAttr.instance],
  ["affine_map", (p) => AffineMapAttr.get(p.enclosed("<", ">", () => parseAffineMap(p)))],
  ["affine_set", (p) => IntegerSetAttr.get(p.enclosed("<", ">", () => parseIntegerSet(p)))],
  ["loc", (p) => LocationAttr.get(p.enclosed("(", ")", () => parseLocation(p)))],
  ["strided", parseStrided],
  ["distinct", parseDistinct],
  ["array", parseDenseArray],
  ["dense", parseDenseElements],
  ["dense_resource", parseDenseResource],
  ["sparse", parseSparseElements],
]);

const OPENING_TOKENS = new Set<string>([Token.Integer, Token.Float, Token.String, Token.Symbol, Token.Hash, "-", "["]);

export function startsAttribute(p: TextParser): boolean {
  return OPENING_TOKENS.has(p.kind) || KEYWORDS.has(p.text) || p.atType();
}

export function parseAttribute(p: TextParser, type: Type | undefined): Attribute {
  switch (p.kind) {
    case Token.Integer:
    case Token.Float:
    case "-":
      return parseScalar(p, type);
    case Token.String:
      return StringAttr.get(p.string(), type ?? (p.eat(":") ? p.type() : undefined));
    case Token.Symbol:
      return parseSymbolRef(p);
    case Token.Hash:
      return parseDialectAttribute(p, type);
    case "[":
      return ArrayAttr.get(p.list("[", "]", () => p.attribute()));
    case "{":
      return DictionaryAttr.get(parseDictionary(p));
  }
  const keyword = KEYWORDS.get(p.text);
  if (!keyword && !p.atType()) throw p.expected("an attribute");
  if (!keyword) return TypeAttr.get(p.type());
  p.advance();
  return keyword(p, type);
}

function parseScalar(p: TextParser, given: Type | undefined): Attribute {
  const literal = parseNumber(p);
  const type = given ?? (p.eat(":") ? p.type() : literal.isFloat ? f64 : i64);
  if (type instanceof FloatType) return floatOf(p, literal, type);
  if (!isIntegerOrIndex(type)) throw p.error(`a number cannot have the type ${type}`, literal.offset);
  return IntegerAttr.get(type, integerOf(p, literal, type));
}

function parseSymbolRef(p: TextParser): Attribute {
  const root = p.symbol();
  const nested: string[] = [];
  while (p.at(":") && p.source.text[p.offset + 1] === ":") {
    p.seek(p.offset + 2);
    nested.push(p.symbol());
  }
  return SymbolRefAttr.get(root, nested);
}

export function parseDictionary(p: TextParser): NamedAttribute[] {
  const names = new Set<string>();
  const entries = p.list("{", "}", () => {
    const { offset } = p;
    const name = p.identifierOrString();
    if (name === "") throw p.error("the name of an attribute cannot be empty", offset);
    if (names.has(name)) throw p.error(`the attribute '${name}' is given twice`, offset);
    names.add(name);
    return { name, value: p.eat("=") ? p.attribute() : UnitAttr.instance };
  });
  return sortAttributes(entries);
}

function parseStrided(p: TextParser): Attribute {
  return p.enclosed("<", ">", () => {
    const strides = p.list("[", "]", () => p.size());
    if (!p.eat(",")) return StridedLayoutAttr.get(strides);
    p.expect("offset");
    p.expect(":");
    return StridedLayoutAttr.get(strides, p.size());
  });
}

function parseDistinct(p: TextParser): Attribute {
  const { offset } = p;
  const id = p.enclosed("[", "]", () => BigInt(p.expect(Token.Integer)));
  if (id >> 64n) throw p.error("the number of a distinct attribute must fit in 64 bits", offset);
  const referenced = p.enclosed("<", ">", () => (p.at(">") ? UnitAttr.instance : p.attribute()));
  const attribute = p.distinct.get(String(id)) ?? new DistinctAttr(referenced);
  if (attribute.referenced !== referenced)
    throw p.error(`distinct[${id}] already refers to ${attribute.referenced}`, offset);
  p.distinct.set(String(id), attribute);
  return attribute;
}
