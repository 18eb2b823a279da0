import {
  type Attribute,
  type Builder,
  FloatAttr,
  f64,
  i64,
  shapedLike,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import { type Operand, type Primitive, Real, real, type Term } from "../../ir/math/functions/formula.ts";
import * as math from "../../ir/math/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { inAnyLane } from "../arith/lanes.ts";
import { bitsOf } from "../arith/narrow-floats.ts";

type Build = (b: Builder, ...operands: Value[]) => Value;

/** Added to a small whole number, it leaves that number in the low bits of a double. */
const SHIFTER = 2 ** 52;

const word = (b: Builder, like: Value, value: number | bigint): Value =>
  arith.constant(b, shapedLike(like.type, i64), value);

function powerOfTwo(b: Builder, k: Value): Value {
  const biased = bitsOf(b, arith.addf(b, k, arith.constant(b, k.type, SHIFTER + 1023)));
  return arith.bitcast(b, arith.shli(b, biased, word(b, k, 52)), k.type);
}

function exponent(b: Builder, x: Value): Value {
  const field = arith.shrui(b, bitsOf(b, x), word(b, x, 52));
  const shifted = arith.ori(b, field, bitsOf(b, arith.constant(b, x.type, SHIFTER)));
  return arith.subf(b, arith.bitcast(b, shifted, x.type), arith.constant(b, x.type, SHIFTER + 1023));
}

function toOdd(b: Builder, x: Value, error: Value): Value {
  const signsDiffer = arith.shrui(b, arith.xori(b, bitsOf(b, x), bitsOf(b, error)), word(b, x, 63));
  const odd = arith.ori(b, arith.subi(b, bitsOf(b, x), signsDiffer), word(b, x, 1));
  const isInexact = arith.cmpf(b, "ogt", math.absf(b, error), arith.constant(b, x.type, 0));
  return arith.select(b, isInexact, arith.bitcast(b, odd, x.type), x);
}

const binary =
  (build: arith.BinaryBuilder): Build =>
  (b, x, y) =>
    build(b, x, y);
const comparison =
  (predicate: arith.FloatPredicate): Build =>
  (b, x, y) =>
    arith.cmpf(b, predicate, x, y);

const PRIMITIVES: Record<Exclude<Primitive, "rarely">, Build> = {
  add: binary(arith.addf),
  sub: binary(arith.subf),
  mul: binary(arith.mulf),
  div: binary(arith.divf),
  neg: (b, x) => arith.negf(b, x),
  abs: math.absf,
  sqrt: math.sqrt,
  floor: math.floor,
  nearest: math.roundeven,
  copySign: math.copysign,
  powerOfTwo,
  exponent,
  toOdd,
  select: arith.select,
  less: comparison("olt"),
  atMost: comparison("ole"),
  equal: comparison("oeq"),
  unordered: comparison("uno"),
  and: binary(arith.andi),
  or: binary(arith.ori),
  not: arith.not,
};

/** Turns formulas into ops on one type of float or of vector, each term once. */
export class Emitter {
  private readonly values: Map<Term, Value>;
  private readonly constants = new Map<Attribute, Value>();

  constructor(
    private readonly b: Builder,
    private readonly type: Type,
    known: Iterable<readonly [Term, Value]> = [],
  ) {
    this.values = new Map(known);
  }

  /** A term that stands for a value. */
  input(value: Value): Real {
    const term = new Real();
    this.values.set(term, value);
    return term;
  }

  /** A term for what no primitive computes. Unlike other terms, it is emitted at once. */
  apply(build: Build, ...operands: Operand[]): Real {
    return this.input(build(this.b, ...operands.map((operand) => this.emit(real(operand)))));
  }

  emit(term: Term): Value {
    const value = this.values.get(term) ?? this.build(term);
    this.values.set(term, value);
    return value;
  }

  private constant(number: number): Value {
    const key = FloatAttr.get(f64, number);
    const value = this.constants.get(key) ?? arith.constant(this.b, this.type, number);
    this.constants.set(key, value);
    return value;
  }

  private build({ meaning, operands }: Term): Value {
    const { b, type } = this;
    if (meaning === undefined) throw new TypeError("a formula has an input without a value");
    if (typeof meaning === "number") return this.constant(meaning);
    if (meaning !== "rarely") return PRIMITIVES[meaning](b, ...operands.map((operand) => this.emit(operand)));
    const [mask, usual] = [this.emit(operands[0]), this.emit(operands[2])];
    const rare = (b: Builder): Value[] => [
      arith.select(b, mask, new Emitter(b, type, this.values).emit(operands[1]), usual),
    ];
    return scf.ifThen(b, inAnyLane(b, mask), rare, () => [usual])[0];
  }
}
