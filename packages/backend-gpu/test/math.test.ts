import { compile, cudaSource } from "@terrace-ir/preset";
import { describe, expect, test, vi } from "vitest";
import { loadKoffi } from "../src/drivers/cuda-api.ts";
import { openNvrtc } from "../src/drivers/nvrtc.ts";
import { build, DEVICES } from "./devices.ts";
import { lacks, tools } from "./tools.js";

const ops = (dialect, names) => names.split(" ").map((name) => `${dialect}.${name}`);
const UNARY = ops(
  "math",
  "absf ceil floor round roundeven trunc sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc",
);
const BINARY = [...ops("math", "atan2 powf copysign"), ...ops("arith", "divf remf minimumf maximumf minnumf maxnumf")];
const INTEGER = ops(
  "arith",
  "muli divsi divui remsi remui ceildivsi ceildivui floordivsi minsi minui maxsi maxui shli shrsi shrui",
);
const COUNTS = ops("math", "absi ctlz cttz ctpop");

/** Applies each op to each pair of arguments, and gives a row of results for each. */
function table(type, unary, binary) {
  const rows = [...unary.map((op) => `${op} %x`), ...binary.map((op) => `${op} %x, %y`)];
  const [input, output] = [`memref<8x${type}>`, `memref<${rows.length}x8x${type}>`];
  return `func.func @run(%xs: ${input}, %ys: ${input}, %out: ${output}) {
    affine.parallel (%i) = (0) to (8) {
      %x = affine.load %xs[%i] : ${input}
      %y = affine.load %ys[%i] : ${input}
      ${rows.map((row, r) => `%r${r} = ${row} : ${type}\naffine.store %r${r}, %out[${r}, %i] : ${output}`).join("\n")}
    }
    return
  }`;
}

/** Each result of a device, with the CPU's. */
async function compare(target, type, Class, [unary, binary], xs, ys) {
  const [source, names] = [table(type, unary, binary), [...unary, ...binary]];
  const [got, wanted] = [0, 1].map(() => new Class(8 * names.length));
  const [device, cpu] = [await build(target, source), await compile(source, { threads: 1, optimize: 0 })];
  await device.exports.run(Class.from(xs), Class.from(ys), got);
  cpu.exports.run(Class.from(xs), Class.from(ys), wanted);
  cpu.dispose();
  return Array.from(got, (value, i) => ({ op: names[i >> 3], x: xs[i % 8], got: value, wanted: wanted[i] }));
}

const REALS = [
  [0.5, -0.75, 2.5, -3, 1e-4, 11, 0.999, -1.5],
  [2, 3, -0.5, 2, 7, 1.5, -4, -1],
];
const WHOLES = [
  [0, 1, -1, 100, -100, 127, -127, 64],
  [1, 2, 3, 7, 5, 4, 6, 1],
];
const differs = ({ got, wanted }) => !Object.is(got, wanted);

test.skipIf(lacks(tools.nvrtc))("NVRTC has every function that the ops become", async () => {
  vi.stubEnv("TERRACE_NVRTC", tools.nvrtc);
  const nvrtc = openNvrtc(await loadKoffi(), 13);
  vi.unstubAllEnvs();
  const options = { architecture: "sm_90", fastMath: true };
  for (const type of ["i8", "i64", "f16", "f64"]) {
    const source = type.startsWith("i") ? table(type, COUNTS, INTEGER) : table(type, UNARY, BINARY);
    const binary = nvrtc(await compile(source, { target: cudaSource(), fastMath: true }), options);
    expect(new TextDecoder().decode(binary.subarray(1, 4))).toBe("ELF");
  }
  expect(() => nvrtc("nonsense", options)).toThrow(/NVRTC_ERROR_COMPILATION: kernel.cu/);
});

for (const { name, target, isMissing } of DEVICES) {
  const isCuda = name === "CUDA";
  describe.skipIf(isMissing)(`arithmetic on ${name}`, () => {
    test.each([
      ["i8", Int8Array, Number],
      ["i32", Int32Array, Number],
      ...(isCuda ? [["i64", BigInt64Array, BigInt]] : []),
    ])("%s gives the CPU's results", async (type, Class, convert) => {
      const results = await compare(target, type, Class, [COUNTS, INTEGER], ...WHOLES.map((each) => each.map(convert)));
      expect(results.filter(differs)).toEqual([]);
    });

    if (isCuda) {
      test.each([
        ["f32", Float32Array],
        ["f64", Float64Array],
      ])("%s gives the CPU's bits", async (type, Class) => {
        expect((await compare(target, type, Class, [UNARY, BINARY], ...REALS)).filter(differs)).toEqual([]);
      });
    } else {
      test("f32 is as accurate as WGSL promises, where the result is finite", async () => {
        const results = await compare(target, "f32", Float32Array, [UNARY, BINARY], ...REALS);
        const isFar = ({ got, wanted }) => !(Math.abs(got - wanted) <= 2e-3 * Math.max(1, Math.abs(wanted)));
        // The quotient of a sine and a cosine has no bound near a pole.
        const bounded = results.filter(
          ({ op, x, wanted }) => Number.isFinite(wanted) && !(op === "math.tan" && x === 11),
        );
        expect(bounded.filter(isFar)).toEqual([]);
      });
    }
  });
}
