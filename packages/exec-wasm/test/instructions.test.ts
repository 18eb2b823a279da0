import { expect, test } from "vitest";
import { start } from "./program.ts";

const { asIntN, asUintN } = BigInt;

function edgeValues(width: number): bigint[] {
  const top = 1n << BigInt(width - 1);
  return [
    ...new Set([0n, 1n, 2n, 3n, -1n, -2n, top, top - 1n, top + 1n, 0x5a5a5a5a5a5a5a5an].map((x) => asUintN(width, x))),
  ];
}

const leadingZeros = (x: bigint, width: number) => BigInt(x === 0n ? width : width - x.toString(2).length);

/** Each op on its unsigned operands, its signed operands and its width. Undefined stands for undefined behaviour. */
const INTEGER_OPS = {
  "arith.addi": (x, y) => x + y,
  "arith.subi": (x, y) => x - y,
  "arith.muli": (x, y) => x * y,
  "arith.andi": (x, y) => x & y,
  "arith.ori": (x, y) => x | y,
  "arith.xori": (x, y) => x ^ y,
  "arith.divui": (x, y) => (y ? x / y : undefined),
  "arith.remui": (x, y) => (y ? x % y : undefined),
  "arith.divsi": (_x, _y, s, t, w) => (t && s / t === asIntN(w, s / t) ? s / t : undefined),
  "arith.remsi": (_x, _y, s, t) => (t ? s % t : undefined),
  "arith.shli": (x, y, _s, _t, w) => (y < w ? x << y : undefined),
  "arith.shrui": (x, y, _s, _t, w) => (y < w ? x >> y : undefined),
  "arith.shrsi": (_x, y, s, _t, w) => (y < w ? s >> y : undefined),
  "arith.minui": (x, y) => (x < y ? x : y),
  "arith.maxui": (x, y) => (x > y ? x : y),
  "arith.minsi": (_x, _y, s, t) => (s < t ? s : t),
  "arith.maxsi": (_x, _y, s, t) => (s > t ? s : t),
  "arith.cmpi eq,": (x, y) => x === y,
  "arith.cmpi ne,": (x, y) => x !== y,
  "arith.cmpi ult,": (x, y) => x < y,
  "arith.cmpi ule,": (x, y) => x <= y,
  "arith.cmpi ugt,": (x, y) => x > y,
  "arith.cmpi uge,": (x, y) => x >= y,
  "arith.cmpi slt,": (_x, _y, s, t) => s < t,
  "arith.cmpi sle,": (_x, _y, s, t) => s <= t,
  "arith.cmpi sgt,": (_x, _y, s, t) => s > t,
  "arith.cmpi sge,": (_x, _y, s, t) => s >= t,
  "math.absi": (_x, _y, s) => (s < 0n ? -s : s),
  "math.ctpop": (x) => BigInt(x.toString(2).replaceAll("0", "").length),
  "math.ctlz": (x, _y, _s, _t, w) => leadingZeros(x, w),
  "math.cttz": (x, _y, _s, _t, w) => (x ? BigInt(w - 1) - leadingZeros(x & -x, w) : BigInt(w)),
};

test.each([1, 7, 8, 16, 24, 32, 33, 64])("integer ops on i%i agree with exact arithmetic", async (width) => {
  const type = `i${width}`;
  const source = Object.keys(INTEGER_OPS).map((op, i) => {
    const result = op.includes("cmpi") ? "i1" : type;
    // Widened without a sign, so that stray bits above the width would show.
    return `func.func @f${i}(%x: ${type}, %y: ${type}) -> i64 {
      %r = ${op} ${op.startsWith("math") ? "%x" : "%x, %y"} : ${type}
      ${result === "i64" ? "return %r : i64" : `%w = arith.extui %r : ${result} to i64\n return %w : i64`}
    }`;
  });
  const { exports } = await start(source.join("\n"), { optimize: 0 });
  const wrong = [];
  for (const [i, [op, oracle]] of Object.entries(INTEGER_OPS).entries()) {
    for (const x of edgeValues(width)) {
      for (const y of edgeValues(width)) {
        const expected = oracle(x, y, asIntN(width, x), asIntN(width, y), width);
        if (expected !== undefined && asUintN(64, exports[`f${i}`](x, y)) !== asUintN(width, BigInt(expected)))
          wrong.push(`${op} ${x} ${y}`);
      }
    }
  }
  expect(wrong).toEqual([]);
});

