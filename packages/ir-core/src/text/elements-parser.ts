import type { Attribute } from "../builtin/attribute.ts";
import { ElementStorage } from "../builtin/element-storage.ts";
import {
  DenseArrayAttr,
  DenseElementsAttr,
  DenseResourceAttr,
  DenseStringElementsAttr,
  type Resource,
  SparseElementsAttr,
  storageOf,
} from "../builtin/elements.ts";
import { RankedType, TensorType } from "../builtin/shaped-types.ts";
import { sameItems, type Type } from "../builtin/type.ts";
import { FloatType, IntegerType, i1, i64, type ScalarType } from "../builtin/types.ts";
import { Token } from "./lexer.ts";
import { floatBitsOf, integerOf, parseNumber } from "./number-parser.ts";
import { hexToBytes } from "./strings.ts";
import type { TextParser } from "./text-parser.ts";

/**
 * The outline of a literal. Its type comes after it, so it is read twice: once for its shape, and once for its values.
 * Nothing is kept per element in between.
 */
interface Literal {
  readonly offset: number;
  /** Empty for one element without brackets; absent for no literal at all. */
  readonly shape: readonly number[] | undefined;
  readonly isString: boolean;
  readonly scalarCount: number;
}

function skipLiteral(p: TextParser): Literal {
  const { offset } = p;
  const isString = p.at(Token.String);
  let scalarCount = 0;
  const scalar = (): void => {
    scalarCount++;
    if (!p.eat(Token.String) && !p.eat("true") && !p.eat("false")) parseNumber(p);
  };
  const element = (): readonly number[] => {
    if (p.at("[")) return p.nested(row);
    if (p.eat("(")) {
      scalar();
      p.enclosed(",", ")", scalar);
    } else scalar();
    return NO_SIZES;
  };
  const row = (): readonly number[] => {
    p.expect("[");
    if (p.eat("]")) return [0];
    const inner = element();
    let length = 1;
    for (; p.eat(","); length++) {
      const at = p.offset;
      if (!sameItems(element(), inner)) throw p.error("the rows of a constant must all have one shape", at);
    }
    p.expect("]");
    return [length, ...inner];
  };
  const shape = p.at(">") ? undefined : element();
  return { offset, shape, isString, scalarCount };
}

const NO_SIZES: readonly number[] = [];

function parseScalarBits(p: TextParser, type: ScalarType): bigint {
  if (p.at("true") || p.at("false")) {
    if (!(type instanceof IntegerType && type.width === 1))
      throw p.error(`expected a number for ${type}, got ${p.text}`);
    return p.advance() === "true" ? 1n : 0n;
  }
  return type instanceof FloatType ? floatBitsOf(p, parseNumber(p), type) : integerOf(p, parseNumber(p), type);
}

/** Reads the values of a literal, and comes back to where the parser was. */
function readLiteral(p: TextParser, literal: Literal, type: RankedType): DenseElementsAttr | DenseStringElementsAttr {
  const { offset, shape, scalarCount } = literal;
  if (shape ? shape.length > 0 && !sameItems(shape, type.shape) : type.elementCount > 0) {
    throw p.error(`a constant of shape [${shape?.join(", ") ?? 0}] does not fit ${type}`, offset);
  }
  const resume = p.offset;
  p.seek(offset);
  const next = <T>(read: () => T): T => {
    while ("[](),".includes(p.kind)) p.advance();
    return read();
  };
  const storage = storageOf(type.elementType);
  let result: DenseElementsAttr | DenseStringElementsAttr;
  if (!storage) {
    result = DenseStringElementsAttr.get(
      type,
      Array.from({ length: scalarCount }, () => next(() => p.string())),
    );
  } else if (literal.isString) {
    result = fromHex(p, type);
  } else {
    if (scalarCount !== (shape?.length === 0 ? 1 : type.elementCount) * storage.parts) {
      throw p.error(
        `each element of ${type} is ${storage.parts === 2 ? "a pair, such as (1.0, 0.0)" : "one number"}`,
        offset,
      );
    }
    const read = (): bigint => parseScalarBits(p, storage.scalar);
    result = DenseElementsAttr.fromBytes(
      type,
      ElementStorage.build(storage.scalar, scalarCount, () => next(read)).bytes,
    );
  }
  p.seek(resume);
  return result;
}

