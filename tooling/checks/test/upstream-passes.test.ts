import { execFileSync } from "node:child_process";
import { lacksTool } from "@terrace-ir/harness";
import { Context } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { expect, test } from "vitest";
import { readPage } from "./pages.ts";

/** Upstream's test passes, and those that read or make a dialect which Terrace lacks. */
const OUT_OF_SCOPE =
  /test|\bacc\b|openacc|amd|amx|apfloat|arm-|async|emitc|form-expressions|libm|llvm|mlprogram|nvgpu|nvvm|\bomp\b|openmp|offload|pdl|quant|rocdl|shape-|shard|spirv|tosa|transform-|xegpu|xevm/;

const [, table] = readPage("docs/coming-from-mlir-opt.md").split("| passes of");
const rows = table.split("\n").map((row) => row.split("|"));
const [supported, missing] = [2, 3].map((column) =>
  rows.flatMap((row) => row[column]?.match(/(?<=`)[\w-]+(?=`)/g) ?? []),
);

test("docs/coming-from-mlir-opt.md has each pass in the right column", () => {
  const { passes } = new Context(dialects);
  expect(supported).toContain("canonicalize");
  expect(
    supported.filter((name) => !passes.has(name)),
    "listed as supported",
  ).toEqual([]);
  expect(
    missing.filter((name) => passes.has(name)),
    "listed as missing",
  ).toEqual([]);
});

test.skipIf(lacksTool("mlir-opt-22"))("it lists the passes that upstream has for these dialects, and no others", () => {
  const help = execFileSync("mlir-opt-22", ["--help"], { encoding: "utf8" });
  const upstream = help.slice(help.indexOf(" Passes:")).match(/(?<=^ {6}--)[\w-]+/gm);
  const listed = [...supported, ...missing];
  expect(listed.filter((name) => !upstream.includes(name))).toEqual([]);
  expect(upstream.filter((name) => !listed.includes(name) && !OUT_OF_SCOPE.test(name))).toEqual([]);
});
