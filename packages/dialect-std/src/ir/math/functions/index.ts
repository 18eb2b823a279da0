import { erf, erfc } from "./error-function.ts";
import { evaluator } from "./evaluate.ts";
import { cosh, exp, exp2, expm1, sinh, tanh } from "./exponential.ts";
import { Real } from "./formula.ts";
import { fma } from "./fused.ts";
import { acosh, asinh, atanh, cbrt, log, log1p, log2, log10, powf } from "./logarithm.ts";
import { acos, asin, atan, atan2, cos, sin, tan } from "./trigonometry.ts";
import type { Precision } from "./wide.ts";

// biome-ignore format: by family
const ALGORITHMS = {
  exp, exp2, expm1, sinh, cosh, tanh,
  log, log2, log10, log1p, asinh, acosh, atanh, cbrt, powf,
  sin, cos, tan, asin, acos, atan, atan2,
  erf, erfc, fma,
};

/** The mnemonic of a math op that a formula computes. */
export type FunctionName = keyof typeof ALGORITHMS;

export function isFunctionName(mnemonic: string): mnemonic is FunctionName {
  return Object.hasOwn(ALGORITHMS, mnemonic);
}

/** A function of doubles, good enough that rounding it to its precision is within 2 ulp. */
export interface MathFunction {
  readonly inputs: readonly Real[];
  readonly result: Real;
  evaluate(...args: number[]): number;
}

const built = new Map<`${FunctionName} ${Precision}`, MathFunction>();

export function mathFunction(name: FunctionName, precision: Precision): MathFunction {
  let found = built.get(`${name} ${precision}`);
  if (!found) {
    const algorithm: (precision: Precision, ...inputs: Real[]) => Real = ALGORITHMS[name];
    const inputs = Array.from({ length: algorithm.length - 1 }, () => new Real());
    const value = algorithm(precision, ...inputs);
    const result = inputs.length === 1 ? value.unless(inputs[0].isNaN(), inputs[0]) : value;
    found = { inputs, result, evaluate: evaluator(inputs, result) };
    built.set(`${name} ${precision}`, found);
  }
  return found;
}
