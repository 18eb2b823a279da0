import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

const CLI = join(import.meta.dirname, "../../../apps/cli/bin/terrace.js");
const run = (file, images) =>
  execFileSync(process.execPath, [CLI, "run", join(import.meta.dirname, "..", file), `--images=${images}`]).toString();

test("the strips add up to pi", () => {
  expect(run("pi.fir", 4)).toBe("pi is 3.14159265 on 4 images\n");
});

test("the solver finds the solution with rows that do not divide evenly", () => {
  expect(run("conjugate-gradients.mlir", 3)).toMatch(/^steps: \d\d\nsum of the solution: 99117.6\n$/);
});
