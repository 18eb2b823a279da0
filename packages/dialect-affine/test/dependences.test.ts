import { affine } from "@terrace-ir/dialect-affine";
import { For } from "@terrace-ir/dialect-affine/affine";
import { Legality, perfectNest, reductionsOf } from "@terrace-ir/dialect-affine/analysis";
import { Random } from "@terrace-ir/generators";
import { Context, collect, parseModule, SourceFile } from "@terrace-ir/ir-core";
import { describe, expect, test } from "vitest";

function analyse(text, options) {
  const module = parseModule(new Context(affine), new SourceFile("test.mlir", text));
  return { loops: collect(module, For), legality: new Legality(module, options) };
}

/** An expression over the variables of `depth` loops, as text and as a function. */
function randomExpr(random, depth, mayDivide) {
  const factors = Array.from({ length: depth }, () => random.pick([-2, -1, 0, 0, 1, 1, 1, 2]));
  const offset = random.integer(-3, 3);
  const text = [...factors.map((factor, d) => `d${d} * ${factor}`), offset].join(" + ");
  const at = (point) => factors.reduce((sum, factor, d) => sum + factor * point[d], offset);
  if (!mayDivide || random.chance(0.65)) return { text, at };
  const divisor = random.integer(2, 4);
  const [operator, divide] = random.pick([
    ["floordiv", (x) => Math.floor(x / divisor)],
    ["ceildiv", (x) => Math.ceil(x / divisor)],
    ["mod", (x) => x - divisor * Math.floor(x / divisor)],
  ]);
  return { text: `(${text}) ${operator} ${divisor}`, at: (point) => divide(at(point)) + 0 };
}

/** A perfect nest of guarded accesses, and each access that it makes, in order. */
function randomNest(random) {
  const depth = random.integer(1, 3);
  const dims = (count, sigil = "") => `(${Array.from({ length: count }, (_, d) => `${sigil}d${d}`).join(", ")})`;
  const loops = Array.from({ length: depth }, (_, d) => ({
    from: randomExpr(random, random.chance(0.3) ? d : 0, true),
    to: random.integer(0, 6),
    step: random.pick([1, 1, 1, 2, 3]),
  }));
  const accesses = Array.from({ length: random.integer(2, 3) }, (_, i) => ({
    isWrite: i === 0 || random.chance(0.3),
    subscripts: [randomExpr(random, depth, true), randomExpr(random, random.chance(0.5) ? depth : 0, false)],
    guard: random.chance(0.3) ? randomExpr(random, depth, true) : { text: "0", at: () => 0 },
    inElse: random.chance(0.1),
  }));
  const heads = loops.map(
    ({ from, to, step }, d) =>
      `affine.for %d${d} = affine_map<${dims(d)} -> (${from.text})>${dims(d, "%")} to ${to} step ${step} {`,
  );
  const body = accesses.map(({ isWrite, subscripts, guard, inElse }) => {
    const place = `%m[${subscripts.map(({ text }) => text.replace(/d\d/g, "%$&"))}] : memref<?x?xf32>`;
    const head = `affine.if affine_set<${dims(depth)} : (${guard.text} >= 0)>${dims(depth, "%")} {${inElse ? "} else {" : ""}`;
    return `${head} affine.${isWrite ? "store %x," : "load"} ${place} }`;
  });
  const text = `func.func @f(%m: memref<?x?xf32>, %x: f32) { ${[...heads, ...body].join("\n")} ${"}".repeat(depth)} return }`;

  const runs = [];
  const visit = (point) => {
    const loop = loops[point.length];
    if (loop) for (let i = loop.from.at(point); i < loop.to; i += loop.step) visit([...point, i]);
    for (const [access, { isWrite, subscripts, guard, inElse }] of loop ? [] : accesses.entries()) {
      if (guard.at(point) >= 0 !== inElse)
        runs.push({ access, isWrite, point, element: `${subscripts.map(({ at }) => at(point))}` });
    }
  };
  visit([]);
  return { text, runs };
}

