import { Random } from "@terrace-ir/generators";
import { expect, test } from "vitest";
import { start } from "./program.ts";

/** Blocks that mix two numbers, swap them, and go where the first says until their fuel ends. */
function randomGraph(random: Random, name: string) {
  const size = random.integer(2, 12);
  const targets = Array.from({ length: size }, () =>
    Array.from({ length: random.pick([1, 2, 2, 5]) }, () => random.integer(0, size - 1)),
  );
  const blocks = targets.map((list, i) => {
    const to = (target) => `^b${target}(%y${i}, %m${i}, %n${i} : i32, i32, i32)`;
    const cases = list.slice(1).map((target, k) => `${k}: ${to(target)}`);
    const branch = [
      `cf.br ${to(list[0])}`,
      `%odd${i} = arith.trunci %k${i} : i32 to i1\n cf.cond_br %odd${i}, ${to(list[1])}, ${to(list[0])}`,
    ][list.length - 1];
    return `^b${i}(%x${i}: i32, %y${i}: i32, %fuel${i}: i32):
      %own${i} = arith.constant ${2 * i + 3} : i32
      %p${i} = arith.muli %x${i}, %own${i} : i32
      %m${i} = arith.addi %p${i}, %salt : i32
      %n${i} = arith.subi %fuel${i}, %one : i32
      %k${i} = arith.remui %m${i}, %seven : i32
      %empty${i} = arith.cmpi slt, %n${i}, %one : i32
      cf.cond_br %empty${i}, ^exit(%m${i}, %y${i} : i32, i32), ^c${i}
    ^c${i}:
      ${branch ?? `cf.switch %k${i} : i32, [default: ${to(list[0])}, ${cases}]`}`;
  });
  const entries = [0, random.integer(0, size - 1)];
  const source = `func.func @${name}(%seed: i32, %fuel: i32, %side: i1) -> (i32, i32) {
    %one = arith.constant 1 : i32
    %seven = arith.constant 7 : i32
    %salt = arith.xori %seed, %seven : i32
    cf.cond_br %side, ${entries.map((entry) => `^b${entry}(%seed, %one, %fuel : i32, i32, i32)`)}
    ${blocks.join("\n")}
  ^exit(%first: i32, %second: i32):
    return %first, %second : i32, i32
  }`;
  const interpret = (seed, fuel, side) => {
    for (let [at, x, y, left] = [entries[side ? 0 : 1], seed, 1, fuel]; ; ) {
      const mixed = (Math.imul(x, 2 * at + 3) + (seed ^ 7)) | 0;
      if (--left < 1) return [mixed, y];
      const [list, k] = [targets[at], (mixed >>> 0) % 7];
      [at, x, y] = [list.length === 2 ? list[k & 1] : (list[k + 1] ?? list[0]), y, mixed];
    }
  };
  return { name, source, interpret };
}

test.each([0, 3])("random graphs, irreducible ones among them, run as interpreted at -O%i", async (optimize) => {
  const random = new Random(7);
  const graphs = Array.from({ length: 120 }, (_, i) => randomGraph(random, `g${i}`));
  const { exports } = await start(graphs.map(({ source }) => source).join("\n"), { optimize, verifyEach: false });
  for (const { name, source, interpret } of graphs) {
    for (const args of [
      [5, 40, true],
      [1234, 33, false],
      [99, 1, true],
    ])
      expect(exports[name](...args), source).toEqual(interpret(...args));
  }
});

test("a function may have more values and blocks than the engine has locals", async () => {
  const count = 26_000;
  const blocks = Array.from(
    { length: count },
    (_, i) => `^b${i}(%a${i}: i32):\n%v${i} = arith.addi %a${i}, %x : i32\ncf.br ^b${i + 1}(%v${i} : i32)`,
  );
  const source = `func.func @f(%x: i32) -> i32 {\ncf.br ^b0(%x : i32)\n${blocks.join("\n")}\n^b${count}(%r: i32): return %r : i32 }`;
  const { exports } = await start(source, { optimize: 0, verifyEach: false });
  expect(exports.f(2)).toBe(2 * (count + 1));
});

test("a function that no engine takes is refused by name", async () => {
  const params = Array.from({ length: 1001 }, (_, i) => `%a${i}: i32`);
  await expect(start(`func.func @wide(${params}) { return }`)).rejects.toThrow(
    "test.mlir:1:1: error: @wide is too large for WebAssembly: it has 1001 parameters",
  );
});
