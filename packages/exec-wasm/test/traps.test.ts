import { expect, test } from "vitest";
import { lineOf, start } from "./program.ts";

const SOURCE = `
func.func @divide(%x: i32, %y: i32) -> i32 {
  vector.print str "before"
  %q = arith.divsi %x, %y : i32
  return %q : i32
}
func.func @read(%m: memref<?xi8>, %i: index) -> i8 {
  %x = memref.load %m[%i] : memref<?xi8>
  return %x : i8
}
func.func @check(%holds: i1) {
  cf.assert %holds, "it does not hold"
  return
}
func.func @stack(%n: index) -> index {
  %m = memref.alloca(%n) : memref<?xf64>
  %address = memref.extract_aligned_pointer_as_index %m : memref<?xf64> -> index
  return %address : index
}
func.func @heap(%n: index) -> memref<?xf64> {
  %m = memref.alloc(%n) : memref<?xf64>
  return %m : memref<?xf64>
}
func.func @twice() {
  %m = func.call @make() : () -> memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  memref.dealloc %m : memref<4xf32> // again
  return
}
func.func @make() -> memref<4xf32> attributes {no_inline} {
  %m = memref.alloc() : memref<4xf32>
  return %m : memref<4xf32>
}
func.func @forever(%x: i32) -> i32 {
  %y = func.call @forever(%x) : (i32) -> i32
  %z = arith.addi %x, %y : i32
  return %z : i32
}`;

test.each([0, 3])("traps name their line at -O%i, and leave the program usable", async (optimize) => {
  const { exports, printed } = await start(SOURCE, { optimize });
  const stackTop = exports.stack(1);
  for (const [call, marker, message] of [
    [() => exports.divide(1, 0), "divsi", "integer division by zero"],
    [() => exports.divide(-(2 ** 31), -1), "divsi", "integer division overflows"],
    [() => exports.read(new Int8Array(1), 2 ** 31), "memref.load", "memory access out of bounds"],
    [() => exports.check(false), "cf.assert", "it does not hold"],
    [() => exports.stack(2 ** 21), "alloca", "stack overflow: a thread has 8 MiB of stack"],
    [() => exports.heap(2 ** 29 - 1), "alloc(%n)", "out of memory: cannot allocate 4294967288 bytes"],
    [() => exports.twice(), "again", "frees memory that was not allocated on the heap, or was freed before"],
  ])
    expect(call).toThrow(new RegExp(`^${lineOf(SOURCE, marker)}\\d+: error: ${message}`));
  expect(() => exports.forever(1)).toThrow("error: stack overflow: calls nest too deeply");
  expect(printed.join("")).toBe("beforebefore");
  expect([exports.divide(7, -2), exports.stack(1)]).toEqual([-3, stackTop]);
});

test.each([
  ["i128", "only integers of 1 to 64 bits, f16, bf16, f32 and f64 run"],
  ["f80", "only integers of 1 to 64 bits, f16, bf16, f32 and f64 run"],
  ["vector<[4]xf32>", "scalable"],
])("%s is refused at its op", async (type, message) => {
  const source = `func.func @f(%p: !llvm.ptr, %q: !llvm.ptr) {
    %x = llvm.load %p : !llvm.ptr -> ${type}
    llvm.store %x, %q : ${type}, !llvm.ptr
    return
  }`;
  await expect(start(source)).rejects.toThrow(new RegExp(`^test.mlir:2:\\d+: error: 'llvm.load' op .*${message}`));
});
