import { isIntegerOrIndex, type Value } from "@terrace-ir/ir-core";
import { sizeOf } from "../abi/index.ts";
import * as arith from "../ir/arith/index.ts";
import * as llvm from "../ir/llvm/index.ts";

/** A number times a product of values. */
export interface Term {
  readonly coefficient: number;
  readonly factors: readonly Value[];
}

/** A sum of terms, by a key that stands for their factors. The constant's key is empty. */
export type Polynomial = ReadonlyMap<string, Term>;

/** Beyond these a value is taken as it is, which bounds the work for each value. */
const MAX_TERMS = 24;
const MAX_FACTORS = 4;
const MAX_DEPTH = 64;

const CASTS = [
  arith.IndexCast,
  arith.IndexCastUI,
  arith.ExtSI,
  arith.ExtUI,
  arith.TruncI,
  llvm.PtrToInt,
  llvm.IntToPtr,
];

function hasAddressBits({ type }: Value): boolean {
  return isIntegerOrIndex(type) ? type.width >= 32 : llvm.PointerType.is(type);
}

function constant(coefficient: number): Polynomial {
  return new Map(coefficient === 0 ? [] : [["", { coefficient, factors: [] }]]);
}

export function constantTerm(polynomial: Polynomial): number {
  return polynomial.get("")?.coefficient ?? 0;
}

/**
 * The low 32 bits of integers and pointers, as polynomials over other values. Sums, products and casts all commute with
 * dropping the higher bits, so this is exact whatever overflows.
 */
export class Polynomials {
  private readonly known = new Map<Value, Polynomial>();
  private readonly numbers = new Map<Value, number>();

  /** The value must be a pointer, or an integer of at least 32 bits. */
  of(value: Value, depth = 0): Polynomial {
    let polynomial = this.known.get(value);
    if (!polynomial) {
      polynomial = depth < MAX_DEPTH ? this.expand(value, (operand) => this.of(operand, depth + 1)) : undefined;
      if (
        !polynomial ||
        polynomial.size > MAX_TERMS ||
        [...polynomial.values()].some(({ factors }) => factors.length > MAX_FACTORS)
      ) {
        polynomial = this.atom(value);
      }
      this.known.set(value, polynomial);
    }
    return polynomial;
  }

  /** `x - y`, where that is a constant. */
  difference(x: Value, y: Value): number | undefined {
    if (!hasAddressBits(x)) return undefined;
    const difference = this.sum(this.of(x), this.of(y), -1);
    return difference.size === Number(difference.has("")) ? constantTerm(difference) : undefined;
  }

  private expand({ definingOp: op, type }: Value, of: (operand: Value) => Polynomial): Polynomial | undefined {
    if (op?.results.length !== 1) return undefined;
    const integer = isIntegerOrIndex(type) ? arith.constantInteger(op.results[0]) : undefined;
    if (integer !== undefined) return constant(Number(BigInt.asIntN(32, integer)));
    if (!op.operandUses.every(({ value }) => hasAddressBits(value))) return undefined;
    const [x, y] = op.operands;
    if (arith.AddI.is(op) || arith.SubI.is(op)) return this.sum(of(x), of(y), arith.AddI.is(op) ? 1 : -1);
    if (arith.MulI.is(op)) return this.product(of(x), of(y));
    if (CASTS.some((cast) => cast.is(op))) return of(x);
    const shift = arith.ShLI.is(op) ? arith.constantInteger(y) : undefined;
    if (shift !== undefined && shift >= 0n && shift < 32n) return this.sum(constant(0), of(x), 1 << Number(shift));
    const gep = llvm.GEP.match(op);
    if (gep?.rawConstantIndices.length !== 1) return undefined;
    return this.sum(of(x), y ? of(y) : constant(gep.rawConstantIndices[0]), sizeOf(gep.elem_type));
  }

  private atom(value: Value): Polynomial {
    this.numbers.set(value, this.numbers.size);
    return this.collect([{ coefficient: 1, factors: [value] }]);
  }

  /** `x + scale * y` */
  private sum(x: Polynomial, y: Polynomial, scale: number): Polynomial {
    const scaled = [...y.values()].map(({ coefficient, factors }) => ({
      coefficient: Math.imul(coefficient, scale),
      factors,
    }));
    return this.collect([...x.values(), ...scaled]);
  }

  private product(x: Polynomial, y: Polynomial): Polynomial {
    const byNumber = (p: Value, q: Value): number => (this.numbers.get(p) ?? 0) - (this.numbers.get(q) ?? 0);
    return this.collect(
      [...x.values()].flatMap((left) =>
        [...y.values()].map((right) => ({
          coefficient: Math.imul(left.coefficient, right.coefficient),
          factors: [...left.factors, ...right.factors].sort(byNumber),
        })),
      ),
    );
  }

  private collect(terms: readonly Term[]): Polynomial {
    const sums = new Map<string, Term>();
    for (const { coefficient, factors } of terms) {
      const key = factors.map((factor) => this.numbers.get(factor)).join("*");
      const sum = ((sums.get(key)?.coefficient ?? 0) + coefficient) | 0;
      if (sum === 0) sums.delete(key);
      else sums.set(key, { coefficient: sum, factors });
    }
    return sums;
  }
}
