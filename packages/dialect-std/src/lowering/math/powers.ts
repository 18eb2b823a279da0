import type { Builder, Value } from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import { widthOf } from "../../ir/arith/types.ts";
import * as math from "../../ir/math/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { inAnyLane } from "../arith/lanes.ts";

/** `base ^ |exponent|`, by squaring from the exponent's lowest bit up. A constant exponent needs no loop. */
function bySquaring(b: Builder, base: Value, exponent: Value, multiply: arith.BinaryBuilder): Value {
  const count = math.absi(b, exponent);
  const [zero, one] = [0, 1].map((value) => arith.constant(b, count.type, value));
  const isLeft = (b: Builder, rest: Value): Value => arith.cmpi(b, "ne", rest, zero);
  const step = (b: Builder, [power, square, rest]: readonly Value[]): Value[] => [
    arith.select(b, isLeft(b, arith.andi(b, rest, one)), multiply(b, power, square), power),
    multiply(b, square, square),
    widthOf(rest.type) > 1 ? arith.shrui(b, rest, one) : zero,
  ];
  let state = [arith.constant(b, base.type, 1), base, count];
  while (arith.constantInteger(state[2])) state = step(b, state);
  if (arith.constantInteger(state[2]) === 0n) return state[0];
  return scf.whileLoop(b, state, (b, args) => ({ condition: inAnyLane(b, isLeft(b, args[2])), args }), step)[0];
}

const isNegative = (b: Builder, x: Value): Value => arith.cmpi(b, "slt", x, arith.constant(b, x.type, 0));

export function floatPower(b: Builder, base: Value, exponent: Value): Value {
  const power = bySquaring(b, base, exponent, arith.mulf);
  return arith.select(b, isNegative(b, exponent), arith.divf(b, arith.constant(b, base.type, 1), power), power);
}

/** A negative power is zero, except of 1 and -1, which are their own reciprocals. */
export function integerPower(b: Builder, base: Value, exponent: Value): Value {
  const [zero, one] = [0, 1].map((value) => arith.constant(b, base.type, value));
  const vanishes = arith.andi(b, isNegative(b, exponent), arith.cmpi(b, "ne", math.absi(b, base), one));
  return arith.select(b, vanishes, zero, bySquaring(b, base, exponent, arith.muli));
}
