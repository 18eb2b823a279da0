import { std } from "@terrace-ir/dialect-std";
import { crossings } from "@terrace-ir/dialect-std/abi";
import { wasm } from "@terrace-ir/exec-wasm";
import { compile, defineExtension, i32 } from "@terrace-ir/ir-core";
import { expect, test } from "vitest";
import { start } from "./program.ts";

const SOURCE = `
memref.global "private" @calls : memref<i32> = dense<10>
memref.global "private" constant @table : memref<3xi32> = dense<[4, 5, 6]>
func.func @scalars(%a: i1, %b: i8, %c: i64, %d: index, %e: f32, %f: ui32) -> (i1, i8, i64, index, f32, ui32) {
  return %a, %b, %c, %d, %e, %f : i1, i8, i64, index, f32, ui32
}
func.func @shift(%from: memref<?xi32>, %to: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %to, %c0 : memref<?xi32>
  %table = memref.get_global @table : memref<3xi32>
  %step = memref.load %table[%c1] : memref<3xi32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : memref<?xi32>
    %y = arith.addi %x, %step : i32
    memref.store %y, %to[%i] : memref<?xi32>
  }
  %calls = memref.get_global @calls : memref<i32>
  %one = arith.constant 1 : i32
  %before = memref.atomic_rmw addi %one, %calls[] : (i32, memref<i32>) -> i32
  return %before : i32
}
func.func @transposed(%m: memref<?x3xf64>) -> (memref<3x?xf64, strided<[1, 3]>>, memref<*xf64>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?x3xf64>
  %copy = memref.alloc(%n) : memref<?x3xf64>
  memref.copy %m, %copy : memref<?x3xf64> to memref<?x3xf64>
  %t = memref.transpose %copy (i, j) -> (j, i) : memref<?x3xf64> to memref<3x?xf64, strided<[1, 3]>>
  %u = memref.cast %copy : memref<?x3xf64> to memref<*xf64>
  return %t, %u : memref<3x?xf64, strided<[1, 3]>>, memref<*xf64>
}
func.func @rank(%m: memref<*xf32>) -> index {
  %r = memref.rank %m : memref<*xf32>
  return %r : index
}
func.func @matrix(%m: memref<?x?xf32>) { return }
func.func @lanes(%v: vector<4xf32>) { return }
func.func private @hidden() { return }`;

test("numbers cross both ways", async () => {
  const { exports } = await start(SOURCE);
  expect(exports.scalars(true, 200, -5, 2n ** 40n, 0.1, 2 ** 32 - 1)).toEqual([
    true,
    -56,
    -5n,
    2 ** 40,
    Math.fround(0.1),
    2 ** 32 - 1,
  ]);
  expect(Object.keys(exports)).not.toContain("hidden");
});

test("typed arrays are copied in and back, and resident ones are used in place while memory grows", async () => {
  const program = await start(SOURCE);
  const [plain, resident] = [new Int32Array(3), program.alloc("i32", [3])];
  const early = resident.data;
  early.set([1, 2, 3]);
  program.host.alloc(1 << 28);
  program.exports.shift(resident, plain);
  program.exports.shift(plain, early);
  expect([...plain, ...resident.data]).toEqual([6, 7, 8, 11, 12, 13]);
});

test("overlapping arrays get the results of running in order, and share the program's globals", async () => {
  const program = await start(SOURCE);
  const expected = Array.from({ length: 41 }, (_, i) => 5 * i);
  expect(program.exports.shift(new Int32Array(1), new Int32Array(1))).toBe(10);
  for (const [i, data] of [new Int32Array(41), program.alloc("i32", [41]).data].entries()) {
    expect(program.exports.shift(data.subarray(0, 40), data.subarray(1))).toBe(11 + i);
    expect([...data]).toEqual(expected);
  }
});

