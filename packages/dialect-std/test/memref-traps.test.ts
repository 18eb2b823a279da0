import { runMlir } from "@terrace-ir/harness";
import { expect, test } from "vitest";

/** A program whose third line is `body`, with `%m` a 2x3 memref and `%n` an index that no pass knows. */
function program(n, body) {
  return `memref.global @n : memref<index> = dense<${n}>
    func.func @f(%m: memref<?x3xf32>, %n: index) {
      ${body}
      return
    }
    func.func private @printMemrefShapeF32(memref<*xf32>)
    func.func @main() {
      %g = memref.get_global @n : memref<index>
      %n = memref.load %g[] : memref<index>
      %two = arith.constant 2 : index
      %m = memref.alloc(%two) : memref<?x3xf32>
      call @f(%m, %n) : (memref<?x3xf32>, index) -> ()
      return
    }`;
}

const show = (type) =>
  `%u = memref.cast %x : ${type} to memref<*xf32> call @printMemrefShapeF32(%u) : (memref<*xf32>) -> ()`;
const load = "%x = memref.load %m[%n, %n] : memref<?x3xf32> vector.print %x : f32";
const window = "memref<2xf32, strided<[1], offset: ?>>";

test.each([
  [2, load, "index 2 in dimension 0, whose size is 2"],
  [-1, load, "index -1 in dimension 0"],
  [2 ** 32, load, "index 4294967296 in dimension 0"],
  [
    1,
    "%x = vector.load %m[%n, %n] : memref<?x3xf32>, vector<4xf32> vector.print %x : vector<4xf32>",
    "index 4 in dimension 1, whose size is 3",
  ],
  [
    2,
    `%x = memref.subview %m[0, %n] [1, 2] [1, 1] : memref<?x3xf32> to ${window} ${show(window)}`,
    "index 3 in dimension 1",
  ],
  [
    4,
    "%x = memref.alloc(%n) : memref<?x3xf32> memref.copy %m, %x : memref<?x3xf32> to memref<?x3xf32>",
    "expects the size 2 in dimension 0, got 4",
  ],
])("--check traps at the op for %i: %s", async (n, body, message) => {
  await expect(runMlir(program(n, body), { check: true })).rejects.toThrow(new RegExp(`:3:\\d+: error: .*${message}`));
});

test.each([-1, 2 ** 15, 2 ** 31, 2 ** 32])("an allocation of %i squared floats traps", async (n) => {
  const body = `%x = memref.alloc(%n, %n) : memref<?x?xf32> ${show("memref<?x?xf32>")}`;
  await expect(runMlir(program(n, body))).rejects.toThrow(/:3:\d+: error: .*cannot allocate memref<\?x\?xf32>/);
});
