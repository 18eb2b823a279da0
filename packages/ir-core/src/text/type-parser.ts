import { AffineMapAttr } from "../builtin/affine-attributes.ts";
import type { Attribute } from "../builtin/attribute.ts";
import { FLOAT_FORMATS, type FloatName } from "../builtin/float-format.ts";
import { StridedLayoutAttr } from "../builtin/layout.ts";
import { MemRefType, TensorType, UnrankedMemRefType, UnrankedTensorType, VectorType } from "../builtin/shaped-types.ts";
import type { Type } from "../builtin/type.ts";
import {
  ComplexType,
  FloatType,
  FunctionType,
  IntegerType,
  i1,
  i32,
  i64,
  indexType,
  noneType,
  TupleType,
} from "../builtin/types.ts";
import { parseDialectType } from "./dialect-symbol-parser.ts";
import { Token } from "./lexer.ts";
import type { TextParser } from "./text-parser.ts";

const INTEGER_TYPE = /^(i|si|ui)(\d+)$/;

const NAMED_TYPES = new Map<string, Type>([
  ...[i1, i32, i64, indexType, noneType].map((type): [string, Type] => [type.print(), type]),
  ...Object.keys(FLOAT_FORMATS).map((name): [string, Type] => [name, FloatType.get(name as FloatName)]),
]);

/** What stands between `<` and `>` after each keyword. */
const CONTAINERS = new Map<string, (p: TextParser) => Type>([
  ["memref", parseMemRef],
  ["tensor", parseTensor],
  ["vector", parseVector],
  ["complex", (p) => ComplexType.get(p.type())],
  ["tuple", (p) => TupleType.get(p.at(">") ? [] : p.types())],
]);

export function startsType(p: TextParser): boolean {
  if (!p.at(Token.Identifier)) return p.at("(") || p.at(Token.Bang);
  return NAMED_TYPES.has(p.text) || CONTAINERS.has(p.text) || INTEGER_TYPE.test(p.text);
}

export function parseType(p: TextParser): Type {
  if (p.at(Token.Bang)) return parseDialectType(p);
  if (p.at("(")) {
    const inputs = p.list("(", ")", () => p.type());
    p.expect("->");
    return FunctionType.get(inputs, p.resultTypes());
  }
  const named = NAMED_TYPES.get(p.text);
  if (named) {
    p.advance();
    return named;
  }
  const container = CONTAINERS.get(p.text);
  if (container) {
    p.advance();
    return p.enclosed("<", ">", () => container(p));
  }
  const integer = INTEGER_TYPE.exec(p.text);
  if (!integer) throw p.expected("a type");
  p.advance();
  return IntegerType.get(
    Number(integer[2]),
    integer[1] === "i" ? "signless" : integer[1] === "si" ? "signed" : "unsigned",
  );
}

/** The sizes, or nothing for `*x`. */
function parseShape(p: TextParser): number[] | undefined {
  if (!p.eat("*")) return p.dimensions();
  if (!p.at(Token.Identifier) || p.text[0] !== "x") throw p.expected("'x' after '*'");
  p.seek(p.offset + 1);
  return undefined;
}

function parseVector(p: TextParser): Type {
  const scalable: boolean[] = [];
  const shape = p.dimensions({ scalable });
  return VectorType.get(shape, p.type(), scalable);
}

function parseTensor(p: TextParser): Type {
  const shape = parseShape(p);
  const element = p.type();
  const encoding = p.eat(",") && p.atAttribute() ? p.attribute() : undefined;
  if (!shape && encoding) throw p.error("an unranked tensor cannot have an encoding");
  return shape ? TensorType.get(shape, element, encoding) : UnrankedTensorType.get(element);
}

function parseMemRef(p: TextParser): Type {
  const shape = parseShape(p);
  const element = p.type();
  let layout: StridedLayoutAttr | AffineMapAttr | undefined;
  let memorySpace: Attribute | undefined;
  while (p.eat(",")) {
    const { offset } = p;
    const attribute = p.attribute();
    if (memorySpace) throw p.error("the memory space must come last in a memref type", offset);
    if (!(attribute instanceof StridedLayoutAttr || attribute instanceof AffineMapAttr)) memorySpace = attribute;
    else if (shape) layout = attribute;
    else throw p.error("an unranked memref cannot have a layout", offset);
  }
  return shape ? MemRefType.get(shape, element, layout, memorySpace) : UnrankedMemRefType.get(element, memorySpace);
}