test("integer casts agree with exact arithmetic", async () => {
  const widths = [1, 7, 8, 16, 31, 32, 40, 64];
  const pairs = widths.flatMap((narrow) => widths.filter((wide) => wide > narrow).map((wide) => [narrow, wide]));
  const source = pairs.map(
    ([n, w], i) => `func.func @f${i}(%n: i${n}, %w: i${w}) -> (i${w}, i${w}, i${w}, f64, f64) {
      %s = arith.extsi %n : i${n} to i${w}
      %u = arith.extui %n : i${n} to i${w}
      %t = arith.trunci %w : i${w} to i${n}
      %back = arith.extui %t : i${n} to i${w}
      %sf = arith.sitofp %s : i${w} to f64
      %uf = arith.uitofp %s : i${w} to f64
      return %s, %u, %back, %sf, %uf : i${w}, i${w}, i${w}, f64, f64
    }`,
  );
  const { exports } = await start(source.join("\n"), { optimize: 0 });
  for (const [i, [n, w]] of pairs.entries()) {
    for (const x of edgeValues(w)) {
      const [s, u] = [asIntN(n, x), asUintN(n, x)];
      const results = exports[`f${i}`](u, x);
      expect([...results.slice(0, 3).map(BigInt), ...results.slice(3)]).toEqual([
        s,
        u,
        u,
        Number(s),
        Number(asUintN(w, s)),
      ]);
    }
  }
});

const FLOAT_PREDICATES = [
  "oeq",
  "ogt",
  "oge",
  "olt",
  "ole",
  "one",
  "ord",
  "ueq",
  "ugt",
  "uge",
  "ult",
  "ule",
  "une",
  "uno",
];

test("float comparisons tell ordered from unordered", async () => {
  const source = FLOAT_PREDICATES.map(
    (name) => `func.func @${name}(%x: f32, %y: f32) -> i1 { %r = arith.cmpf ${name}, %x, %y : f32 \n return %r : i1 }`,
  );
  const { exports } = await start(source.join("\n"));
  const holding = (x, y) => FLOAT_PREDICATES.filter((name) => exports[name](x, y)).join(" ");
  expect(holding(1, 2)).toBe("olt ole one ord ult ule une");
  expect(holding(0, -0)).toBe("oeq oge ole ord ueq uge ule");
  expect(holding(2, 1)).toBe("ogt oge one ord ugt uge une");
  expect(holding(1, Number.NaN)).toBe("ueq ugt uge ult ule une uno");
});

const ARRAYS = {
  i1: Uint8Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
  f32: Float32Array,
  f64: Float64Array,
};
const bytesOf = (type) => ARRAYS[type].BYTES_PER_ELEMENT;
const widthOf = (type) => Number(type.slice(1));

