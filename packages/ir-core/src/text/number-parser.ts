import { FloatAttr, wrapInteger } from "../builtin/attributes.ts";
import { type FloatType, type IntegerOrIndexType, IntegerType } from "../builtin/types.ts";
import { Token } from "./lexer.ts";
import type { TextParser } from "./text-parser.ts";

/** A number as written. Its value depends on a type, which often comes later. */
export interface NumberLiteral {
  readonly text: string;
  readonly isNegative: boolean;
  readonly isFloat: boolean;
  readonly offset: number;
}

const SMALL = Array.from({ length: 100 }, (_, i) => BigInt(i));

export function parseNumber(p: TextParser): NumberLiteral {
  const { offset } = p;
  const isNegative = p.eat("-");
  const isFloat = p.at(Token.Float);
  if (!isFloat && !p.at(Token.Integer)) throw p.expected("a number");
  return { text: p.advance(), isNegative, isFloat, offset };
}

export function integerOf(
  p: TextParser,
  { text, isNegative, isFloat, offset }: NumberLiteral,
  type: IntegerOrIndexType,
): bigint {
  if (isFloat) throw p.error(`expected an integer for ${type}, got ${text}`, offset);
  if (text.length < 3 && type.width >= 8 && !isNegative) return SMALL[Number(text)];
  const value = isNegative ? -BigInt(text) : BigInt(text);
  const signedness = type instanceof IntegerType ? type.signedness : "signed";
  const fitsSigned = signedness !== "unsigned" && BigInt.asIntN(type.width, value) === value;
  const fitsUnsigned = signedness !== "signed" && !isNegative && BigInt.asUintN(type.width, value) === value;
  if (!fitsSigned && !fitsUnsigned)
    throw p.error(`${isNegative ? "-" : ""}${text} is out of range for ${type}`, offset);
  return wrapInteger(type, value);
}

/** The bits of a float. A decimal is read as a double and then rounded to the type, as upstream reads it. */
export function floatBitsOf(
  p: TextParser,
  { text, isNegative, isFloat, offset }: NumberLiteral,
  type: FloatType,
): bigint {
  if (isFloat) return type.format.fromNumber(isNegative ? -Number(text) : Number(text));
  if (!text.startsWith("0x")) throw p.error(`expected a float for ${type}; write ${text}.0`, offset);
  if (isNegative) throw p.error("a float in hex gives all its bits, so it takes no minus sign", offset);
  if (BigInt(text) >> BigInt(type.width)) throw p.error(`${text} has more bits than ${type}`, offset);
  return BigInt(text);
}

export function floatOf(p: TextParser, literal: NumberLiteral, type: FloatType): FloatAttr {
  return FloatAttr.fromBits(type, floatBitsOf(p, literal, type));
}
