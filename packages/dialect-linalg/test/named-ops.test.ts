import { dialect } from "@terrace-ir/dialect-linalg/linalg";
import { type Program, wasm } from "@terrace-ir/exec-wasm";
import { Random } from "@terrace-ir/generators";
import { compile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { beforeAll, expect, test } from "vitest";
import { at, elements, points, position, randomArray, sum, tabulate, tensorType } from "./arrays.ts";

const random = new Random(4);
const floats = (...shape) => randomArray(random, shape);
const bytes = (...shape) => randomArray(random, shape, Int8Array);
const integers = (...shape) => randomArray(random, shape, Int32Array);
const positive = (Data) => tabulate([2, 3], () => random.integer(1, 40) / (Data === Int32Array ? 1 : 8), Data);

/** Each case has inputs, an init, and the expected result. A number among the inputs is a scalar of `scalar`. */
const cases = [];

function add(name, inputs, init, element, more = {}) {
  const expected = tabulate(init.shape, (...point) => element(at(init, ...point), ...point), init.data.constructor);
  cases.push({ name, inputs, init, expected, ...more });
}

function pointwise(name, inputs, apply, kind = name) {
  const init = { ...inputs.at(-1) };
  const element = (_, ...point) => apply(...inputs.map((input) => at(input, ...point)));
  if (name) add(name, inputs, init, element);
  add("elementwise", inputs, init, element, { before: `kind=#linalg.elementwise_kind<${kind}>` });
}

/** By its Taylor series. */
function erf(x) {
  let [term, total] = [x, 0];
  for (let n = 0; n < 200; n++) [total, term] = [total + term / (2 * n + 1), (-term * x * x) / (n + 1)];
  return (2 / Math.sqrt(Math.PI)) * total;
}

const { exp, log, abs, ceil, floor, sqrt, tanh, max, min } = Math;
const mixed = () => tabulate([2, 3], (i, j) => [-2.5, -0.75, 0.5, 1.25, 1.5, 3][3 * i + j]);
const round = (x) => Math.sign(x) * Math.round(abs(x));
for (const [name, apply] of Object.entries({ exp, abs, ceil, floor, tanh, erf, round }))
  pointwise(name, [mixed()], apply);
for (const [name, apply] of Object.entries({ log, sqrt })) pointwise(name, [positive()], apply);
pointwise("negf", [mixed()], (x) => -x);
pointwise("reciprocal", [mixed()], (x) => 1 / x);
pointwise("square", [mixed()], (x) => x * x);
pointwise("rsqrt", [positive()], (x) => x ** -0.5);
pointwise("powf", [positive(), mixed()], Math.pow);
pointwise("div", [mixed(), positive()], (x, y) => x / y);
pointwise("div", [integers(2, 3), positive(Int32Array)], (x, y) => Math.trunc(x / y));
pointwise("div_unsigned", [integers(2, 3), positive(Int32Array)], (x, y) => floor((x >>> 0) / y));
for (const make of [floats, integers]) {
  const pair = [make(2, 3), make(2, 3)];
  pointwise("add", pair, (x, y) => x + y);
  pointwise("sub", pair, (x, y) => x - y);
  pointwise("mul", pair, (x, y) => x * y);
  pointwise("max", pair, max, "max_signed");
  pointwise("min", pair, min, "min_signed");
}
pointwise(undefined, [integers(2, 3), integers(2, 3)], (x, y) => max(x >>> 0, y >>> 0), "max_unsigned");
pointwise(undefined, [integers(2, 3), integers(2, 3)], (x, y) => min(x >>> 0, y >>> 0), "min_unsigned");
pointwise("select", [tabulate([2, 3], (i, j) => (i + j) % 2, Uint8Array), mixed(), floats(2, 3)], (c, x, y) =>
  c ? x : y,
);

{
  const x = bytes(2, 3);
  add("copy", [x], floats(2, 3), (_, i, j) => at(x, i, j));
  add("copy", [x], integers(2, 3), (_, i, j) => at(x, i, j) & 255, {
    before: "{cast = #linalg.type_fn<cast_unsigned>}",
  });
  add("fill", [7], integers(2, 3), () => 7);
  const step = (state, index) => (Math.imul(state + index, 1103515245) + 12345) | 0;
  const uniform = (_, i, j) => (step(step(42, i), j) + 2147483647) * (6 * 2.3283064e-10) - 2;
  add("fill_rng_2d", [-2, 4, 42], floats(2, 3), uniform, { scalars: ["f64", "f64", "i32"] });
}

{
  const [u, v, a, b] = [floats(4), floats(4), floats(2, 4), floats(4, 3)];
  const [as, bs, us] = [floats(5, 2, 4), floats(5, 4, 3), floats(5, 4)];
  const over =
    (term) =>
    (c, ...point) =>
      c + sum(4, (k) => term(k, ...point));
  const product = over((k, i, j) => at(a, i, k) * at(b, k, j));
  add(
    "dot",
    [u, v],
    floats(),
    over((k) => at(u, k) * at(v, k)),
  );
  add(
    "matvec",
    [a, v],
    floats(2),
    over((k, i) => at(a, i, k) * at(v, k)),
  );
  add(
    "vecmat",
    [u, b],
    floats(3),
    over((k, j) => at(u, k) * at(b, k, j)),
  );
  add("matmul", [a, b], floats(2, 3), product);
  const maps = (...results) => `indexing_maps = [${results.map((each) => `affine_map<(i, j, k) -> (${each})>`)}]`;
  add("contract", [b, a], floats(2, 3), product, { before: maps("k, j", "i, k", "i, j") });
  add(
    "matmul",
    [b, v],
    floats(3, 2),
    over((k, i) => at(b, k, i) * at(v, k)),
    { before: maps("k, i", "k", "i, j") },
  );
  add(
    "batch_matvec",
    [as, us],
    floats(5, 2),
    over((k, n, i) => at(as, n, i, k) * at(us, n, k)),
  );
  add(
    "batch_vecmat",
    [us, bs],
    floats(5, 3),
    over((k, n, j) => at(us, n, k) * at(bs, n, k, j)),
  );
  add(
    "batch_matmul",
    [as, bs],
    floats(5, 2, 3),
    over((k, n, i, j) => at(as, n, i, k) * at(bs, n, k, j)),
  );
  add(
    "batch_reduce_matmul",
    [as, bs],
    floats(2, 3),
    over((k, i, j) => sum(5, (n) => at(as, n, i, k) * at(bs, n, k, j))),
  );

  const [p, q, ps, qs] = [bytes(2, 4), bytes(4, 3), bytes(5, 2, 4), bytes(5, 4, 3)];
  add(
    "quantized_matmul",
    [p, q, 3, -2],
    integers(2, 3),
    over((k, i, j) => (at(p, i, k) - 3) * (at(q, k, j) + 2)),
  );
  const batched = over((k, n, i, j) => (at(ps, n, i, k) - 3) * (at(qs, n, k, j) + 2));
  add("quantized_batch_matmul", [ps, qs, 3, -2], integers(5, 2, 3), batched);

  for (const batch of [[], [2]]) {
    const [left, right] = [floats(...batch, 2, 4, 5, 6), floats(...batch, 3, 4, 7, 6)];
    const tiled = over((k, ...point) => {
      const [n, [i, j, i0, j0]] = [point.slice(0, -4), point.slice(-4)];
      return sum(6, (k0) => at(left, ...n, i, k, i0, k0) * at(right, ...n, j, k, j0, k0));
    });
    add(batch.length > 0 ? "batch_mmt4d" : "mmt4d", [left, right], floats(...batch, 2, 3, 5, 7), tiled);
  }

  add("transpose", [as], floats(4, 5, 2), (_, k, n, i) => at(as, n, i, k), { after: "permutation = [2, 0, 1]" });
  add("broadcast", [u], floats(2, 4, 3), (_, _i, k) => at(u, k), { after: "dimensions = [0, 2]" });
  add("map", [u, v], floats(4), (_, k) => at(u, k) - at(v, k), { before: "{ arith.subf }", after: "" });
  add(
    "reduce",
    [a],
    floats(2),
    over((k, i) => -at(a, i, k)),
    { before: "{ arith.subf }", after: "dimensions = [1]" },
  );
  const softmax = (_, i, k) => exp(at(a, i, k)) / sum(4, (l) => exp(at(a, i, l)));
  add("softmax", [a], floats(2, 4), softmax, { before: "dimension(1)" });
}

/** A convolution or a pooling, from nothing but the layouts in its name. It scatters each window's contributions. */
function addWindowed(name) {
  const words = name.split("_");
  const [isPooling, isQuantized, isUnsigned] = ["pooling", "q", "unsigned"].map((word) => words.includes(word));
  const rankWord = words.findIndex((word) => /^\dd$/.test(word));
  const hasLayout = words.length > 2;
  const input = hasLayout ? words[isPooling ? 1 : rankWord + 1] : "dhw".slice(-words[1][0]);
  const spatial = [...input].filter((letter) => "dhw".includes(letter));
  const filter = isPooling || !hasLayout ? spatial.join("") : words[rankWord + 2];
  const output = filter.includes("f") ? input.replace("c", "f") : input + (filter.includes("m") ? "m" : "");

  const sizes = { n: 2, c: 3, f: 4, g: 2, m: 2, d: 2, h: 3, w: 4 };
  const window = { d: 2, h: 3, w: 2 };
  const [stride, dilation] = hasLayout
    ? [
        { d: 3, h: 2, w: 1 },
        { d: 1, h: 3, w: 2 },
      ]
    : [{}, {}];
  const reach = (s, i, k) => i * (stride[s] ?? 1) + k * (dilation[s] ?? 1);
  const make = isQuantized || isUnsigned ? bytes : floats;
  const x = make(...[...input].map((s) => (s in window ? reach(s, sizes[s] - 1, window[s] - 1) + 1 : sizes[s])));
  const weights = make(...[...filter].map((s) => window[s] ?? sizes[s]));
  const init = (make === bytes ? integers : floats)(...[...output].map((s) => sizes[s]));

  const expected = { ...init, data: init.data.slice() };
  const combine = (old, value, weight) => {
    if (!isPooling) return old + (isQuantized ? (value - 3) * (weight + 2) : value * weight);
    return words[2] === "sum"
      ? old + value
      : isUnsigned
        ? Math[words[2]](old >>> 0, value & 255)
        : Math[words[2]](old, value);
  };
  const named = (layout, point) => Object.fromEntries([...layout].map((s, d) => [s, point[d]]));
  for (const point of points(init.shape)) {
    for (const tap of points(weights.shape)) {
      const [o, t] = [named(output, point), named(filter, tap)];
      if ([...filter].some((s) => !(s in window) && s in o && o[s] !== t[s])) continue;
      const value = at(x, ...[...input].map((s) => (s in window ? reach(s, o[s], t[s]) : (o[s] ?? t[s]))));
      const i = position(init.shape, point);
      expected.data[i] = combine(expected.data[i], value, at(weights, ...tap));
    }
  }
  const factors = (table) => `dense<[${spatial.map((s) => table[s])}]> : tensor<${spatial.length}xi64>`;
  const before = hasLayout ? `{strides = ${factors(stride)}, dilations = ${factors(dilation)}}` : "";
  cases.push({ name, inputs: isQuantized ? [x, weights, 3, -2] : [x, weights], init, expected, before });
}

const mnemonics = dialect.ops.map(({ name }) => name.slice("linalg.".length));
for (const name of mnemonics) if (/conv|pooling/.test(name)) addWindowed(name);

let program: Program;

beforeAll(async () => {
  const functions = cases.map(({ name, inputs, init, before = "", after, scalars = [] }, i) => {
    const types = inputs.map((input, k) => (typeof input === "number" ? (scalars[k] ?? "i32") : tensorType(input)));
    const [args, type] = [types.map((_, k) => `%in${k}`), tensorType(init)];
    return `func.func @case${i}(${args.map((arg, k) => `${arg}: ${types[k]}`)}, %init: ${type}) -> ${type} {
      %result = linalg.${name} ${before} ins(${args} : ${types}) outs(%init : ${type}) ${after ?? `-> ${type}`}
      return %result : ${type}
    }`;
  });
  program = await compile(functions.join("\n"), { dialects, target: wasm(), optimize: 1, threads: 1 });
}, 60_000);

test.each(cases.map((each, i) => ({ ...each, i })))("linalg.$name $before", ({ inputs, init, expected, i }) => {
  const result = program.exports[`case${i}`](...inputs, init);
  expect(result.shape).toEqual(expected.shape);
  const isExact = (x) => Number.isInteger(x);
  expect(elements(result)).toEqual(elements(expected).map((x) => (isExact(x) ? x : expect.closeTo(x, 4))));
});

test("every op has a case here, but for those that other tests run", () => {
  const untested = mnemonics.filter((mnemonic) => !cases.some(({ name }) => name === mnemonic));
  expect(untested.filter((name) => !name.startsWith("winograd")).sort()).toEqual([
    "generic",
    "index",
    "pack",
    "unpack",
    "yield",
  ]);
});
