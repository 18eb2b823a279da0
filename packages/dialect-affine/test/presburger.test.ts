import { Budget, Polyhedron, variableForm } from "@terrace-ir/dialect-affine/presburger";
import { affineDim, affineSymbol } from "@terrace-ir/ir-core";
import fc from "fast-check";
import { expect, test } from "vitest";

const REACH = 5;
const variables = [0, 1, 2].map(variableForm);
const line = Array.from({ length: 2 * REACH + 1 }, (_, i) => i - REACH);
const box = line.flatMap((x) => line.flatMap((y) => line.map((z) => [x, y, z])));

const entry = fc.integer({ min: -7, max: 7 });
const linear = fc
  .tuple(fc.integer({ min: -20, max: 20 }), entry, entry, entry)
  .map(([c, ...a]) => a.reduce((sum, k, i) => sum.add(affineDim(i).mul(k)), affineDim(0).mul(0)).add(c));
const expression = fc.oneof(
  { arbitrary: linear, weight: 3 },
  fc
    .tuple(linear, fc.constantFrom("mod", "floorDiv", "ceilDiv"), fc.integer({ min: 2, max: 6 }), linear)
    .map(([a, kind, divisor, b]) => a[kind](divisor).add(b)),
);
const constraints = fc.array(fc.tuple(expression, fc.constantFrom(false, false, false, true)), { maxLength: 4 });

function build(given) {
  const set = new Polyhedron(3);
  for (const variable of variables) set.atLeast(variable, -REACH).atMost(variable, REACH);
  for (const [expr, isEquality] of given) set[isEquality ? "equal" : "atLeast"](set.flatten(expr, variables));
  const points = box.filter((point) =>
    given.every(([expr, isEquality]) => (isEquality ? at(expr, point) === 0 : at(expr, point) >= 0)),
  );
  return { set, points };
}

const at = (expr, point) => Number(expr.evaluate(point.map(BigInt)));
const holds = (set, point) => {
  const value = (form) => point.reduce((sum, x, i) => sum + x * (form[i + 1] ?? 0), form[0]);
  return set.equalities.every((form) => value(form) === 0) && set.inequalities.every((form) => value(form) >= 0);
};
const runs = { seed: 1, numRuns: 400 };
const ample = () => new Budget(20_000_000);

test("emptiness and ranges equal those found by enumeration", () => {
  const property = fc.property(constraints, expression, (given, expr) => {
    const { set, points } = build(given);
    expect(set.emptiness(ample())).toBe(points.length > 0 ? "nonempty" : "empty");
    const values = points.map((point) => at(expr, point));
    const expected = points.length > 0 ? { min: Math.min(...values), max: Math.max(...values) } : undefined;
    expect(set.range(set.flatten(expr, variables), ample())).toEqual(expected);
  });
  fc.assert(property, runs);
});

test("a projection holds every image, and no more if it says that it is exact", () => {
  const property = fc.property(constraints, (given) => {
    const { set, points } = build(given);
    const image = set.projectOut(Array.from({ length: set.variableCount - 2 }, (_, i) => i + 2)).simplified();
    const images = new Set(points.map(([x, y]) => `${x} ${y}`));
    for (const x of line)
      for (const y of line)
        if (image.isExact || images.has(`${x} ${y}`)) expect(holds(image, [x, y])).toBe(images.has(`${x} ${y}`));
  });
  fc.assert(property, runs);
});

test("a set with rational points only is empty", () => {
  const [a, b] = [
    [0, 11, 13],
    [0, 7, -9],
  ];
  expect(new Polyhedron(2).atLeast(a, 27).atMost(a, 45).atLeast(b, -10).atMost(b, 4).emptiness()).toBe("empty");
});

test("an end with no bound is infinite", () => {
  const set = new Polyhedron(2).equal([0, 1, -3]).atLeast(variables[0], 1);
  expect(set.range(variables[0])).toEqual({ min: 3, max: Number.POSITIVE_INFINITY });
});

test("an overflow, a spent budget and a product of variables give no wrong answer", () => {
  const huge = 2 ** 52;
  const wide = new Polyhedron(2).atLeast([0, huge - 1, 3 - huge]).atLeast([-1, 5 - huge, huge - 9]);
  expect(
    wide
      .atLeast([0, 7, huge - 11])
      .atLeast([huge, -7, 13 - huge])
      .emptiness(),
  ).toBe("unknown");
  expect(new Polyhedron(1).atLeast([-1, 1]).atMost([0, 1]).emptiness(new Budget(0))).toBe("unknown");
  const set = new Polyhedron(2);
  const product = () => set.flatten(affineDim(0).mul(affineSymbol(0)), [variables[0]], [variables[1]]);
  expect(set.atLeast(product(), 1).emptiness()).toBe("unknown");
  expect(set.atMost(product(), 0).emptiness()).toBe("empty");
});