function fromHex(p: TextParser, type: RankedType): DenseElementsAttr {
  const { offset } = p;
  const bytes = hexToBytes(p.string());
  if (!bytes) throw p.error('expected the bytes of the constant in hex, as in "0x00FF"', offset);
  if (type.elementType !== i1) return DenseElementsAttr.fromBytes(type, bytes);
  // Booleans are packed eight to a byte, and one byte of equal bits is a splat.
  if (bytes.length === 1 && bytes[0] % 255 === 0) return DenseElementsAttr.fromBytes(type, Uint8Array.of(bytes[0] & 1));
  if (bytes.length !== Math.ceil(type.elementCount / 8))
    throw p.error(`${bytes.length} bytes do not fit ${type}`, offset);
  return DenseElementsAttr.fromBytes(
    type,
    new Uint8Array(type.elementCount).map((_, i) => (bytes[i >> 3] >> (i & 7)) & 1),
  );
}

function parseElementsType(p: TextParser, given: Type | undefined): RankedType {
  if (!given) p.expect(":");
  const { offset } = p;
  const type = given ?? p.type();
  if (type instanceof RankedType && type.hasStaticShape) return type;
  throw p.error(`a constant needs a shaped type with static sizes, got ${type}`, offset);
}

export function parseDenseElements(p: TextParser, given: Type | undefined): Attribute {
  const literal = p.enclosed("<", ">", () => skipLiteral(p));
  return readLiteral(p, literal, parseElementsType(p, given));
}

export function parseSparseElements(p: TextParser, given: Type | undefined): Attribute {
  const [indices, values] = p.enclosed("<", ">", () => {
    const first = skipLiteral(p);
    if (first.shape) p.expect(",");
    return [first, skipLiteral(p)];
  });
  const type = parseElementsType(p, given);
  if (indices.isString) throw p.error("the coordinates of a sparse constant cannot be in hex", indices.offset);
  const indexShape = indices.shape?.length ? indices.shape : [indices.shape ? 1 : 0, type.rank];
  const valueShape = values.shape?.length ? values.shape : [indexShape[0]];
  const coordinates = readLiteral(p, indices, TensorType.get(indexShape, i64)) as DenseElementsAttr;
  return SparseElementsAttr.get(
    type,
    coordinates,
    readLiteral(p, values, TensorType.get(valueShape, type.elementType)),
  );
}

export function resourceNamed(p: TextParser, name: string): Resource {
  if (!p.resources.has(name)) p.resources.set(name, { name });
  return p.resources.get(name)!;
}

export function parseDenseResource(p: TextParser, given: Type | undefined): Attribute {
  const name = p.enclosed("<", ">", () => p.identifierOrString());
  return DenseResourceAttr.get(parseElementsType(p, given), resourceNamed(p, name));
}

export function parseDenseArray(p: TextParser): Attribute {
  return p.enclosed("<", ">", () => {
    const { offset } = p;
    const type = p.type();
    if (!(type instanceof IntegerType || type instanceof FloatType) || (type.width % 8 !== 0 && type !== i1)) {
      throw p.error(`the elements of an array are i1, or integers or floats of whole bytes, not ${type}`, offset);
    }
    const element = (): bigint => {
      if (type === i1 && !p.at("true") && !p.at("false")) throw p.expected("true or false");
      return parseScalarBits(p, type);
    };
    const bits = p.eat(":") ? p.commaSeparated(element) : [];
    return DenseArrayAttr.fromStorage(ElementStorage.build(type, bits.length, (i) => bits[i]));
  });
}