/** Elementwise ops from `%x` and `%y` of one type to `%r`. `T(e)` is `e`, or a vector of `e`. */
function elementwiseCases(): { from: string; to: string; ops: string; values?: number[] }[] {
  const [integers, floats] = [
    ["i1", "i8", "i16", "i32", "i64"],
    ["f32", "f64"],
  ];
  const plain = (op, from, values?) => ({
    from,
    to: op.includes("cmp") ? "i1" : from,
    ops: `%r = ${op} ${/^math\.(?!copysign)|negf/.test(op) ? "%x" : "%x, %y"} : T(${from})`,
    values,
  });
  const cast = (op, from, to, values?) => ({ from, to, ops: `%r = arith.${op} %x : T(${from}) to T(${to})`, values });
  const floatOps = ["addf", "subf", "mulf", "divf", "negf", "minimumf", "maximumf"].map((op) => `arith.${op}`);
  const mathOps = ["absf", "sqrt", "ceil", "floor", "trunc", "roundeven", "copysign"].map((op) => `math.${op}`);
  return [
    ...integers.slice(1).flatMap((type) => [
      ...Object.keys(INTEGER_OPS).map((op) => plain(op, type, /div|rem|sh/.test(op) ? [1, 7, 2, 5, 3] : undefined)),
      ...["shli", "shrsi", "shrui"].map((op) => ({
        from: type,
        to: type,
        ops: `%k = arith.constant FILL(3) : T(${type})\n %r = arith.${op} %x, %k : T(${type})`,
      })),
    ]),
    ...["addi", "andi", "xori", "maxsi", "cmpi slt,"].map((op) => plain(`arith.${op}`, "i1")),
    ...floats.flatMap((type) =>
      [...floatOps, ...mathOps, ...FLOAT_PREDICATES.map((name) => `arith.cmpf ${name},`)].map((op) => plain(op, type)),
    ),
    ...integers.flatMap((from) => [
      ...integers.flatMap((to) =>
        (widthOf(to) > widthOf(from) ? ["extsi", "extui"] : to === from ? [] : ["trunci"]).map((op) =>
          cast(op, from, to),
        ),
      ),
      ...floats.flatMap((to) => [
        cast("sitofp", from, to),
        cast("uitofp", from, to),
        cast("fptosi", to, from, from === "i1" ? [0, -1] : [0, -1.5, 100.9, -127, 3]),
        cast("fptoui", to, from, from === "i1" ? [0, 1] : [0, 1.5, 200.9, 127, 3]),
      ]),
    ]),
    cast("extf", "f32", "f64"),
    cast("truncf", "f64", "f32"),
    ...["i8", "i32", "i64"].flatMap((from) =>
      ["i1", "i16", "f32", "f64"].map((to) => ({
        from,
        to,
        ops: `%m = arith.cmpi slt, %x, %y : T(${from})
          %a = arith.constant FILL(${{ i1: "true", i16: 5 }[to] ?? "5.0"}) : T(${to})
          %b = arith.constant FILL(${{ i1: "false", i16: -9 }[to] ?? "-9.0"}) : T(${to})
          %r = arith.select %m, %a, %b : T(i1), T(${to})`,
      })),
    ),
  ];
}

test.each([2, 3, 4, 7, 16])("vectors of %i lanes give what scalars give, and touch no other memory", async (lanes) => {
  const cases = elementwiseCases().filter(({ from, to }) => Math.max(bytesOf(from), bytesOf(to)) * lanes <= 16);
  const source = cases.flatMap(({ from, to, ops }, i) => {
    const head = `(%xs: memref<?x${from}>, %ys: memref<?x${from}>, %rs: memref<?x${to}>, %i: index)`;
    const vectorOps = ops.replace(/T\((\w+)\)/g, `vector<${lanes}x$1>`).replace(/FILL\((.*?)\)/g, "dense<$1>");
    const scalarOps = ops
      .replace(/FILL\((true|false)\) : T\(i1\)/g, "$1")
      .replace("%b : T(i1), ", "%b : ")
      .replace(/(?:T|FILL)\((.*?)\)/g, "$1");
    return `func.func @vector${i}${head} {
      %x = vector.load %xs[%i] : memref<?x${from}>, vector<${lanes}x${from}>
      %y = vector.load %ys[%i] : memref<?x${from}>, vector<${lanes}x${from}>
      ${vectorOps}
      vector.store %r, %rs[%i] : memref<?x${to}>, vector<${lanes}x${to}>
      return
    }
    func.func @scalar${i}${head} {
      %x = memref.load %xs[%i] : memref<?x${from}>
      %y = memref.load %ys[%i] : memref<?x${from}>
      ${scalarOps}
      memref.store %r, %rs[%i] : memref<?x${to}>
      return
    }`;
  });
  const { exports } = await start(source.join("\n"), { optimize: 0, verifyEach: false });
  const array = (type, values) =>
    ARRAYS[type].from(values, (x) => (type === "i64" ? BigInt(x) : type === "i1" ? x & 1 : x));
  for (const [i, { from, to, ops, values }] of cases.entries()) {
    const pool =
      values ??
      (from[0] === "f" ? [2.5, -0, Number.NaN, -3.5, 1e30, 0.1, 7] : [-1, 5, -128, 0, 127, 70_001, -(2 ** 31)]);
    for (const turn of [0, 1, 3]) {
      const [xs, ys] = [1, 2].map((stride) =>
        array(
          from,
          Array.from({ length: 18 }, (_, k) => pool[(k * stride + turn) % pool.length]),
        ),
      );
      const [actual, expected] = [0, 1].map(() => array(to, Array(18).fill(1)));
      exports[`vector${i}`](xs, ys, actual, 1);
      for (let lane = 1; lane <= lanes; lane++) exports[`scalar${i}`](xs, ys, expected, lane);
      expect([...actual], ops).toEqual([...expected]);
    }
  }
});

