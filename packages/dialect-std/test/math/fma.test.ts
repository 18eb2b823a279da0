import { Random } from "@terrace-ir/generators";
import { bf16, FloatAttr, f16, f32, f64 } from "@terrace-ir/ir-core";
import { expect, test } from "vitest";
import { mathFunction } from "../../src/ir/math/functions/index.ts";

const SAMPLES = Number(process.env.MATH_SAMPLES ?? 200) * 25;

/** A double as a multiple of 2^-1074. */
function units(x: number) {
  const { negative, significand, exponent } = f64.format.decode(f64.format.fromNumber(x));
  return (negative ? -significand : significand) << BigInt(exponent + 1074);
}

test.each([f64, f32, f16, bf16].map((type) => [type.name, type]))("fma rounds once in %s", (_, type) => {
  const random = new Random(type.width);
  const { format } = type;
  const { evaluate } = mathFunction("fma", type === f64 ? "double" : "single");
  const round = (x: number) => FloatAttr.get(type, x).value;
  // Few bits make ties, and the addend often cancels the product or lies at its last place.
  const draw = () => {
    const bits = random.bits(type.width - 1) % format.largest();
    const cut = BigInt(random.pick([0, random.integer(0, format.precision - 1)]));
    return random.pick([1, -1]) * format.toNumber(((bits >> cut) << cut) | random.bits(1));
  };
  const tiny = format.toNumber(1n);
  for (let i = 0; i < SAMPLES; i++) {
    const x = draw();
    const y = random.pick([draw(), round(1 / draw()), round((tiny * 2 ** random.integer(0, 60)) / x)]);
    const z = random.pick([
      draw(),
      round(-x * y),
      round(x * y * 2 ** random.integer(-110, 60)),
      round(tiny * random.integer(-9, 9)),
    ]);
    if (![y, z].every(Number.isFinite)) continue;
    const exact = units(x) * units(y) + (units(z) << 1074n);
    const expected =
      exact === 0n
        ? x * y + z
        : format.toNumber(format.fromRatio(exact < 0n, exact < 0n ? -exact : exact, 1n << 2148n));
    expect(round(evaluate(x, y, z)), `fma(${x}, ${y}, ${z})`).toBe(expected);
  }
});
