import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { cuda, cudaSource } from "@terrace-ir/backend-gpu";
import { compile } from "@terrace-ir/preset";
import { describe, expect, test } from "vitest";
import { DRIVER_CONSTANTS, DRIVER_FUNCTIONS, NVRTC_FUNCTIONS, SCALARS } from "../src/drivers/cuda-api.ts";
import { build, errorAt, kernel, lacksCuda, sample, terrace, usesCard } from "./devices.ts";
import { MATMUL, REDUCTIONS, SHIFT } from "./sources.ts";
import { includes, lacks, tools } from "./tools.js";

describe.skipIf(lacks(tools.compiler, tools.cudaHeader, tools.nvrtcHeader))("CUDA's headers", () => {
  const complaints = (lines) =>
    spawnSync(tools.compiler, ["-fsyntax-only", ...includes, "-x", "c++", "-"], {
      input: ["#include <cstdint>", "#include <type_traits>", "#include <cuda.h>", "#include <nvrtc.h>", ...lines].join(
        "\n",
      ),
      encoding: "utf8",
    }).stderr;
  // A name that the header renames is the old version of a function, with other types.
  const declaration = (result, name, parameters) => [
    `#ifdef ${name}\n#error ${name} is renamed\n#endif`,
    `static_assert(std::is_same_v<decltype(${name}), ${result}(${parameters})>);`,
  ];

  test("declare each function, type and constant as the driver takes it to be", () => {
    const types = [...Object.values(DRIVER_FUNCTIONS), ...Object.values(NVRTC_FUNCTIONS)].flat();
    expect(types.filter((type) => !type.endsWith("*") && !SCALARS[type])).toEqual([]);
    const lines = [
      ...Object.entries(DRIVER_FUNCTIONS).flatMap(([name, parameters]) => declaration("CUresult", name, parameters)),
      ...Object.entries(NVRTC_FUNCTIONS).flatMap(([name, parameters]) => declaration("nvrtcResult", name, parameters)),
      ...declaration("const char*", "nvrtcGetErrorString", ["nvrtcResult"]),
      ...Object.entries(DRIVER_CONSTANTS).map(([name, value]) => `static_assert(${name} == ${value});`),
      ...Object.entries(SCALARS).map(
        ([type, as]) => `static_assert(std::is_scalar_v<${type}> && sizeof(${type}) == sizeof(${as}));`,
      ),
    ];
    expect(complaints(lines)).toBe("");
  });

  test("would refuse an old name and a wrong type", () => {
    const lines = [
      ...declaration("CUresult", "cuMemFree", ["CUdeviceptr"]),
      ...declaration("CUresult", "cuInit", ["int"]),
    ];
    expect(complaints(lines)).toMatch(/cuMemFree is renamed.*static assertion failed/s);
  });
});

test("products are fused only with fastMath", async () => {
  const emit = (fastMath) => compile(MATMUL, { target: cudaSource(), fastMath });
  expect(await emit(false)).toContain("__fmul_rn(");
  expect(await emit(true)).not.toContain("__fmul_rn(");
});

test.each([
  ["%s", "cannot print '%s'"],
  ["%f", "cannot print index as '%f'"],
  ["%d %d", "has no argument for '%d'"],
])("printf refuses the format %j", async (format, message) => {
  const source = kernel("", `gpu.printf "${format}", %t : index`);
  await expect(compile(source, { target: cudaSource(), fileName: "test.mlir" })).rejects.toThrow(
    errorAt(source, "printf", message),
  );
});

test("a missing driver says what to install", () => {
  const { status, stderr } = terrace(["run", "--target=cuda"], REDUCTIONS, { TERRACE_LIBCUDA: "libnone.so" });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^[^\n]*error: CUDA needs an NVIDIA GPU and its driver[^\n]*\n$/),
  ]);
});

test.skipIf(lacks(tools.nvcc, tools.nvrtc, tools.compiler, tools.cudaHeader, tools.nvrtcHeader))(
  "nvcc and NVRTC compile the test programs",
  () => {
    const folder = join(import.meta.dirname, "mlir");
    const { stdout, stderr } = spawnSync(process.execPath, [join(import.meta.dirname, "compile-cuda.js"), folder], {
      encoding: "utf8",
    });
    const { length } = readdirSync(folder);
    expect(stdout + stderr).toBe(`${length} of ${length} programs with kernels compile\n`);
  },
);

describe.skipIf(lacksCuda)("CUDA", () => {
  test("reductions use warps, whole and partial", () => {
    expect(terrace(["run", "--target=cuda"], REDUCTIONS)).toMatchObject({ status: 0, stdout: "( 32, 5460, 256 )\n" });
  });

  test("a kernel prints in its turn, whatever the widths of its arguments", () => {
    const body = `%byte = arith.constant -2 : i8
      %half = arith.constant 1.5 : f16
      %large = arith.constant 5000000000 : i64
      gpu.printf "\\22%d %ld %hhx %5.2f %lld??/ 100%%\\n", %sx, %byte, %byte, %half, %large : index, i8, i8, f16, i64`;
    const source = `${kernel("", body)}
      func.func @main() {
        vector.print str "before\\n"
        call @run() : () -> ()
        vector.print str "after\\n"
        return
      }`;
    expect(terrace(["run", "--target=cuda"], source).stdout).toBe('before\n"1 -2 fe  1.50 5000000000??/ 100%\nafter\n');
  });

  test("shared memory past 48 KiB is opted into, beside the dynamic part", async () => {
    const [fixed, open] = ["memref<14000xi32, 3>", "memref<?xi8, #gpu.address_space<workgroup>>"];
    const source = kernel(
      "%out: memref<2xi32>, %bytes: i32",
      `%dynamic = gpu.dynamic_shared_memory : ${open}
       %last = arith.constant 13999 : index
       %at = arith.subi %last, %t : index
       %n = arith.index_cast %at : index to i32
       %byte = arith.constant 7 : i8
       memref.store %n, %all[%at] : ${fixed}
       memref.store %n, %all[%t] : ${fixed}
       memref.store %byte, %dynamic[%t] : ${open}
       gpu.barrier
       %other = arith.subi %one, %t : index
       %x = memref.load %all[%other] : ${fixed}
       %y = memref.load %dynamic[%other] : ${open}
       %z = arith.extui %y : i8 to i32
       %sum = arith.addi %x, %z : i32
       memref.store %sum, %out[%t] : memref<2xi32>`,
      { threads: 2, memory: `dynamic_shared_memory_size %bytes workgroup(%all: ${fixed})` },
    );
    const [{ run }, out] = [(await build(cuda, source)).exports, new Int32Array(2)];
    await run(out, 2);
    expect([...out]).toEqual([14005, 14006]);
    await expect(run(out, 200_000)).rejects.toThrow(errorAt(source, "gpu.launch", "256000 bytes of workgroup memory"));
  });

  test("a status is named", async () => {
    await expect(build(cuda, SHIFT, { device: 99 })).rejects.toThrow(
      "cuDeviceGet failed with CUDA_ERROR_INVALID_DEVICE",
    );
  });

  test.skipIf(usesCard)("a program goes on after the device's memory ran out", async () => {
    const program = await build(cuda, SHIFT);
    const [large, out] = [program.alloc("f32", [2 ** 25 + 4]), new Float32Array(4)];
    await expect(program.exports.shift(large, out, 1)).rejects.toThrow(
      errorAt(SHIFT, "affine.for", "CUDA_ERROR_OUT_OF_MEMORY"),
    );
    await program.exports.shift(sample(4), out, 0);
    expect(out).toEqual(sample(4));
  });
});
