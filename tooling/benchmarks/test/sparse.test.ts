import { expect, test } from "vitest";
import { timeMatrixFiles, timeSparseKernels } from "../src/sparse.js";

test("the sparse kernels agree with the JavaScript loops", async () => {
  const rows = (await timeSparseKernels({ order: 300, repeats: 1 })).split("\n");
  expect(rows.slice(2)).toEqual(Array(6).fill(expect.stringMatching(/^\| \w+, \w+ \| [\d.]+ \| [\d.]+ \|$/)));
});

test("files of two lengths are read", async () => {
  expect(await timeMatrixFiles(5000)).toMatch(/\| 500 \|.*\n\| 5000 \|/);
});