/** The distance vector of each pair of runs that depend. */
function enumerate(runs) {
  const pairs = [];
  for (const [i, source] of runs.entries()) {
    for (const target of runs.slice(i + 1)) {
      if (source.element !== target.element || !(source.isWrite || target.isWrite)) continue;
      pairs.push({
        from: source.access,
        to: target.access,
        vector: target.point.map((x, d) => x - source.point[d] + 0),
      });
    }
  }
  return pairs;
}

const isForward = (vector) => (vector.find((x) => x !== 0) ?? 0) >= 0;

test("dependences and legality equal those found by enumeration", () => {
  let [dependent, inexact] = [0, 0];
  for (let seed = 0; seed < 500; seed++) {
    const { text, runs } = randomNest(new Random(seed));
    const pairs = enumerate(runs);
    const expected = {};
    for (const { from, to, vector } of pairs) {
      const key = `${from} to ${to} at ${[...vector, 1].findIndex((x) => x !== 0)}`;
      expected[key] = vector.map((x, d) => ({
        min: Math.min(x, expected[key]?.[d].min ?? x),
        max: Math.max(x, expected[key]?.[d].max ?? x),
      }));
    }
    const { loops, legality } = analyse(text);
    const ops = legality.accessesIn(loops[0].operation).map(({ op }) => op);
    const dependences = legality.dependences(loops[0].operation);
    const found = Object.fromEntries(
      dependences.map(({ source, target, depth, distances }) => [
        `${ops.indexOf(source.op)} to ${ops.indexOf(target.op)} at ${depth}`,
        distances.map(({ min, max }) => ({ min: min + 0, max: max + 0 })),
      ]),
    );
    if (!dependences.every(({ isExact }) => isExact)) {
      // Past its budget the analysis may say too much, but never too little.
      const covers = (key) =>
        expected[key].every(({ min, max }, d) => found[key]?.[d].min <= min && found[key][d].max >= max);
      expect(Object.keys(expected).every(covers), text).toBe(true);
      inexact++;
      continue;
    }
    expect(found, text).toEqual(expected);

    const vectors = pairs.map(({ vector }) => vector);
    expect(!legality.parallel(loops[0]), text).toBe(vectors.every(([outer]) => outer === 0));
    expect(!legality.permutable(loops), text).toBe(vectors.flat().every((x) => x >= 0));
    expect(!legality.permute(loops, [...loops.keys()].reverse()), text).toBe(
      vectors.every((v) => isForward(v.toReversed())),
    );
    if (pairs.length > 0) dependent++;
  }
  expect(dependent).toBeGreaterThan(100);
  expect(inexact).toBeLessThan(10);
});

const shifting = (signature = "") => `
  func.func ${signature} @shift(%from: memref<8xf32>, %to: memref<8xf32>) {
    affine.for %i = 1 to 8 {
      %x = affine.load %from[%i - 1] : memref<8xf32>
      affine.store %x, %to[%i] : memref<8xf32>
    }
    return
  }`;
const M = "memref<8xf32>";
const calling = (setup) => `${shifting("private")}
  memref.global @g : ${M} = uninitialized
  func.func private @external() -> ${M}
  func.func private @make() -> ${M} { %m = memref.alloc() : ${M} return %m : ${M} }
  func.func private @relay(%a: ${M}, %b: ${M}) { call @shift(%a, %b) : (${M}, ${M}) -> () return }
  func.func @main(%c: i1) {
    ${setup}
    call @relay(%a, %b) : (${M}, ${M}) -> ()
    return
  }`;

