import { runMlir } from "@terrace-ir/harness";
import { expect, test } from "vitest";

/** Prints the bits of 0.1 + 1/1 + 1/2 + ... + 1/n in f32, which differ with the order of the sum. */
const harmonic = (n) => `
  func.func @sum(%n: index) -> f32 {
    %c1 = arith.constant 1 : index
    %one = arith.constant 1.0 : f32
    %init = arith.constant 0.1 : f32
    %end = arith.addi %n, %c1 : index
    %sum = scf.parallel (%i) = (%c1) to (%end) step (%c1) init (%init) -> f32 {
      %k = arith.index_cast %i : index to i32
      %x = arith.sitofp %k : i32 to f32
      %share = arith.divf %one, %x : f32
      scf.reduce(%share : f32) {
      ^bb0(%a: f32, %b: f32):
        %c = arith.addf %a, %b : f32
        scf.reduce.return %c : f32
      }
    }
    return %sum : f32
  }
  func.func @main() {
    %n = arith.constant ${n} : index
    %sum = call @sum(%n) : (index) -> f32
    %bits = arith.bitcast %sum : f32 to i32
    vector.print %bits : i32
    return
  }`;

function inRuns(n, length) {
  const add = (a, b) => Math.fround(a + b);
  const shares = Array.from({ length: n }, (_, i) => Math.fround(1 / (i + 1)));
  const runs = [[Math.fround(0.1), ...shares.splice(0, length)]];
  for (let i = 0; i < shares.length; i += length) runs.push(shares.slice(i, i + length));
  return new Int32Array(Float32Array.of(runs.map((run) => run.reduce(add)).reduce(add)).buffer)[0];
}

test.each([
  [0, 1],
  [4096, 4096],
  [300_001, 74],
])("a float reduction of %i iterations combines in runs of %i, whatever the settings", async (n, length) => {
  for (const settings of [{ threads: 1, optimize: 0 }, { threads: 1 }, { threads: 3 }]) {
    expect(Number(await runMlir(harmonic(n), settings))).toBe(inRuns(n, length));
  }
});
