import { arith } from "@terrace-ir/dialect-std";
import { AffineBinary, type AffineExpr, type Builder, indexType, type Value } from "@terrace-ir/ir-core";
import { linearForm } from "../ir/linear-form.ts";
import type { ValueMap } from "../ir/value-map.ts";

function nestingDepth(value: Value): number {
  let depth = 0;
  for (let op = value.block?.parentOp; op; op = op.parentOp) depth++;
  return depth;
}

/** Emits `arith` ops for expressions over some values. */
class Expander {
  constructor(
    private readonly b: Builder,
    private readonly dims: readonly Value[],
    private readonly symbols: readonly Value[],
  ) {}

  /** The terms that change least often come first and the constant last, so that the partial sums can be hoisted. */
  sum(expr: AffineExpr): Value {
    const { b } = this;
    const { terms, constant } = linearForm(expr);
    let sum: Value | undefined;
    for (const [term, coefficient] of [...terms].sort(([x], [y]) => this.depth(x) - this.depth(y))) {
      const value = this.term(term);
      if (sum && coefficient === -1n) sum = arith.subi(b, sum, value);
      else {
        const product = coefficient === 1n ? value : arith.muli(b, value, this.constant(coefficient));
        sum = sum ? arith.addi(b, sum, product) : product;
      }
    }
    if (sum && constant === 0n) return sum;
    return sum ? arith.addi(b, sum, this.constant(constant)) : this.constant(constant);
  }

  private constant(value: bigint): Value {
    return arith.constant(this.b, indexType, value);
  }

  private depth(expr: AffineExpr): number {
    if (expr instanceof AffineBinary) return Math.max(this.depth(expr.lhs), this.depth(expr.rhs));
    return expr.kind === "constant" ? 0 : nestingDepth(this.term(expr));
  }

  private term(expr: AffineExpr): Value {
    const { b } = this;
    if (expr.kind === "constant") return this.constant(expr.value);
    if (!(expr instanceof AffineBinary)) return (expr.kind === "dim" ? this.dims : this.symbols)[expr.position];
    const { kind, lhs, rhs } = expr;
    if (kind === "add") return arith.addi(b, this.sum(lhs), this.sum(rhs));
    if (kind === "mul") return arith.muli(b, this.sum(lhs), this.sum(rhs));
    if (kind === "mod") return this.remainder(this.sum(lhs), rhs);
    if (kind === "floordiv") return this.quotient(this.sum(lhs), rhs);
    if (rhs.kind === "constant" && rhs.value > 0n) return this.quotient(this.sum(lhs.add(rhs.value - 1n)), rhs);
    return arith.ceildivsi(b, this.sum(lhs), this.sum(rhs));
  }

  private isNegative(value: Value): Value {
    return arith.cmpi(this.b, "slt", value, this.constant(0n));
  }

  /** For a negative `x` and a positive `d`, `x floordiv d` is `~(~x / d)`. */
  private quotient(dividend: Value, divisor: AffineExpr): Value {
    const { b } = this;
    const shift = powerOfTwo(divisor);
    if (shift !== undefined) return arith.shrsi(b, dividend, this.constant(shift));
    if (divisor.kind !== "constant" || divisor.value <= 0n) return arith.floordivsi(b, dividend, this.sum(divisor));
    const flip = arith.select(b, this.isNegative(dividend), this.constant(-1n), this.constant(0n));
    return arith.xori(b, arith.divui(b, arith.xori(b, dividend, flip), this.sum(divisor)), flip);
  }

  private remainder(dividend: Value, divisor: AffineExpr): Value {
    const { b } = this;
    if (powerOfTwo(divisor) !== undefined) return arith.andi(b, dividend, this.sum(divisor.sub(1)));
    const modulus = this.sum(divisor);
    const rest = arith.remsi(b, dividend, modulus);
    return arith.select(b, this.isNegative(rest), arith.addi(b, rest, modulus), rest);
  }
}

function powerOfTwo(expr: AffineExpr): bigint | undefined {
  if (expr.kind !== "constant" || expr.value <= 0n || (expr.value & (expr.value - 1n)) !== 0n) return undefined;
  return BigInt(expr.value.toString(2).length - 1);
}

/** The results of a map, computed by `arith` ops. */
export function expandMap(b: Builder, { map, operands }: ValueMap): Value[] {
  const expander = new Expander(b, operands, operands.slice(map.dimCount));
  return map.results.map((result) => expander.sum(result));
}

export function expandMin(b: Builder, bound: ValueMap): Value {
  return expandMap(b, bound).reduce((least, value) => arith.minsi(b, least, value));
}

export function expandMax(b: Builder, bound: ValueMap): Value {
  return expandMap(b, bound).reduce((greatest, value) => arith.maxsi(b, greatest, value));
}
