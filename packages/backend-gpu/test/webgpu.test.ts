import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { webgpu, wgslSource } from "@terrace-ir/backend-gpu";
import { compile } from "@terrace-ir/preset";
import { describe, expect, onTestFinished, test } from "vitest";
import { build, errorAt, expectedOf, kernel, lacksWebGpu, sample, terrace, usesCard } from "./devices.ts";
import { REDUCTIONS, SHIFT, STENCIL, SUM } from "./sources.ts";
import { lacks, tools } from "./tools.js";

/** A device with the default limits and no feature. Dawn needs its instance for as long as the process lives. */
async function plainDevice() {
  globalThis.dawn ??= (await import("webgpu")).create([]);
  const device = await (await globalThis.dawn.requestAdapter()).requestDevice();
  onTestFinished(() => device.destroy());
  return device;
}

describe.skipIf(lacksWebGpu)("WebGPU", () => {
  test("a caller's device outlives its programs, and reduces without subgroups", async () => {
    const device = await plainDevice();
    for (const a of [sample(1000), sample(3)]) {
      const program = await build(webgpu, SUM, { device, fastMath: true });
      expect(await program.exports.sum(a)).toBe(a.reduce((x, y) => x + y));
      program.dispose();
    }
    await expect(build(webgpu, REDUCTIONS, { device })).rejects.toThrow(
      errorAt(REDUCTIONS, "subgroup_reduce", "has no subgroups"),
    );
    await expect(build(webgpu, SUM, { device, timed: true })).rejects.toThrow("timestamp-query");
  });

  test("a lost device reaches the caller", async () => {
    const device = await plainDevice();
    const { shift } = (await build(webgpu, SHIFT, { device })).exports;
    await shift(sample(4), sample(4), 1);
    device.destroy();
    await expect(shift(sample(4), sample(4), 1)).rejects.toThrow("the WebGPU device was lost");
  });

  test("a validation error reaches the caller, and the next call works", async () => {
    const device = await plainDevice();
    const { shift } = (await build(webgpu, SHIFT, { device })).exports;
    const { createBuffer } = device;
    device.createBuffer = ({ size, usage }) => createBuffer.call(device, { size, usage: usage & ~0x80 });
    await expect(shift(sample(4), sample(4), 1)).rejects.toThrow(
      /WebGPU could not run the kernel k0_shift_kernel: .*usage/s,
    );
    device.createBuffer = createBuffer;
    const out = new Float32Array(4);
    await shift(sample(4), out, 0);
    expect(out).toEqual(sample(4));
  });

  test("a buffer past the device's limit is an error at the loop", async () => {
    const program = await build(webgpu, SHIFT, { device: await plainDevice() });
    const large = program.alloc("f32", [2 ** 25 + 4]);
    await expect(program.exports.shift(large, sample(4), 1)).rejects.toThrow(
      errorAt(SHIFT, "affine.for", "allows 134217728"),
    );
  });

  test("nothing is narrowed in silence", async () => {
    for (const type of ["f64", "i64"]) {
      const source = SHIFT.replaceAll("f32", type).replaceAll("addf", `add${type[0]}`);
      await expect(build(webgpu, source)).rejects.toThrow(errorAt(source, "affine.for", `uses ${type}`));
    }
    const source = kernel("%a: memref<1xindex>, %x: index", "memref.store %x, %a[%t] : memref<1xindex>");
    const { run } = (await build(webgpu, source)).exports;
    const tooLarge = errorAt(source, "gpu.launch", "4294967296.* not fit");
    await expect(run(BigInt64Array.of(0n), 2 ** 32)).rejects.toThrow(tooLarge);
    await expect(run(BigInt64Array.of(2n ** 32n), 0)).rejects.toThrow(tooLarge);
    const a = BigInt64Array.of(0n);
    await run(a, -5);
    expect([...a]).toEqual([-5n]);
  });

  test("emitted WGSL is one valid module, with an entry point for each kernel", async () => {
    const files = ["control-flow", "narrow-types", "memory"].map((name) =>
      join(import.meta.dirname, `mlir/${name}.mlir`),
    );
    const device = await plainDevice();
    for (const [source, count] of [[STENCIL, 2], [SUM, 2], ...files.map((file) => [readFileSync(file, "utf8"), 1])]) {
      const code = await compile(source, { target: wgslSource(), fastMath: true });
      expect(code.match(/@compute/g)).toHaveLength(count);
      expect(
        (await device.createShaderModule({ code }).getCompilationInfo()).messages.map(({ message }) => message),
      ).toEqual([]);
    }
  });
});

describe.skipIf(usesCard || lacks(tools.lavapipe))("lavapipe", () => {
  const run = (source, lanes) =>
    terrace(["run", "--target=webgpu"], source, {
      VK_ICD_FILENAMES: tools.lavapipe,
      LP_NATIVE_VECTOR_WIDTH: `${32 * lanes}`,
    });

  test.each([4, 8, 16])("reductions use its subgroups of %i", (lanes) => {
    expect(run(REDUCTIONS, lanes)).toMatchObject({ status: 0, stdout: `( ${lanes}, 5460, ${lanes ** 2 / 4} )\n` });
  });

  test("f16 is the device's own", () => {
    const source = readFileSync(join(import.meta.dirname, "mlir/narrow-types.mlir"), "utf8");
    expect(run(source, 8)).toMatchObject({ status: 0, stdout: expectedOf(source) });
  });
});

test.skipIf(usesCard || lacks(tools.chromium))("a page in Chromium runs a sum on navigator.gpu", async () => {
  const outDir = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const vite = await import("vite");
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  const config = {
    root: join(import.meta.dirname, "page"),
    build: { outDir, minify: false },
    configFile: false,
    logLevel: "error",
  };
  await vite.build(config);
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: tools.chromium, args: ["--enable-unsafe-webgpu"] });
  onTestFinished(() => browser.close());
  // Only an isolated page has workers that can wait.
  for (const isIsolated of [true, false]) {
    const server = await vite.preview({
      ...config,
      preview: { host: "127.0.0.1", port: 0, headers: isIsolated ? headers : {} },
    });
    onTestFinished(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    expect(await page.evaluate((source) => globalThis.sumOfOnes(source, 5000), SUM)).toEqual({
      sum: 5000,
      dispatches: 2,
      isIsolated,
    });
  }
});
