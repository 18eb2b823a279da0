// The functions of complex numbers that std has no op for, or computes otherwise than Flang.

import { arith, complex, math, scf } from "@terrace-ir/dialect-std";
import { type Builder, i64, type Value } from "@terrace-ir/ir-core";

export type ComplexFunction = (b: Builder, z: Value) => Value;

function parts(b: Builder, z: Value): [re: Value, im: Value] {
  return [complex.re(b, z), complex.im(b, z)];
}

/** The schoolbook product. */
export function multiply(b: Builder, x: Value, y: Value): Value {
  const [[p, q], [r, s]] = [parts(b, x), parts(b, y)];
  return complex.create(
    b,
    arith.subf(b, arith.mulf(b, p, r), arith.mulf(b, q, s)),
    arith.addf(b, arith.mulf(b, p, s), arith.mulf(b, q, r)),
  );
}

/** `z + n`, which keeps the sign of an imaginary zero. */
function plus(b: Builder, z: Value, n: number): Value {
  const [re, im] = parts(b, z);
  return complex.create(b, arith.addf(b, re, arith.constant(b, re.type, n)), im);
}

/** By repeated squaring, so that small powers are exact. */
export function integerPower(b: Builder, z: Value, exponent: Value): Value {
  const n = arith.convert(b, exponent, i64);
  const [zero, unit] = [arith.constant(b, i64, 0), arith.constant(b, i64, 1)];
  const [re, im] = [1, 0].map((part) => arith.constant(b, complex.re(b, z).type, part));
  const one = complex.create(b, re, im);
  const [, , power] = scf.whileLoop(
    b,
    [math.absi(b, n), z, one],
    (b, args) => ({ condition: arith.cmpi(b, "ne", args[0], zero), args }),
    (b, [rest, square, so]) => {
      const isOdd = arith.cmpi(b, "ne", arith.andi(b, rest, unit), zero);
      return [
        arith.shrui(b, rest, unit),
        multiply(b, square, square),
        arith.select(b, isOdd, multiply(b, so, square), so),
      ];
    },
  );
  return scf.ifThen(
    b,
    arith.cmpi(b, "slt", n, zero),
    (b) => [complex.div(b, one, power)],
    () => [power],
  )[0];
}

/** `f(i z)`, turned back by `-i` where the function is odd. */
export function rotated(build: ComplexFunction, isOdd: boolean): ComplexFunction {
  return (b, z) => {
    const w = build(b, complex.create(b, arith.negf(b, complex.im(b, z)), complex.re(b, z)));
    return isOdd ? complex.create(b, complex.im(b, w), arith.negf(b, complex.re(b, w))) : w;
  };
}

function twiceAngle(b: Builder, y: Value, x: Value): Value {
  const angle = math.atan2(b, y, x);
  return arith.addf(b, angle, angle);
}

/** The roots of `1 - z` and `1 + z`, on which Kahan's formulas for the inverse functions rest. */
function roots(b: Builder, z: Value): Value[] {
  return [complex.neg(b, z), z].map((each) => complex.sqrt(b, plus(b, each, 1)));
}

export const asin: ComplexFunction = (b, z) => {
  const [s, t] = roots(b, z);
  return complex.create(
    b,
    math.atan2(b, complex.re(b, z), complex.re(b, multiply(b, s, t))),
    math.asinh(b, complex.im(b, multiply(b, complex.conj(b, s), t))),
  );
};

export const acos: ComplexFunction = (b, z) => {
  const [s, t] = roots(b, z);
  return complex.create(
    b,
    twiceAngle(b, complex.re(b, s), complex.re(b, t)),
    math.asinh(b, complex.im(b, multiply(b, complex.conj(b, t), s))),
  );
};

export const acosh: ComplexFunction = (b, z) => {
  const [s, t] = [-1, 1].map((n) => complex.sqrt(b, plus(b, z, n)));
  return complex.create(
    b,
    math.asinh(b, complex.re(b, multiply(b, complex.conj(b, s), t))),
    twiceAngle(b, complex.im(b, s), complex.re(b, t)),
  );
};

export const atanh: ComplexFunction = (b, z) => {
  const difference = complex.sub(b, complex.log1p(b, z), complex.log1p(b, complex.neg(b, z)));
  const [re, im] = parts(b, difference).map((part) => arith.mulf(b, part, arith.constant(b, part.type, 0.5)));
  return complex.create(b, re, im);
};
