import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const BIN = join(import.meta.dirname, "../bin/terrace.js");
const GEMM = join(import.meta.dirname, "../../../examples/gemm.mlir");

function terrace(...args: string[]): string {
  return execFileSync(process.execPath, [BIN, ...args], { encoding: "utf8" });
}

test("the gemm example prints what mlir-runner does", () => {
  expect(terrace("run", GEMM)).toBe("( 4603.5, 8435.5, 7668.5, 5368.5 )\n");
});

test("gemm's module has v128 instructions at -O3, and not at -O0", () => {
  const folder = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const opcodes = { "f32x4.add": [0xfd, 0xe4, 0x01], "f32x4.mul": [0xfd, 0xe6, 0x01] };
  const foundAt = (level: string) => {
    terrace("compile", GEMM, level, "--emit=wasm", "-o", join(folder, "gemm.wasm"));
    const module = readFileSync(join(folder, "gemm.wasm"));
    return Object.entries(opcodes).flatMap(([name, bytes]) => (module.includes(Buffer.from(bytes)) ? name : []));
  };
  expect(foundAt("-O3")).toEqual(["f32x4.add", "f32x4.mul"]);
  expect(foundAt("-O0")).toEqual([]);
});

test("explain tells of each loop at its line", () => {
  const text = terrace("explain", GEMM, "--threads=2");
  expect(text).toMatch(/gemm.mlir:9:5: .*vectorized in 4 lanes/);
  expect(text).toMatch(/gemm.mlir:13:7: .*\n.*not parallel: 'affine.load' at 18:20 reads what 'affine.store' at 20:9/);
});
