import { runMlir } from "@terrace-ir/harness";
import { expect, test } from "vitest";

const SHARED = "memref<4xi32, #gpu.address_space<workgroup>>";

/** The body starts on line 6. */
const run = (body, { size = 4, check = true } = {}) =>
  runMlir(
    `func.func @main() {
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %size = arith.constant ${size} : index  %x = arith.constant 7 : i32
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %size, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %size, %sy = %one, %sz = %one) workgroup(%cells : ${SHARED}) {
${body.join("\n")}
        gpu.terminator
      }
      return
    }`,
    { check, fileName: "kernel.mlir" },
  );

const write = (index) => `memref.store %x, %cells[${index}] : ${SHARED}`;
const read = (index) => `%y = memref.load %cells[${index}] : ${SHARED} gpu.printf "%d", %y : i32`;
const add = `%old = memref.atomic_rmw addi %x, %cells[%zero] : (i32, ${SHARED}) -> i32`;

test("a race names both accesses", async () => {
  await expect(run([write("%tx"), read("%zero")])).rejects.toThrow(
    /kernel.mlir:7:6: error: race on workgroup memory: invocation 1 reads here what invocation 0 writes at kernel.mlir:6:1/,
  );
  await expect(run([write("%zero")])).rejects.toThrow("invocation 1 writes here what invocation 0 writes");
  await expect(run([add, read("%zero")])).rejects.toThrow("atomically updates");
});

test("a barrier, atomics and separate workgroups are no race", async () => {
  expect(await run([write("%tx"), "gpu.barrier", add, "gpu.barrier", read("%zero")])).toBe("35".repeat(16));
});

test("a shuffle does not order memory", async () => {
  await expect(
    run([write("%tx"), '%s, %ok = gpu.shuffle idx %x, %x, %x : i32 gpu.printf "%d", %s : i32', read("%zero")]),
  ).rejects.toThrow("race");
});

test("a barrier that only some invocations reach is reported", async () => {
  const body = ["%first = arith.cmpi eq, %tx, %zero : index", "scf.if %first {", "gpu.barrier", "}"];
  await expect(run(body)).rejects.toThrow(
    "kernel.mlir:8:1: error: only 1 of the workgroup's 4 invocations reach this barrier",
  );
  await expect(run(["scf.for %i = %zero to %tx step %one {", "gpu.barrier", "}"])).rejects.toThrow("only 3 of");
});

test("an access out of bounds is reported", async () => {
  await expect(run([write("%tx")], { size: 5 })).rejects.toThrow(/kernel.mlir:6:1: error: .*bounds/);
});

test("what the CPU cannot run is refused at the op", async () => {
  const fragment = '%m = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xi32, "COp">';
  const use =
    '%e = gpu.subgroup_mma_extract_thread_local %m[%tx] : !gpu.mma_matrix<16x16xi32, "COp"> -> i32 gpu.printf "%d", %e : i32';
  await expect(run([fragment, use])).rejects.toThrow(
    "kernel.mlir:6:6: error: 'gpu.subgroup_mma_constant_matrix' op cannot run on the CPU",
  );
  await expect(run([write("%zero")], { size: 1025, check: false })).rejects.toThrow(
    "1025 invocations is past the limit of 1024",
  );
});
