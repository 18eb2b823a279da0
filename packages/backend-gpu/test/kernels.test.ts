import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runMlir } from "@terrace-ir/harness";
import { describe, expect, test } from "vitest";
import { build, DEVICES, errorAt, expectedOf, kernel } from "./devices.ts";

const folder = join(import.meta.dirname, "mlir");
const programs = readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8")]);

test.each(programs)("%s on the CPU", async (_, source) => {
  expect(await runMlir(source, { optimize: 0, threads: 1 })).toBe(expectedOf(source));
});

for (const { name, target, isMissing } of DEVICES) {
  describe.skipIf(isMissing)(`kernels on ${name}`, () => {
    test.each(programs)("%s", async (_, source) => {
      let printed = "";
      const program = await build(target, source, { write: (text) => (printed += text) });
      await program.exports.main();
      expect(printed).toBe(expectedOf(source));
      expect(program.statistics.dispatches).toBeGreaterThan(0);
    });

    test("a grid past the device's limits runs in pieces", async () => {
      const source = kernel(
        "%out: memref<70000xi32>",
        `%sum = arith.addi %by, %gy : index
         %value = arith.index_cast %sum : index to i32
         memref.store %value, %out[%by] : memref<70000xi32>`,
        { blocks: 70000 },
      ).replace("%gx = %blocks, %gy = %one", "%gx = %one, %gy = %blocks");
      const [program, out] = [await build(target, source), new Int32Array(70000)];
      await program.exports.run(out);
      expect(out.findIndex((value, i) => value !== 70000 + i)).toBe(-1);
      expect(program.statistics.dispatches).toBe(2);
    });

    test("a failed check is an error at its op, and the program goes on", async () => {
      const source = kernel("%out: memref<?xindex>", "memref.store %t, %out[%t] : memref<?xindex>", { threads: 4 });
      const { run } = (await build(target, source, { check: true })).exports;
      await expect(run(new BigInt64Array(3))).rejects.toThrow(errorAt(source, "memref.store", "out of bounds"));
      const out = new BigInt64Array(4);
      await run(out);
      expect([...out]).toEqual([0n, 1n, 2n, 3n]);
    });

    test("a workgroup that is too large is an error at its launch", async () => {
      const fixed = kernel("", "", { memory: "workgroup(%all: memref<300000xi32, 3>)" }).replace(
        "gpu.terminator",
        "%x = arith.constant 1 : i32 memref.store %x, %all[%t] : memref<300000xi32, 3> gpu.terminator",
      );
      await expect(build(target, fixed)).rejects.toThrow(
        errorAt(fixed, "gpu.launch", "1200000 bytes of workgroup memory"),
      );
      const open = kernel("%n: index", "gpu.barrier").replace("%sx = %threads", "%sx = %n");
      const { run } = (await build(target, open)).exports;
      await expect(run(2000)).rejects.toThrow(errorAt(open, "gpu.launch", "2000 invocations in a workgroup"));
    });
  });
}
