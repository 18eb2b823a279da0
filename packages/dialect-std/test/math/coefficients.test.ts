import { expect, test } from "vitest";
import { HighPrecision } from "./high-precision.ts";

// This derives the constants of the math functions. `vitest -u` writes them to the source.

const h = new HighPrecision(1400);
const { one } = h;

/** The coefficients of the polynomial that agrees with `f` at the Chebyshev points of an interval. */
function interpolate(f: (x: bigint) => bigint, from: number, to: number, count: number) {
  const xs = Array.from({ length: count }, (_, i) => {
    const position = h.toNumber(h.cos((h.pi * BigInt(2 * i + 1)) / BigInt(2 * count)));
    return h.from((from + to) / 2 + ((to - from) / 2) * position + 2 ** -60);
  });
  const differences = xs.map(f);
  for (let order = 1; order < count; order++) {
    for (let i = count - 1; i >= order; i--) {
      differences[i] = h.div(differences[i] - differences[i - 1], xs[i] - xs[i - order]);
    }
  }
  let inner: bigint[] = [];
  for (let i = count - 1; i >= 0; i--) {
    inner = [differences[i], ...inner].map((term, power) => term - h.mul(inner[power] ?? 0n, xs[i]));
  }
  return inner;
}

function parts(x: bigint) {
  return [h.toNumber(x), h.toNumber(x - h.from(h.toNumber(x)))];
}

/** Parts whose last places are given, and a last part with the rest. */
function cut(x: bigint, places: number[]): number[] {
  if (places.length === 0) return [h.toNumber(x)];
  const rest = x % (one >> BigInt(places[0]));
  return [h.toNumber(x - rest), ...cut(rest, places.slice(1))];
}

function list(numbers: number[], indent: string) {
  const rows = Array.from({ length: Math.ceil(numbers.length / 4) }, (_, i) => numbers.slice(4 * i, 4 * i + 4));
  return rows.length <= 1
    ? `[${numbers.join(", ")}]`
    : `[\n${rows.map((row) => `${indent}  ${row.join(", ")},\n`).join("")}${indent}]`;
}

function constant(name: string, meaning: string, type: string, numbers: number[]) {
  return `/** ${meaning} */\nexport const ${name}: ${type} = ${list(numbers, "")};`;
}

interface Fit {
  from: number;
  to: number;
  /** How many coefficients there are for a single and for a double result, and how many have a low part. */
  counts: [number, number, number];
}

function polynomial(name: string, meaning: string, f: (x: bigint) => bigint, { from, to, counts }: Fit) {
  const [single, double] = [counts[0], counts[1]].map((count) => interpolate(f, from, to, count).map(parts));
  const field = (label: string, numbers: number[]) => `  ${label}: ${list(numbers, "  ")},\n`;
  const fields = [
    field(
      "single",
      single.map(([high]) => high),
    ),
    field(
      "double",
      double.map(([high]) => high),
    ),
    field(
      "tails",
      double.slice(0, counts[2]).map(([, low]) => low),
    ),
  ];
  return `/** ${meaning}, from ${from} to ${to}. */\nexport const ${name}: Polynomial = {\n${fields.join("")}};`;
}

/** `f(√t) / √t` */
const overRoot = (f: (x: bigint) => bigint) => (t: bigint) => h.div(f(h.sqrt(t)), h.sqrt(t));
/** What is left of `f` past its constant term, which is one. */
const pastOne = (f: (x: bigint) => bigint) => (t: bigint) => h.div(f(t) - one, t);
const atanh = overRoot((s) => h.log(h.div(one + s, one - s)) / 2n);

function scaledErfc(q: bigint) {
  const x = h.div(4n * (one + q), one - q);
  return h.mul(one + 2n * x, h.exp(h.mul(x, x)) - h.scaledErf(x));
}

test("the constants in the source are the derived ones", async () => {
  const twoOverPi = h.div(2n * one, h.pi);
  const digits = Array.from({ length: 25 }, (_, i) =>
    Number(BigInt.asUintN(48, (twoOverPi << BigInt(48 * (i + 1))) / one)),
  );
  const declarations = [
    `// biome-ignore-all format: derived by test/math/coefficients.test.ts
// biome-ignore-all lint/suspicious/noApproximativeNumericConstant: each is the first part of a longer number
import type { Polynomial, WideConstant } from "./wide.ts";`,
    constant("LN2", "ln 2", "WideConstant", parts(h.ln2)),
    constant(
      "LN2_PARTS",
      "ln 2, with a first part short enough to multiply by an exponent exactly.",
      "WideConstant",
      cut(h.ln2, [40]),
    ),
    constant("LOG2_E", "1 / ln 2", "WideConstant", parts(h.div(one, h.ln2))),
    constant("LOG10_E", "1 / ln 10", "WideConstant", parts(h.div(one, h.log(10n * one)))),
    constant("HALF_PI", "π / 2", "WideConstant", parts(h.pi / 2n)),
    constant(
      "HALF_PI_PARTS",
      "π / 2, in three parts of 33 bits and the rest.",
      "readonly number[]",
      cut(h.pi / 2n, [32, 65, 98]),
    ),
    constant("TWO_OVER_PI_DIGITS", "2 / π, in digits of 48 bits.", "readonly number[]", digits),
    polynomial("EXPM1", "(e^x - 1 - x) / x²", pastOne(pastOne((x) => h.exp(x))), {
      from: -0.347,
      to: 0.347,
      counts: [7, 11, 0],
    }),
    polynomial("ATANH", "2 (atanh(√t) / √t - 1) / t", (t) => 2n * pastOne(atanh)(t), {
      from: 0,
      to: 0.0295,
      counts: [4, 8, 0],
    }),
    polynomial("PRECISE_ATANH", "atanh(√t) / √t", atanh, { from: 0, to: 0.0295, counts: [6, 10, 3] }),
    polynomial("SIN", "(sin(√t) / √t - 1) / t", pastOne(overRoot((x) => h.sin(x))), {
      from: 0,
      to: 0.617,
      counts: [4, 7, 0],
    }),
    polynomial("COS", "(cos √t - 1 + t/2) / t²", (t) => h.div(h.cos(h.sqrt(t)) - one + t / 2n, h.mul(t, t)), {
      from: 0,
      to: 0.617,
      counts: [4, 6, 0],
    }),
    polynomial("ATAN", "(atan(√t) / √t - 1) / t", pastOne(overRoot((x) => h.atan(x))), {
      from: 0,
      to: 0.172,
      counts: [6, 12, 0],
    }),
    polynomial(
      "ERF",
      "erf(√t) / √t",
      overRoot((x) => h.erf(x)),
      { from: 0, to: 0.563, counts: [7, 12, 2] },
    ),
    polynomial("ERFC", "(1 + 2x) e^(x²) erfc x, in q = (x - 4) / (x + 4)", scaledErfc, {
      from: -0.685,
      to: 0.747,
      counts: [13, 22, 3],
    }),
  ];
  await expect(`${declarations.join("\n\n")}\n`).toMatchFileSnapshot("../../src/ir/math/functions/coefficients.ts");
});
