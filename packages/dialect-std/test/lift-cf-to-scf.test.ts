import { std } from "@terrace-ir/dialect-std";
import { Random } from "@terrace-ir/generators";
import { runMlir } from "@terrace-ir/harness";
import { checkMlir } from "@terrace-ir/testing";
import { expect, test } from "vitest";

/** A function that wanders through random blocks, most of them in irreducible loops, and hashes its path. */
function wanderer(random, name) {
  const size = random.integer(2, 9);
  const target = () => `^b${random.integer(0, size - 1)}(%hash@, %fuel@ : i32, i32)`;
  const blocks = Array.from({ length: size }, (_, i) => {
    const onward = random.pick([
      `cf.br ${target()}`,
      `cf.cond_br %odd@, ${target()}, ${target()}`,
      `cf.switch %two@ : i2, [default: ${target()}, 0: ${target()}, 1: ${target()}]`,
    ]);
    return `^b@(%h@: i32, %f@: i32):
      %k@ = arith.constant ${2 * i + 31} : i32
      %scaled@ = arith.muli %h@, %k@ : i32
      %hash@ = arith.addi %scaled@, %f@ : i32
      %fuel@ = arith.subi %f@, %one : i32
      %odd@ = arith.trunci %hash@ : i32 to i1
      %two@ = arith.trunci %hash@ : i32 to i2
      %spent@ = arith.cmpi slt, %fuel@, %one : i32
      cf.cond_br %spent@, ^end@, ^on@
    ^end@:
      return %scaled@ : i32
    ^on@:
      ${onward}`.replaceAll("@", `${i}`);
  });
  return `func.func @${name}(%seed: i32) -> i32 {
    %one = arith.constant 1 : i32
    %fuel = arith.constant 20 : i32
    %odd = arith.trunci %seed : i32 to i1
    cf.cond_br %odd, ^b0(%seed, %fuel : i32, i32), ^b1(%seed, %fuel : i32, i32)
    ${blocks.join("\n")}
  }`;
}

test("random graphs lose their branches and keep their results", async () => {
  const random = new Random(6);
  const names = Array.from({ length: 60 }, (_, i) => `f${i}`);
  const calls = names.map((name) => `%${name} = func.call @${name}(%seed) : (i32) -> i32\nvector.print %${name} : i32`);
  const source = `// RUN: --lift-cf-to-scf
    // CHECK-NOT: {{ cf\\.|memref}}
    // CHECK: scf.while
    // CHECK-NOT: {{ cf\\.|memref}}
    ${names.map((name) => wanderer(random, name)).join("\n")}
    func.func @main() {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %six = arith.constant 6 : i32
      scf.for %seed = %zero to %six step %one : i32 {
        ${calls.join("\n")}
      }
      return
    }`;
  const [lifted] = checkMlir(source, { dialects: std });
  const expected = await runMlir(source, { optimize: 0 });
  expect(new Set(expected.split("\n")).size).toBeGreaterThan(200);
  expect(await runMlir(lifted, { optimize: 0 })).toBe(expected);
});
