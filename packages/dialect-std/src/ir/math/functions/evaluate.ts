import { type Primitive, type Real, termsOf } from "./formula.ts";

const double = new Float64Array(1);
const bits = new BigUint64Array(double.buffer);

function bitsOf(x: number): bigint {
  double[0] = x;
  return bits[0];
}

function fromBits(pattern: bigint): number {
  bits[0] = pattern;
  return double[0];
}

function copySign(x: number, y: number): number {
  return y < 0 || Object.is(y, -0) ? -Math.abs(x) : Math.abs(x);
}

const select = (condition: number, x: number, y: number): number => (condition ? x : y);

const PRIMITIVES: Record<Primitive, (x: number, y: number, z: number) => number | boolean> = {
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  mul: (x, y) => x * y,
  div: (x, y) => x / y,
  neg: (x) => -x,
  abs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  nearest: (x) => (Math.abs(x) < 2 ** 52 ? copySign(Math.abs(x) + 2 ** 52 - 2 ** 52, x) : x),
  copySign,
  powerOfTwo: (k) => fromBits(bitsOf(k + (2 ** 52 + 1023)) << 52n),
  exponent: (x) => Number(bitsOf(x) >> 52n) - 1023,
  toOdd: (x, error) => (Math.abs(error) > 0 ? fromBits((bitsOf(x) - BigInt(x < 0 !== error < 0)) | 1n) : x),
  select,
  rarely: select,
  less: (x, y) => x < y,
  atMost: (x, y) => x <= y,
  equal: (x, y) => x === y,
  unordered: (x, y) => Number.isNaN(x) || Number.isNaN(y),
  and: (x, y) => x & y,
  or: (x, y) => x | y,
  not: (x) => !x,
};

/** A formula as a function of its inputs. */
export function evaluator(inputs: readonly Real[], result: Real): (...args: number[]) => number {
  const terms = [...new Set([...inputs, ...termsOf(result)])];
  const slots = new Map(terms.map((term, slot) => [term, slot]));
  const values = Float64Array.from(terms, ({ meaning }) => (typeof meaning === "number" ? meaning : 0));
  const steps = terms.flatMap(({ meaning, operands }, slot) => {
    const [x = 0, y = 0, z = 0] = operands.map((operand) => slots.get(operand));
    return typeof meaning === "string" ? [{ compute: PRIMITIVES[meaning], slot, x, y, z }] : [];
  });
  return (...args) => {
    values.set(args);
    for (const { compute, slot, x, y, z } of steps) values[slot] = Number(compute(values[x], values[y], values[z]));
    return values[terms.length - 1];
  };
}
