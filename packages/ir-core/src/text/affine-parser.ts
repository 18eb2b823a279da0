import {
  AffineBinary,
  type AffineExpr,
  affineBinary,
  affineConstant,
  affineDim,
  affineSymbol,
} from "../builtin/affine-expr.ts";
import { type AffineConstraint, AffineMap, IntegerSet } from "../builtin/affine-map.ts";
import { indexType } from "../builtin/types.ts";
import { Token } from "./lexer.ts";
import type { TextParser } from "./text-parser.ts";

const MAX_DEPTH = 1000;
const PRODUCTS = new Map<string, "mul" | "floordiv" | "ceildiv" | "mod">([
  ["*", "mul"],
  ["floordiv", "floordiv"],
  ["ceildiv", "ceildiv"],
  ["mod", "mod"],
]);

/** Reads an affine expression. `variable` reads whatever stands for a dimension or a symbol. */
export function parseAffineExpr(p: TextParser, variable: () => AffineExpr): AffineExpr {
  let expr = parseProduct(p, variable);
  while (p.at("+") || p.at("-")) {
    const isSum = p.advance() === "+";
    const term = parseProduct(p, variable);
    expr = bounded(p, isSum ? expr.add(term) : expr.sub(term));
  }
  return expr;
}

function parseProduct(p: TextParser, variable: () => AffineExpr): AffineExpr {
  let expr = parseFactor(p, variable);
  for (let kind = PRODUCTS.get(p.text); kind; kind = PRODUCTS.get(p.text)) {
    const { offset } = p;
    const word = p.advance();
    const rhs = parseFactor(p, variable);
    if (!rhs.isSymbolic && !(kind === "mul" && expr.isSymbolic)) {
      const side = kind === "mul" ? "one side" : "the right side";
      throw p.error(`this is not affine: ${side} of '${word}' must be made of constants and symbols`, offset);
    }
    expr = bounded(p, affineBinary(kind, expr, rhs));
  }
  return expr;
}

function parseFactor(p: TextParser, variable: () => AffineExpr): AffineExpr {
  if (p.at(Token.Integer)) return affineConstant(p.bigint(indexType));
  if (p.eat("-")) return p.nested(() => parseFactor(p, variable)).neg();
  return p.at("(") ? p.enclosed("(", ")", () => p.nested(() => parseAffineExpr(p, variable))) : variable();
}

function bounded(p: TextParser, expr: AffineExpr): AffineExpr {
  if (expr instanceof AffineBinary && expr.depth > MAX_DEPTH) {
    throw p.error(`an affine expression nests more than ${MAX_DEPTH} operations deep`);
  }
  return expr;
}

function parseInputs(p: TextParser): { dimCount: number; symbolCount: number; expr: () => AffineExpr } {
  const names = new Map<string, AffineExpr>();
  const declare = (open: string, close: string, variable: (position: number) => AffineExpr): number => {
    let position = 0;
    return p.list(open, close, () => {
      if (names.has(p.text)) throw p.error(`'${p.text}' is declared twice`);
      names.set(p.identifier(), variable(position++));
    }).length;
  };
  const dimCount = declare("(", ")", affineDim);
  const symbolCount = p.at("[") ? declare("[", "]", affineSymbol) : 0;
  const variable = (): AffineExpr => {
    const expr = names.get(p.text);
    if (!expr)
      throw p.at(Token.Identifier)
        ? p.error(`'${p.text}' is not a declared dimension or symbol`)
        : p.expected("an affine expression");
    p.advance();
    return expr;
  };
  return { dimCount, symbolCount, expr: () => parseAffineExpr(p, variable) };
}

export function parseAffineMap(p: TextParser): AffineMap {
  const { dimCount, symbolCount, expr } = parseInputs(p);
  p.expect("->");
  return AffineMap.get(dimCount, symbolCount, p.list("(", ")", expr));
}

export function parseIntegerSet(p: TextParser): IntegerSet {
  const { dimCount, symbolCount, expr } = parseInputs(p);
  p.expect(":");
  const constraints = p.list("(", ")", (): AffineConstraint => {
    const lhs = expr();
    if (!p.at(">") && !p.at("<") && !p.at("=")) throw p.expected("'>=', '<=' or '=='");
    const relation = p.advance();
    p.expect("=");
    return { expr: relation === "<" ? expr().sub(lhs) : lhs.sub(expr()), isEquality: relation === "=" };
  });
  return IntegerSet.get(dimCount, symbolCount, constraints);
}
