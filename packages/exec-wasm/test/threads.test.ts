import { Trap } from "@terrace-ir/exec-wasm";
import { expect, test } from "vitest";
import { testFunctions } from "./fixtures/host-functions.ts";
import { onWorkers } from "./fixtures/on-workers.ts";
import { lineOf, start } from "./program.ts";

async function runOnWorkers(source, length, options = {}) {
  const program = await start(source, { threads: 3, dialects: testFunctions, ...options });
  const out = new BigInt64Array(length);
  await program.exports.run(out);
  return { values: Array.from(out, Number), printed: program.printed };
}

test("workers start only for a program with a parallel loop", async () => {
  expect((await start("func.func @f() { return }", { threads: 3 })).threads).toBe(1);
  expect((await start(onWorkers("", "%value = arith.addi %i, %i : index"), { threads: 3 })).threads).toBe(3);
});

test("each iteration runs once, and several threads run them", async () => {
  const source = onWorkers(
    "",
    `%cell = llvm.getelementptr %out[%i] : (!llvm.ptr, index) -> !llvm.ptr, i64
     %old = llvm.load %cell : !llvm.ptr -> index
     %c100 = arith.constant 100 : index
     %visited = arith.addi %old, %c100 : index
     %value = arith.addi %visited, %thread : index`,
  );
  const program = await start(source, { threads: 3 });
  for (const length of [2, 3, 7, 1000, 100_003]) {
    const out = new BigInt64Array(length);
    program.exports.run(out);
    const seen = new Set(Array.from(out, Number));
    expect([100, 101, 102]).toEqual(expect.arrayContaining([...seen]));
    expect(seen.size).toBeGreaterThan(1);
  }
});

test("threads have their own stacks, and share a heap that grows", async () => {
  const source = onWorkers(
    `func.func private @terrace_alloc(index, index) -> !llvm.ptr
     func.func private @terrace_free(!llvm.ptr)
     func.func private @through(%i: index) -> index attributes {no_inline} {
       %c8 = arith.constant 8 : index
       %c300 = arith.constant 300 : index
       %byte = arith.constant 0 : i8
       %slot = llvm.alloca %c8 x i8 {alignment = 8 : i64} : (index) -> !llvm.ptr
       llvm.store volatile %i, %slot : index, !llvm.ptr
       %scaled = arith.muli %i, %c300 : index
       %size = arith.addi %scaled, %c8 : index
       %kept = func.call @terrace_alloc(%size, %c8) : (index, index) -> !llvm.ptr
       %block = func.call @terrace_alloc(%size, %c8) : (index, index) -> !llvm.ptr
       "llvm.intr.memset"(%block, %byte, %size) <{isVolatile = false}> : (!llvm.ptr, i8, index) -> ()
       "llvm.intr.memcpy"(%block, %slot, %c8) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, index) -> ()
       %back = llvm.load volatile %block : !llvm.ptr -> index
       func.call @terrace_free(%block) : (!llvm.ptr) -> ()
       return %back : index
     }`,
    "%value = func.call @through(%i) : (index) -> index",
  );
  expect((await runOnWorkers(source, 1500)).values).toEqual([...Array(1500).keys()]);
});

test("nested loops, reductions and atomic updates give one result at any thread count", async () => {
  const source = `func.func @f(%n: index, %total: memref<f64>) -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %zero = arith.constant 0.0 : f32
    %one = arith.constant 1.0 : f64
    %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%zero) -> f32 {
      scf.parallel (%j) = (%c0) to (%i) step (%c1) {
        %old = memref.atomic_rmw addf %one, %total[] : (f64, memref<f64>) -> f64
      }
      %k = arith.index_cast %i : index to i32
      %x = arith.sitofp %k : i32 to f32
      %root = math.sqrt %x : f32
      scf.reduce(%root : f32) {
      ^bb0(%a: f32, %b: f32):
        %c = arith.addf %a, %b : f32
        scf.reduce.return %c : f32
      }
    }
    return %sum : f32
  }`;
  const sums = new Set();
  for (const threads of [1, 2, 4]) {
    const total = new Float64Array(1);
    sums.add((await start(source, { threads })).exports.f(1500, total));
    expect(total[0]).toBe((1500 * 1499) / 2);
  }
  expect(sums.size).toBe(1);
});

test.each([
  ["a worker", "ne", "%c0"],
  ["the caller", "eq", "%c0"],
])("a trap on %s names its line, and the program runs on", async (_, predicate, thread) => {
  const source = onWorkers(
    "",
    `%c0 = arith.constant 0 : index
     %cell = llvm.getelementptr %out[%i] : (!llvm.ptr, index) -> !llvm.ptr, i64
     %given = llvm.load %cell : !llvm.ptr -> index
     %chosen = arith.cmpi ${predicate}, %thread, ${thread} : index
     %divisor = arith.select %chosen, %given, %c1 : index
     %value = arith.divui %i, %divisor : index`,
  );
  const program = await start(source, { threads: 2 });
  for (let round = 0; round < 3; round++) {
    expect(() => program.exports.run(new BigInt64Array(50))).toThrow(
      new RegExp(`^${lineOf(source, "divui")}\\d+: error: integer division by zero`),
    );
    const out = new BigInt64Array(50).fill(1n);
    program.exports.run(out);
    expect(Array.from(out, Number)).toEqual([...out.keys()]);
  }
});

const SQUARES = onWorkers(
  "func.func private @square(index) -> index",
  "%value = func.call @square(%i) : (index) -> index",
);

test("workers reach a caller-only host function through the caller", async () => {
  expect((await runOnWorkers(SQUARES, 300)).values).toEqual(Array.from({ length: 300 }, (_, i) => i * i));
  const failure = runOnWorkers(SQUARES, 2, { services: { refused: 1 } });
  await expect(failure).rejects.toThrow(new RegExp(`^${lineOf(SQUARES, "call @square")}\\d+: error: no square of 1`));
  await expect(failure).rejects.toBeInstanceOf(Trap);
});

test("workers run their own copy of an any-thread host function, which can print", async () => {
  const source = onWorkers(
    "func.func private @away() -> index\nfunc.func private @note(index)",
    "%value = func.call @away() : () -> index\nfunc.call @note(%i) : (index) -> ()",
  );
  const { values, printed } = await runOnWorkers(source, 2, { threads: 2, services: { isCaller: true } });
  expect([values, printed.sort()]).toEqual([
    [0, 1],
    ["note 0\n", "note 1\n"],
  ]);
});

test("an asynchronous host function can be called from a parallel loop", async () => {
  const source = onWorkers(
    "func.func private @later(index) -> index",
    "%value = func.call @later(%i) : (index) -> index",
  );
  expect((await runOnWorkers(source, 6)).values).toEqual([1, 2, 3, 4, 5, 6]);
});
