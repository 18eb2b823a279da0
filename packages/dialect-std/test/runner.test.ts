import { mlirTests, runMlir } from "@terrace-ir/harness";
import { expect, test } from "vitest";

mlirTests(import.meta.url, "runner");

test("floats print as C's %g does, with ties to even", async () => {
  const cases = {
    "100000.5": "100000",
    "100001.5": "100002",
    "999999.5": "1e+06",
    "0.0001": "0.0001",
    "0.00001234565": "1.23456e-05",
    "1000005.0": "1e+06",
    "1000005.0001": "1.00001e+06",
    "4.9e-324": "4.94066e-324",
    "-1.0e100": "-1e+100",
  };
  const prints = Object.keys(cases).map((x, i) => `%x${i} = arith.constant ${x} : f64\nvector.print %x${i} : f64`);
  const printed = await runMlir(`func.func @main() {\n${prints.join("\n")}\nreturn }`);
  expect(printed.trim().split("\n")).toEqual(Object.values(cases));
});

test("verifyMemRef counts the elements that differ by more than rounding, and lists them", async () => {
  const source = `func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64
    memref.global @a : memref<3xf32> = dense<[1.0, 2.0000002, 3.0]>
    memref.global @b : memref<3xf32> = dense<[1.0, 2.0, 3.5]>
    func.func @main() {
      %a = memref.get_global @a : memref<3xf32>
      %b = memref.get_global @b : memref<3xf32>
      %x = memref.cast %a : memref<3xf32> to memref<*xf32>
      %y = memref.cast %b : memref<3xf32> to memref<*xf32>
      %n = func.call @verifyMemRefF32(%x, %y) : (memref<*xf32>, memref<*xf32>) -> i64
      vector.print %n : i64
      return
    }`;
  const errors = [];
  expect(await runMlir(source, { writeError: (text) => errors.push(text) })).toBe("1\n");
  expect(errors).toEqual(["3 != 3.5 offset = 2\n"]);
});