test("memref results are copied out by their strides, and freed once", async () => {
  const { exports, host } = await start(SOURCE);
  const top = host.alloc(1);
  host.free(top);
  expect(exports.transposed(Float64Array.of(1, 2, 3, 4, 5, 6))).toEqual([
    { data: Float64Array.of(1, 4, 2, 5, 3, 6), shape: [3, 2] },
    { data: Float64Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] },
  ]);
  expect(exports.transposed(new Float64Array())[0].shape).toEqual([3, 0]);
  expect(exports.rank({ data: new Float32Array(8), shape: [2, 2, 2] })).toBe(3);
  expect(host.alloc(4096, 16)).toBeLessThan(top + 64);
});

test("a wrong argument is named", async () => {
  const program = await start(SOURCE);
  const { scalars, shift, transposed, matrix, lanes } = program.exports;
  const gone = program.alloc("i32", [1]);
  gone.dispose();
  for (const [call, message] of [
    [() => shift(new Int32Array(1)), "@shift takes 2 arguments (memref<?xi32>, memref<?xi32>), got 1"],
    [() => shift(new Int32Array(1), [1]), "argument #1 of @shift (memref<?xi32>) must be an Int32Array"],
    [() => shift(new Float32Array(1), gone), "argument #0 of @shift (memref<?xi32>) must be an Int32Array"],
    [
      () => shift(new Int32Array(1), gone),
      "argument #1 of @shift (memref<?xi32>) cannot be read: the array has been disposed of",
    ],
    [() => transposed(new Float64Array(4)), "must have a multiple of 3 elements, got 4"],
    [() => transposed({ data: new Float64Array(4), shape: [2, 2] }), "must have size 3 in dimension 1, got 2"],
    [() => transposed({ data: new Float64Array(3), shape: [3] }), "must have rank 2, got the shape [3]"],
    [() => transposed({ data: new Float64Array(3), shape: [2, 3] }), "so it must have 6 elements, got 3"],
    [() => matrix(new Float32Array(4)), "must be given as { data, shape }"],
    [() => scalars(true, 256, 0, 0, 0, 0), "argument #1 of @scalars (i8) must fit in 8 bits, got 256"],
    [
      () => scalars(true, 0, 0, 1.5, 0, 0),
      "argument #3 of @scalars (index) must be a whole number or a bigint, got 1.5",
    ],
    [() => scalars(true, 0, 0, 0, "1", 0), 'must be a number, got "1"'],
    [() => lanes(new Float32Array(4)), "no installed dialect says how vector<4xf32> crosses to JavaScript"],
    [() => program.alloc("f33", [1]), "there is no element type 'f33'"],
  ])
    expect(call).toThrow(message);
  program.dispose();
  expect(() => shift(gone, gone)).toThrow("the program has been disposed of");
});

test("a dialect's converter stands between JavaScript and the parts of a type", async () => {
  const module = { load: () => import("./fixtures/numerals.js"), url: () => "" };
  const asText = defineExtension({
    provides: [crossings.of((type) => (type === i32 ? { parts: [i32], converter: { module, data: 16 } } : undefined))],
  });
  const { exports } = await start(
    "func.func @twice(%x: i32) -> i32 { %y = arith.addi %x, %x : i32 \n return %y : i32 }",
    {
      dialects: asText,
    },
  );
  expect(exports.twice("7f")).toBe("fe");
  expect(() => exports.twice(1)).toThrow("argument #0 of @twice (i32) must be text");
});

test("an entry point may be private, and a missing one is named", async () => {
  expect(Object.keys((await start(SOURCE, { entry: "hidden" })).exports)).toEqual(["hidden"]);
  await expect(compile(SOURCE, { dialects: [], target: wasm({ entry: "shifts" }) })).rejects.toThrow(
    "there is no function @shifts to run; did you mean 'shift'?",
  );
});

test("an index that a number would round is refused", async () => {
  const program = await compile("func.func @same(%i: index) -> index { return %i : index }", {
    dialects: std,
    target: wasm(),
  });
  expect(program.exports.same(2n ** 53n - 1n)).toBe(2 ** 53 - 1);
  expect(() => program.exports.same(2n ** 53n + 1n)).toThrow("an index that a number cannot hold");
  program.dispose();
});
