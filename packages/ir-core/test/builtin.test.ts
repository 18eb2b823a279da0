import {
  AffineMap,
  affineConstant,
  affineDim,
  affineSymbol,
  Context,
  f16,
  f32,
  IntegerAttr,
  IntegerType,
  i8,
  i16,
  i32,
  i64,
  parseAttribute,
  parseType,
} from "@terrace-ir/ir-core";
import fc from "fast-check";
import { expect, test } from "vitest";

const context = new Context([]);
const seeded = { seed: 1, numRuns: 300 };

test("an integer is one object, however it is given", () => {
  for (const type of [i8, i16, i32, i64]) {
    const modulus = 2n ** BigInt(type.width);
    for (const value of [0, 1, 127, -1, -128]) {
      const attribute = IntegerAttr.get(type, value);
      expect(attribute.value).toBe(BigInt(value));
      expect(IntegerAttr.get(type, BigInt(value))).toBe(attribute);
      expect(IntegerAttr.get(type, BigInt(value) + modulus)).toBe(attribute);
    }
  }
  expect(IntegerAttr.get(i16, 32768).value).toBe(-32768n);
  expect(IntegerAttr.get(IntegerType.get(16, "unsigned"), -1).value).toBe(65535n);
  expect(IntegerAttr.get(i16, 5)).not.toBe(IntegerAttr.get(i32, 5));
});

test("affine constants that a double cannot tell apart are different", () => {
  expect(affineConstant(2n ** 60n)).toBe(affineConstant(2 ** 60));
  expect(affineConstant(2n ** 60n + 1n).value).toBe(2n ** 60n + 1n);
  expect(affineConstant(-0)).toBe(affineConstant(0n));
});

test("maps with one result and other inputs are different", () => {
  const maps = [0, 1, 7, 8, 9].flatMap((dims) =>
    [0, 1, 8].map((symbols) => AffineMap.get(dims, symbols, [affineConstant(3)])),
  );
  expect(new Set(maps).size).toBe(maps.length);
});

test("a simplified affine expression has the value of the written one, and reads back", () => {
  const floorDiv = (a, b) => (a - (((a % b) + b) % b)) / b;
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom([affineDim(0), ([d]) => d], [affineDim(1), ([, d]) => d], [affineSymbol(0), ([, , s]) => s]),
      fc.bigInt(-9n, 9n).map((c) => [affineConstant(c), () => c]),
      fc.tuple(tie("tree"), tie("tree")).map(([[a, f], [b, g]]) => [a.sub(b), (x) => f(x) - g(x)]),
      fc
        .tuple(tie("tree"), fc.bigInt(1n, 8n))
        .chain(([[a, f], c]) =>
          fc.constantFrom(
            [a.mul(c), (x) => f(x) * c],
            [a.floorDiv(c), (x) => floorDiv(f(x), c)],
            [a.ceilDiv(c), (x) => -floorDiv(-f(x), c)],
            [a.mod(c), (x) => f(x) - c * floorDiv(f(x), c)],
          ),
        ),
    ),
  }));
  const point = fc.array(fc.bigInt(-50n, 50n), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(tree, point, ([expr, meaning], x) => {
      const [read] = parseAttribute(context, `affine_map<(d0, d1)[s0] -> (${expr})>`).map.results;
      for (const each of [expr, read]) expect(each.evaluate(x.slice(0, 2), x.slice(2))).toBe(meaning(x));
    }),
    seeded,
  );
});

test("a double rounds to f32 as the processor rounds it", () => {
  const value = fc.oneof(
    fc.double({ noNaN: true }),
    fc.double({ min: -1e39, max: 1e39, noNaN: true }),
    fc.float({ noNaN: true }),
  );
  fc.assert(
    fc.property(value, (x) => Object.is(f32.format.toNumber(f32.format.fromNumber(x)), Math.fround(x))),
    seeded,
  );
});

test("f16 rounds ties to even, into subnormals and to infinity", () => {
  const round = (x) => f16.format.toNumber(f16.format.fromNumber(x));
  expect([2049, 2051, 65519, 65520, 2 ** -25, 1.5 * 2 ** -24].map(round)).toEqual([
    2048,
    2052,
    65504,
    Infinity,
    0,
    2 ** -23,
  ]);
});

test.each(["f4E2M1FN", "f6E3M2FN", "f8E5M2", "f8E4M3FN", "f8E4M3FNUZ", "f8E8M0FNU"])(
  "every bit pattern of %s reads back from its text",
  (name) => {
    for (let bits = 0; bits < 2 ** parseType(context, name).width; bits++) {
      const attribute = parseAttribute(context, `0x${bits.toString(16)} : ${name}`);
      expect(parseAttribute(context, String(attribute))).toBe(attribute);
    }
  },
);
