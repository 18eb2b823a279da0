import { expect, test } from "vitest";
import { mathFunction } from "../../src/ir/math/functions/index.ts";
import { HighPrecision } from "./high-precision.ts";
import { ARGUMENTS, argumentsFor } from "./samples.ts";

/** MATH_SAMPLES=20000 is the thorough run, which also prints each function's worst error. */
const SAMPLES = Number(process.env.MATH_SAMPLES ?? 200);

const abs = (x: bigint) => (x < 0n ? -x : x);
const signed = (like: bigint, size: bigint) => (like < 0n ? -size : size);
const leg = (h: HighPrecision, x: bigint) => h.sqrt(h.one - h.mul(x, x));

function angle(h: HighPrecision, y: bigint, x: bigint) {
  if (x === 0n) return signed(y, h.pi / 2n);
  return h.atan(h.div(y, x)) + (x < 0n ? signed(y, h.pi) : 0n);
}

const REFERENCES: Record<string, (h: HighPrecision, ...x: bigint[]) => bigint> = {
  exp: (h, x) => h.exp(x),
  exp2: (h, x) => h.exp(h.mul(x, h.ln2)),
  expm1: (h, x) => h.exp(x) - h.one,
  sinh: (h, x) => (h.exp(x) - h.exp(-x)) / 2n,
  cosh: (h, x) => (h.exp(x) + h.exp(-x)) / 2n,
  tanh: (h, x) => h.div(h.exp(2n * x) - h.one, h.exp(2n * x) + h.one),
  log: (h, x) => h.log(x),
  log2: (h, x) => h.div(h.log(x), h.ln2),
  log10: (h, x) => h.div(h.log(x), h.log(10n * h.one)),
  log1p: (h, x) => h.log(h.one + x),
  asinh: (h, x) => signed(x, h.log(abs(x) + h.sqrt(h.mul(x, x) + h.one))),
  acosh: (h, x) => h.log(x + h.sqrt(h.mul(x, x) - h.one)),
  atanh: (h, x) => h.log(h.div(h.one + x, h.one - x)) / 2n,
  cbrt: (h, x) => signed(x, h.exp(h.log(abs(x)) / 3n)),
  powf: (h, x, y) => h.exp(h.mul(y, h.log(x))),
  sin: (h, x) => h.sin(x),
  cos: (h, x) => h.cos(x),
  tan: (h, x) => h.div(h.sin(x), h.cos(x)),
  asin: (h, x) => angle(h, x, leg(h, x)),
  acos: (h, x) => angle(h, leg(h, x), x),
  atan: (h, x) => h.atan(x),
  atan2: angle,
  erf: (h, x) => h.erf(x),
  erfc: (h, x) => h.one - h.erf(x),
};

const FORMATS = {
  single: { digits: 24, leastExponent: -149, largest: 3.4028234663852886e38, round: Math.fround },
  double: { digits: 53, leastExponent: -1074, largest: Number.MAX_VALUE, round: (x: number) => x },
};

const precisions = new Map<number, HighPrecision>();

/** Fixed point with room for the largest and the smallest of some numbers. */
function precisionFor(numbers: number[]) {
  const extreme = Math.max(...numbers.map((x) => Math.min(Math.abs(Math.log2(Math.abs(x))), 1100)));
  const bits = Math.ceil((extreme + 200) / 128) * 128;
  if (!precisions.has(bits)) precisions.set(bits, new HighPrecision(bits));
  return precisions.get(bits) as HighPrecision;
}

for (const [precision, { digits, leastExponent, largest, round }] of Object.entries(FORMATS)) {
  test.each(Object.keys(ARGUMENTS))(
    `%s is within 2 ulp in ${precision} precision`,
    (name) => {
      const { evaluate } = mathFunction(name, precision);
      let worst = { error: 0, args: [] as number[] };
      for (const args of argumentsFor(name, precision, SAMPLES)) {
        const result = round(evaluate(...args));
        expect(result, `${name}(${args})`).not.toBeNaN();
        const h = precisionFor([...args, result]);
        const exact = REFERENCES[name](h, ...args.map((x) => h.from(x)));
        const near = h.toNumber(exact);
        if (Math.abs(near) >= largest) {
          expect(result, `${name}(${args})`).toBe(round(near));
          continue;
        }
        const ulp = 2 ** Math.max(Math.floor(Math.log2(Math.abs(near))) - digits + 1, leastExponent);
        const error = h.toNumber(h.div(abs(h.from(result) - exact), h.from(ulp)));
        if (error > worst.error) worst = { error, args };
      }
      if (process.env.MATH_SAMPLES)
        process.stdout.write(`${name} ${precision} ${worst.error.toFixed(3)} at ${worst.args}\n`);
      expect(worst.error, `${name}(${worst.args})`).toBeLessThan(2);
    },
    120_000,
  );

  test(`results that ${precision} precision can hold are exact`, () => {
    const at = (name: string, ...args: number[]) => round(mathFunction(name, precision).evaluate(...args));
    for (let n = 1; n <= 200; n++) {
      expect([at("cbrt", -(n ** 3)), at("powf", n, 3), at("powf", n * n, 0.5)]).toEqual([-n, n ** 3, n]);
      expect([at("exp2", n - 100), at("log2", 2 ** (n - 100)), at("powf", 2, n - 100)]).toEqual([
        2 ** (n - 100),
        n - 100,
        2 ** (n - 100),
      ]);
    }
    for (let n = 0; n <= 10; n++) expect([at("log10", 10 ** n), at("powf", 10, n)]).toEqual([n, 10 ** n]);
    expect([at("exp", 0), at("cos", 0), at("cosh", 0), at("log", 1), at("acos", 1), at("acosh", 1)]).toEqual([
      1, 1, 1, 0, 0, 0,
    ]);
  });

  test(`zeros, infinities and NaNs in ${precision} precision are those of C`, () => {
    const edges = [0, -0, 1, -1, Infinity, -Infinity, NaN, 2, -2, 3, -3, 0.5, -0.5, largest, -largest];
    const peers = { ...Object.fromEntries(Object.keys(ARGUMENTS).map((name) => [name, Math[name]])) };
    peers.exp2 = (x) => 2 ** x;
    peers.powf = (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y);
    peers.erf = (x) => (Math.abs(x) > 10 || !x ? Math.sign(x) : 0.5);
    peers.erfc = (x) => 1 - peers.erf(x);
    const isEdge = (x: number) => x === 0 || !Number.isFinite(x);
    for (const [name, peer] of Object.entries(peers)) {
      const { evaluate, inputs } = mathFunction(name, precision);
      for (const args of edges.flatMap((x) => (inputs.length === 1 ? [[x]] : edges.map((y) => [x, y])))) {
        const [result, expected] = [round(evaluate(...args)), round(peer(...args))];
        if (args.some(isEdge) || isEdge(result) || isEdge(expected)) {
          expect(result, `${name}(${args})`).toBe(expected);
        }
      }
    }
  });
}
