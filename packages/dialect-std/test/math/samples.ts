import { Random } from "@terrace-ir/generators";

interface Draws {
  between(low: number, high: number): number;
  /** A positive number whose exponent is uniform, by default over the whole format. */
  sized(low?: number, high?: number): number;
  /** One of some numbers, with either sign. */
  signed(...choices: number[]): number;
  any(...choices: number[]): number;
  /** The logarithm of the largest number. */
  limit: number;
}

const exponents = (d: Draws) => [d.signed(d.sized(undefined, 0), d.between(0, 3), d.between(0, d.limit * 1.2))];
const positives = (d: Draws) => [d.any(d.sized(), d.between(0.3, 3), 1 + d.signed(d.sized(-22, -2)))];
const reals = (d: Draws) => [d.signed(d.sized(), d.sized(-32, 36), d.between(0, 3))];
const fractions = (d: Draws) => [
  d.signed(d.sized(undefined, -1), d.sized(-32, -1), d.between(0, 1), 1 - d.sized(-23, -2)),
];
const angles = (d: Draws) => [
  d.signed(d.sized(), d.sized(10, 70), d.between(0, 7), (Math.floor(d.sized(0, 30)) * Math.PI) / 2),
];

/** How to draw the arguments of each function, so that its whole domain and its hard parts are met. */
export const ARGUMENTS: Record<string, (d: Draws) => number[]> = {
  exp: exponents,
  exp2: (d) => [exponents(d)[0] * 1.5],
  expm1: exponents,
  sinh: exponents,
  cosh: exponents,
  tanh: (d) => [d.signed(d.sized(undefined, 0), d.sized(-32, 0), d.between(0, 1), d.between(0, 22))],
  log: positives,
  log2: positives,
  log10: positives,
  log1p: (d) => (d.any(0, 1) ? fractions(d) : [d.any(d.sized(), d.sized(-60, 60))]),
  asinh: reals,
  acosh: (d) => [1 + d.any(d.sized(0), d.sized(-22, 36))],
  atanh: fractions,
  cbrt: reals,
  powf(d) {
    const [base] = positives(d);
    return [base, exponents(d)[0] / Math.log(base)];
  },
  sin: angles,
  cos: angles,
  tan: angles,
  asin: fractions,
  acos: fractions,
  atan: reals,
  atan2: (d) => [...reals(d), ...reals(d)],
  erf: (d) => [d.signed(d.sized(undefined, 0), d.between(0, 1.5), d.between(0, 7))],
  erfc: (d) => [
    d.any(d.signed(d.sized(undefined, 0)), d.between(-7, 7), d.between(0, 2), d.between(0, Math.sqrt(d.limit) + 1)),
  ],
};

/** Where π is hardest to subtract from a double. */
const HARDEST_ANGLE = 6381956970095103 * 2 ** 797;

export function argumentsFor(name: string, precision: string, count: number) {
  const random = new Random(count);
  const [least, most, round] = precision === "single" ? [-149, 127, Math.fround] : [-1074, 1023, Number];
  const between = (low: number, high: number) => low + (high - low) * random.next();
  const any = (...choices: number[]) => random.pick(choices);
  const draws: Draws = {
    between,
    any,
    sized: (low = least, high = most) => between(1, 2) * 2 ** Math.round(between(low, high)),
    signed: (...choices) => any(1, -1) * any(...choices),
    limit: (most + 1) * Math.LN2,
  };
  const drawn = Array.from({ length: count }, () => ARGUMENTS[name](draws).map((x) => round(x)));
  if (ARGUMENTS[name] === angles && precision === "double") drawn.push([HARDEST_ANGLE]);
  return drawn.filter((args) => args.every((x) => x !== 0 && Number.isFinite(x)));
}
