import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

// No package of Terrace is installed in this folder, so the plugin can only have the command's own.
const cwd = mkdtempSync(join(tmpdir(), "terrace-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const PLUGIN = `import { arith } from "@terrace-ir/dialect-std";
import { defineDialect, defineOp, i32, pattern } from "@terrace-ir/ir-core";
const Answer = defineOp("deep.answer", { summary: "Answers.", results: { result: i32 }, format: "attr-dict" });
const lower = pattern(Answer, (_, b) => arith.constant(b, i32, 42));
export default defineDialect({ name: "deep", ops: [Answer], lowering: { loops: [lower] } });`;

mkdirSync(join(cwd, "node_modules/deep"), { recursive: true });
writeFileSync(join(cwd, "node_modules/deep/package.json"), '{ "exports": { "import": "./deep.mjs" } }');
writeFileSync(join(cwd, "node_modules/deep/deep.mjs"), PLUGIN);
writeFileSync(join(cwd, "deep.mjs"), PLUGIN);
writeFileSync(join(cwd, "a.mlir"), "func.func @main() {\n%0 = deep.answer\nvector.print %0 : i32\nreturn\n}");

test.each([
  [["opt"], "deep", "deep.answer"],
  [["run"], "deep.mjs", "42\n"],
  [["explain"], "./deep.mjs", "no loops"],
  [["compile", "--emit=wasm", "-o", "-"], "deep", "\0asm"],
])("%s takes the plugin %s", (command, plugin, printed) => {
  const args = [
    join(import.meta.dirname, "../bin/terrace.js"),
    ...command,
    "a.mlir",
    `--load-dialect-plugin=${plugin}`,
  ];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  expect(stderr).toBe("");
  expect(stdout).toContain(printed);
});
