import { Exit } from "@terrace-ir/exec-wasm";
import { expect, test } from "vitest";
import { testFunctions as dialects } from "./fixtures/host-functions.ts";
import { lineOf, start } from "./program.ts";

test("a host function can return a buffer that the program frees, and can exit", async () => {
  const { exports } = await start(
    `func.func private @iota(index) -> memref<?xi32>
     func.func private @quit(i32)
     func.func @f(%n: index, %i: index) {
       %m = func.call @iota(%n) : (index) -> memref<?xi32>
       %x = memref.load %m[%i] : memref<?xi32>
       memref.dealloc %m : memref<?xi32>
       func.call @quit(%x) : (i32) -> ()
       return
     }`,
    { dialects },
  );
  expect(() => exports.f(10, 7)).toThrow(new Exit(7));
});

test("with an asynchronous host function, exports return promises and take turns", async () => {
  const source = `func.func private @later(index) -> index
    func.func @f(%x: index, %from: memref<1xindex>, %to: memref<1xindex>) -> index {
      %c0 = arith.constant 0 : index
      %y = func.call @later(%x) : (index) -> index
      memref.store %y, %to[%c0] : memref<1xindex>
      vector.print %y : index
      %z = memref.load %from[%c0] : memref<1xindex>
      return %z : index
    }`;
  const { exports, printed } = await start(source, { dialects });
  const [a, b] = [BigInt64Array.of(9n), BigInt64Array.of(0n)];
  const [first, failed, overlapping] = await Promise.allSettled([
    exports.f(1, a, b),
    exports.f(-1, a, b),
    exports.f(4, a, a),
  ]);
  expect([first.value, overlapping.value, a[0], b[0], printed]).toEqual([9, 5, 5n, 2n, ["2\n", "5\n"]]);
  expect(failed.reason.message).toMatch(new RegExp(`^${lineOf(source, "call @later")}\\d+: error: too early`));
});

test("an external function that nothing supplies, or of another type, is refused before the program starts", async () => {
  const calling = (name, type) => `func.func private @${name}(${type})
    func.func @f(%x: ${type}) { func.call @${name}(%x) : (${type}) -> ()\n return }`;
  await expect(start(calling("printF33", "f32"))).rejects.toThrow(
    /^test.mlir:2:.* uses @printF33.*did you mean 'printF32'/,
  );
  await expect(start(calling("printF32", "f64"))).rejects.toThrow(/^test.mlir:1:.* has the type \(f32\) -> \(\)/);
});
