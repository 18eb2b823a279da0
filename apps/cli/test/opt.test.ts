import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";

const BIN = fileURLToPath(new URL("../bin/terrace.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "terrace-opt-"));
afterAll(() => rmSync(folder, { recursive: true }));

const opt = (args, input = "") => spawnSync("node", [BIN, "opt", ...args], { input, encoding: "utf8", cwd: folder });

const SUM = `func.func @sum() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  return %two : i32
}
`;

test("passes take one dash or two, and a file with a BOM and CRLF reads like a clean one", () => {
  writeFileSync(join(folder, "saved.mlir"), `\uFEFF${SUM.replaceAll("\n", "\r\n")}`);
  const { stdout } = opt(["--canonicalize"], SUM);
  expect(stdout).toContain("return %c2_i32");
  expect(opt(["-canonicalize", "saved.mlir"]).stdout).toBe(stdout);
  expect(opt(["--canonicalize"], `// A comment.\n${SUM}`.replaceAll("\n", "\r")).stdout).toBe(stdout);
  expect(opt(["-", "--pass-pipeline=builtin.module(func.func(canonicalize))"], SUM).stdout).toBe(stdout);
});

test("--check-target-subset names what WebAssembly cannot take", () => {
  expect(opt(["--check-target-subset"], SUM).status).toBe(0);
  expect(opt(["--check-target-subset"], SUM.replaceAll("i32", "i128")).stderr).toMatch(/^<stdin>:2:10: .* on i128/);
});

test("an error shows its line with a caret, and leaves the output file whole", () => {
  writeFileSync(join(folder, "kept.mlir"), "kept");
  const { status, stderr } = opt(["-o", "kept.mlir"], SUM.replace("%one, %one", "%one, %won"));
  expect(status).toBe(1);
  expect(stderr).toMatch(/^<stdin>:3:27: error: .*%won.*\n {2}%two = arith.addi %one, %won : i32\n {26}\^\n$/);
  expect(readFileSync(join(folder, "kept.mlir"), "utf8")).toBe("kept");
  expect(readdirSync(folder).filter((name) => name.startsWith("kept"))).toEqual(["kept.mlir"]);
});

test("a failed chunk keeps its separator, and the others still run", () => {
  const { status, stdout, stderr } = opt(
    ["--split-input-file"],
    `module @a {}\n// -----\nnonsense\n// -----\nmodule @c {}`,
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/^<stdin>:3:1: error:/);
  expect(stdout).toBe("module @a {\n}\n\n// -----\n// -----\nmodule @c {\n}\n\n");
});

test.each([
  [["--cannonicalize"], "did you mean '--canonicalize'?"],
  [["--split-input-fille"], "did you mean '--split-input-file'?"],
  [["absent.mlir"], "cannot read 'absent.mlir': no such file or directory"],
  [["pi.F90"], "'pi.F90' is Fortran"],
  [["-o", "absent/out.mlir"], "cannot write 'absent/out.mlir'"],
  [["-o", "/dev/full"], "cannot write '/dev/full'"],
  [["--load-dialect-plugin=absent"], "cannot load the plugin 'absent'"],
])("%j is refused by name", (args, message) => {
  const { status, stderr } = opt(args);
  expect(status).toBe(1);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("    at ");
});

test("help lists the passes, and reports go to standard error", () => {
  expect(opt(["--help"]).stdout).toMatch(/--inline .*\n +max-callee-ops=/);
  const { stderr } = opt(["--cse", "--mlir-print-ir-after-all", "--mlir-timing"], SUM);
  expect(stderr).toMatch(/IR Dump After cse[\s\S]*arith.addi[\s\S]*\d {2}cse/);
});
