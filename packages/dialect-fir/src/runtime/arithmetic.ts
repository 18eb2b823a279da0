import { categoryOf, kindOf } from "./box-layout.ts";
import { complexOf, type ElementType, type Scalar } from "./storage.ts";

/** The operations of one type, rounded as that type rounds. Operands of a lower type are converted. */
export interface Arithmetic {
  readonly zero: Scalar;
  readonly one: Scalar;
  add(x: Scalar, y: Scalar): Scalar;
  multiply(x: Scalar, y: Scalar): Scalar;
  sum(values: readonly Scalar[]): Scalar;
}

export function integerOf(value: Scalar): bigint {
  return typeof value === "bigint" ? value : BigInt(Number(value));
}

export function largestReal(kind: number): number {
  return kind === 4 ? 2 ** 128 - 2 ** 104 : Number.MAX_VALUE;
}

/** Kahan's compensated sum, which Flang's runtime uses. */
function compensatedSum(values: readonly Scalar[], round: (x: number) => number): number {
  let [sum, error] = [0, 0];
  for (const value of values) {
    const corrected = round(Number(value) - error);
    const isLost = Number.isNaN(corrected);
    const next = round(sum + (isLost ? Number(value) : corrected));
    [sum, error] = [next, isLost ? 0 : round(round(next - sum) - corrected)];
  }
  return sum;
}

export function arithmeticOf({ type }: ElementType): Arithmetic {
  const [category, kind] = [categoryOf(type), kindOf(type)];
  const round = kind === 4 ? Math.fround : (x: number) => x;
  if (category === "real") {
    return {
      zero: 0,
      one: 1,
      add: (x, y) => round(Number(x) + Number(y)),
      multiply: (x, y) => round(round(Number(x)) * round(Number(y))),
      sum: (values) => compensatedSum(values, round),
    };
  }
  if (category === "complex") {
    return {
      zero: [0, 0],
      one: [1, 0],
      add(x, y) {
        const [[p, q], [r, s]] = [complexOf(x), complexOf(y)];
        return [round(p + r), round(q + s)];
      },
      multiply(x, y) {
        const [[p, q], [r, s]] = [complexOf(x), complexOf(y)];
        return [round(round(p * r) - round(q * s)), round(round(p * s) + round(q * r))];
      },
      sum(values) {
        const [re, im] = [0, 1].map((part) =>
          compensatedSum(
            values.map((value) => complexOf(value)[part]),
            round,
          ),
        );
        return [re, im];
      },
    };
  }
  if (category === "logical")
    return {
      zero: false,
      one: true,
      add: (x, y) => x || y,
      multiply: (x, y) => x && y,
      sum: (values) => values.some(Boolean),
    };
  const add: Arithmetic["add"] =
    kind === 8 ? (x, y) => BigInt.asIntN(64, integerOf(x) + integerOf(y)) : (x, y) => (Number(x) + Number(y)) | 0;
  const multiply: Arithmetic["add"] =
    kind === 8 ? (x, y) => BigInt.asIntN(64, integerOf(x) * integerOf(y)) : (x, y) => Math.imul(Number(x), Number(y));
  return { zero: 0, one: 1, add, multiply, sum: (values) => values.reduce(add, 0) };
}
