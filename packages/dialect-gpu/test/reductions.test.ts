import { runMlir } from "@terrace-ir/harness";
import { Context, optimizeText, parsePassFlags, SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { expect, test } from "vitest";

const SIZES = [...Array.from({ length: 130 }, (_, i) => i + 1), 1024];
const context = new Context(dialects);

/** Each invocation adds up the squares of all ids, twice over in a loop; the host prints the least and the most result. */
const launch = (size) => `
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = ${size}, %sy = %one, %sz = %one) {
    %square = arith.muli %tx, %tx : index
    %start = arith.index_cast %square : index to i64
    %end = scf.for %round = %zero to %two step %one iter_args(%x = %start) -> i64 {
      %sum = gpu.all_reduce add %x uniform {} : (i64) -> i64
      scf.yield %sum : i64
    }
    memref.store %end, %out[%tx] : memref<1024xi64>
    gpu.terminator
  }
  func.call @report(%out, ${size}) : (memref<1024xi64>, index) -> ()`;

const program = (body) => `
func.func @report(%out: memref<1024xi64>, %size: index) {
  %first = affine.load %out[0] : memref<1024xi64>
  %least, %most = affine.for %i = 0 to %size iter_args(%low = %first, %high = %first) -> (i64, i64) {
    %x = affine.load %out[%i] : memref<1024xi64>
    %lower = arith.minsi %low, %x : i64
    %higher = arith.maxsi %high, %x : i64
    affine.yield %lower, %higher : i64, i64
  }
  vector.print %least : i64
  vector.print %most : i64
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %out = memref.alloc() : memref<1024xi64>
  ${body}
  return
}`;

const knownSizes = (sizes) =>
  program(sizes.map((n) => `%n${n} = arith.constant ${n} : index ${launch(`%n${n}`)}`).join("\n"));
const everySize = program(`
  %past = arith.constant 132 : index
  %marker = arith.constant 131 : index
  %largest = arith.constant 1024 : index
  scf.for %i = %one to %past step %one {
    %isLast = arith.cmpi eq, %i, %marker : index
    %n = arith.select %isLast, %largest, %i : index
    ${launch("%n")}
  }`);

const expected = (sizes) => sizes.map((n) => `${(n * (n - 1) * n * (2 * n - 1)) / 6}\n`.repeat(2)).join("");

function lowered(source, subgroupSize) {
  const passes = parsePassFlags(context, [
    "--gpu-kernel-outlining",
    `--gpu-lower-all-reduce=subgroup-size=${subgroupSize}`,
  ]);
  const { output, diagnostics } = optimizeText(context, new SourceFile("sum.mlir", source), passes);
  expect(diagnostics).toEqual([]);
  expect(output).not.toContain("all_reduce");
  return output;
}

test.each([4, 8, 16, 32, 64])("subgroups of %i reduce workgroups of every size, without a race", async (lanes) => {
  expect(await runMlir(lowered(everySize, lanes), { check: true })).toBe(expected(SIZES));
  const sizes = [1, lanes - 1, lanes, lanes + 1, 3 * lanes, Math.min(lanes * lanes + 1, 1023), 1024];
  expect(await runMlir(lowered(knownSizes(sizes), lanes), { check: true })).toBe(expected(sizes));
});

test.each([4, 8, 16, 32, 64])("with subgroups of %i, each barrier is needed", async (lanes) => {
  const pieces = lowered(knownSizes([lanes + 1]), lanes).split("gpu.barrier");
  expect(pieces).toHaveLength(3);
  const [before, between, after] = pieces;
  for (const source of [`${before}${between}gpu.barrier${after}`, `${before}gpu.barrier${between}${after}`]) {
    await expect(runMlir(source, { check: true })).rejects.toThrow("race on workgroup memory");
  }
});

test("other sizes of subgroup are refused", () => {
  const passes = parsePassFlags(context, ["--gpu-lower-all-reduce=subgroup-size=12"]);
  const { diagnostics } = optimizeText(context, new SourceFile("sum.mlir", everySize), passes);
  expect(diagnostics[0].message).toContain("expects one of 4, 8, 16, 32, 64, 128, got 12");
});