describe("arguments are disjoint only if every call proves it", () => {
  test.each([
    ["two allocations", `%a = memref.alloc() : ${M} %b = memref.alloc() : ${M}`, true],
    ["two results of a function that allocates", `%a = call @make() : () -> ${M} %b = call @make() : () -> ${M}`, true],
    ["one global twice", `%a = memref.get_global @g : ${M} %b = memref.get_global @g : ${M}`, false],
    ["a global and an unknown buffer", `%a = memref.get_global @g : ${M} %b = call @external() : () -> ${M}`, false],
    ["a selection", `%a = memref.alloc() : ${M} %z = memref.alloc() : ${M} %b = arith.select %c, %z, %a : ${M}`, false],
    [
      "a buffer that went through memory",
      `%a = memref.alloc() : ${M} %box = memref.alloca() : memref<${M}>
       memref.store %a, %box[] : memref<${M}> %b = memref.load %box[] : memref<${M}>`,
      false,
    ],
    [
      "a function whose address is taken",
      `%a = memref.alloc() : ${M} %b = memref.alloc() : ${M} %f = func.constant @shift : (${M}, ${M}) -> ()`,
      false,
    ],
  ])("%s", (_, setup, isParallel) => {
    const { loops, legality } = analyse(calling(setup));
    expect(!legality.parallel(loops[0])).toBe(isParallel);
  });

  test("callers outside the module, unless they may alias", () => {
    const parallel = (options) => {
      const { loops, legality } = analyse(shifting(), options);
      return !legality.parallel(loops[0]);
    };
    expect([parallel({}), parallel({ argumentsMayAlias: true })]).toEqual([true, false]);
  });
});

const STENCIL = `func.func @f(%g: memref<9x9xi32>) {
  affine.for %r = 1 to 7 {
    affine.for %c = 0 to 7 {
      %x = affine.load %g[%r - 1, %c + 2] : memref<9x9xi32>
      affine.store %x, %g[%r, %c] : memref<9x9xi32>
    }
  }
  return
}`;

test("an obstacle names the two accesses and their distance", () => {
  const { loops, legality } = analyse(STENCIL);
  expect(legality.permutable(perfectNest(loops[0])).reason).toBe(
    "'affine.load' at 4:12 reads what 'affine.store' at 5:7 writes, at distance (1, -2)",
  );
});

test("past the budget the answer is no", () => {
  const answer = (budget) => {
    const { loops, legality } = analyse(STENCIL, { budget });
    return legality.parallel(loops[1])?.reason;
  };
  expect([answer(undefined), answer(10)]).toEqual([undefined, "the dependence analysis ran out of its budget"]);
});

test("a float sum is reordered only when that is allowed", () => {
  const sum = (type, add) => `func.func @f(%m: memref<8x${type}>, %zero: ${type}) -> ${type} {
    %sum = affine.for %i = 0 to 8 iter_args(%s = %zero) -> ${type} {
      %x = affine.load %m[%i] : memref<8x${type}>
      %t = arith.${add} %x, %s : ${type}
      affine.yield %t : ${type}
    }
    return %sum : ${type}
  }`;
  const ask = (text, options) => {
    const { loops, legality } = analyse(text, options);
    return [reductionsOf(loops[0])[0]?.kind, !legality.parallel(loops[0], { reductions: true })];
  };
  expect(ask(sum("i32", "addi"))).toEqual(["addi", true]);
  expect(ask(sum("f32", "addf"))).toEqual(["addf", false]);
  expect(ask(sum("f32", "addf"), { reorderFloats: true })).toEqual(["addf", true]);
  expect(ask(sum("i32", "subi"))).toEqual([undefined, false]);
});

test("the outer loops of a very deep nest are not analysed", () => {
  const heads = Array.from({ length: 30 }, (_, i) => `affine.for %i${i} = 0 to 2 {`).join("\n");
  const { loops, legality } = analyse(`func.func @f(%m: memref<2x2xf32>, %x: f32) {
    ${heads} affine.store %x, %m[%i0, %i29] : memref<2x2xf32> ${"}".repeat(30)}
    return
  }`);
  expect(legality.parallel(loops[0]).reason).toBe("the dependence analysis ran out of its budget");
  expect(legality.parallel(loops[29])).toBeUndefined();
});