test("lanes move as the vector ops say", async () => {
  const { exports, printed } = await start(
    `func.func @main(%m: memref<4xf32>, %i: index) {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %v = vector.load %m[%c0] : memref<4xf32>, vector<4xf32>
      %a = memref.load %m[%c2] : memref<4xf32>
      %b = memref.load %m[%c0] : memref<4xf32>
      %c = memref.load %m[%i] : memref<4xf32>
      %e = vector.extract %v[%i] : f32 from vector<4xf32>
      memref.store %e, %m[%c0] : memref<4xf32>
      %f = vector.from_elements %b, %e, %a : vector<3xf32>
      vector.print %f : vector<3xf32>
      %s = vector.broadcast %c : f32 to vector<4xf32>
      %w = vector.shuffle %v, %s [7, 0, 2] : vector<4xf32>, vector<4xf32>
      vector.print %w : vector<3xf32>
      %n = vector.insert %e, %f[%c0] : f32 into vector<3xf32>
      %less = arith.cmpf olt, %f, %n : vector<3xf32>
      %more = arith.cmpf oge, %f, %n : vector<3xf32>
      %mask = vector.shuffle %less, %more [0, 1, 3, 4, 5, 2] : vector<3xi1>, vector<3xi1>
      vector.print %mask : vector<6xi1>
      return
    }`,
    { optimize: 0 },
  );
  exports.main(Float32Array.of(1, 2, 3, 4), 3);
  expect(printed).toEqual(["( 1, 4, 3 )\n", "( 4, 1, 3 )\n", "( 1, 0, 0, 1, 1, 0 )\n"]);
});

test("multiplies and adds fuse only where that is allowed", async () => {
  const source = `func.func @f(%m: memref<2xf64>, %k: f64) {
    %c0 = arith.constant 0 : index
    %x = vector.load %m[%c0] : memref<2xf64>, vector<2xf64>
    %z = vector.broadcast %k : f64 to vector<2xf64>
    %p = arith.mulf %x, %x : vector<2xf64>
    %r = arith.subf %z, %p : vector<2xf64>
    vector.store %r, %m[%c0] : memref<2xf64>, vector<2xf64>
    return
  }`;
  const run = async (options) => {
    const data = Float64Array.of(1 + 2 ** -30, 3);
    (await start(source, options)).exports.f(data, 1 + 2 ** -29);
    return [...data];
  };
  const fast = await run({ fastMath: true, optimize: 0, tuneEngine: true });
  expect([0, -(2 ** -60)]).toContain(fast[0]);
  expect(fast[1]).toBe(2 ** -29 - 8);
  expect(await run({})).toEqual([0, 2 ** -29 - 8]);
});
