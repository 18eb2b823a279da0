import { readFileSync } from "node:fs";
import { SourceFile } from "@terrace-ir/ir-core";
import { compile, explain, formatReports } from "@terrace-ir/preset";
import { expect, test } from "vitest";

function kernel(name: string): SourceFile {
  return new SourceFile(`${name}.mlir`, readFileSync(new URL(`kernels/${name}.mlir`, import.meta.url), "utf8"));
}

/** The bytes of all arguments after a call. */
async function resultOf(source: SourceFile, options: object): Promise<Buffer> {
  const arrays = [...source.text.matchAll(/%[A-Z]: memref<([\dx]+)xf32>/g)].map(([, shape]) => {
    const length = shape.split("x").reduce((product, size) => product * Number(size), 1);
    return new Float32Array(length).map((_, i) => Math.imul(i, 0x9e3779b1) / 2 ** 31);
  });
  const program = await compile(source, options);
  program.exports.kernel(...arrays);
  program.dispose();
  return Buffer.concat(arrays.map(({ buffer }) => Buffer.from(buffer)));
}

test.each([
  ["product", 1, [/unrolled and jammed/, /vectorized in 4 lanes/, /packed operands/]],
  ["product", 2, [/threaded/]],
  ["sweeps", 1, [/:3:3: tiled by/, /:4:5: skewed/, /vectorized in 4 lanes/]],
  ["sweeps", 2, [/:3:3: tiled by \d+, threaded in wavefronts/]],
  ["recurrence", 1, [/:4:5: .*skewed/]],
  ["solve", 2, [/vectorized in 4 lanes/, /threaded/]],
])("%s on %i threads is transformed and keeps its bits", async (name, threads, expected) => {
  const source = kernel(name);
  const text = formatReports(explain(source, { threads }));
  for (const pattern of expected) expect(text).toMatch(pattern);
  expect((await resultOf(source, { threads })).equals(await resultOf(source, { optimize: 0 }))).toBe(true);
});

test("a sum of floats keeps its order unless fast math is on", () => {
  const vectorized = (fastMath: boolean) =>
    explain(kernel("dot"), { fastMath })[0].actions.filter(({ kind }) => kind === "vectorized");
  expect(vectorized(false)).toEqual([]);
  expect(vectorized(true)).toEqual([{ kind: "vectorized", lanes: 4, isReduction: true }]);
});

test("a report names the two accesses and the distance", () => {
  const [rows, columns] = explain(kernel("recurrence"), { threads: 1 });
  expect(rows.obstacle).toMatch(
    /^'affine.load' at 5:\d+ reads what 'affine.store' at 12:7 writes, at distance \(1, 0\)$/,
  );
  expect(columns.dependences).toMatchObject([
    { source: { kind: "write" }, target: { kind: "read" }, distances: [{ max: 0 }, { min: 1, max: 1 }], isExact: true },
  ]);
});

test("a loop around an external call is declined, with the reason", () => {
  const [report] = explain(`func.func private @rtclock() -> f64
    func.func @f(%a: memref<8xf64>) {
      affine.for %i = 0 to 8 {
        %now = func.call @rtclock() : () -> f64
        affine.store %now, %a[%i] : memref<8xf64>
      }
      return
    }`);
  expect(report).toMatchObject({ actions: [], declined: expect.stringContaining("'func.call'") });
});
