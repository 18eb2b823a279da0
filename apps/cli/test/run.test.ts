import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const BIN = join(import.meta.dirname, "../bin/terrace.js");

function terrace(args: string[], input: string) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], { input, encoding: "utf8" });
  return { status, stdout, stderr };
}

const SOURCE = `func.func @main() {
  %m = memref.alloc() : memref<4xi32>
  %c9 = arith.constant 9 : index
  vector.print %c9 : index
  %x = memref.load %m[%c9] : memref<4xi32>
  vector.print %x : i32
  return
}
func.func private @answer() -> i32 {
  %x = arith.constant 42 : i32
  return %x : i32
}
func.func @takes(%x: i32) { return }`;

test("run prints the results of another entry point", () => {
  expect(terrace(["run", "-", "-e", "answer", "-O1"], SOURCE)).toEqual({ status: 0, stdout: "42\n", stderr: "" });
});

test("a trap keeps the output before it, and gives its location and status 1", () => {
  const { status, stdout, stderr } = terrace(["run", "-", "--check"], SOURCE);
  expect([status, stdout]).toEqual([1, "9\n"]);
  expect(stderr).toMatch(/^<stdin>:5:8: error: .*9/);
});

test.each([
  [["--entry=answr"], "there is no function @answr to run; did you mean 'answer'?"],
  [["--entry=takes"], "@takes takes 1 argument (i32), got 0"],
  [["--threads=0"], "a whole number from 1 up"],
  [["-O7"], "-O0 to -O3"],
])("run %s is refused", (flags, message) => {
  expect(terrace(["run", "-", ...flags], SOURCE)).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("compile writes by the file's extension, and leaves a file whole when it fails", () => {
  const folder = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ["a.wasm", "b.js"])
    expect(terrace(["compile", "-", "-o", join(folder, name)], SOURCE).status).toBe(0);
  expect(readdirSync(folder).sort()).toEqual(["a.wasm", "b.d.ts", "b.js"]);
  expect(WebAssembly.validate(readFileSync(join(folder, "a.wasm")))).toBe(true);
  writeFileSync(join(folder, "b.js"), "kept");
  expect(terrace(["compile", "-", "--emit=js", "-o", join(folder, "b.js")], "func.func").status).toBe(1);
  expect(readFileSync(join(folder, "b.js"), "utf8")).toBe("kept");
});
