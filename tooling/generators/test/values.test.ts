import { compareValues } from "@terrace-ir/generators";
import { lacksTool } from "@terrace-ir/harness";
import { expect, test } from "vitest";

// bin/compare-values.js runs more seeds.
test.each([1, 2, 3, 4])("random program %i prints the same whether folded, simplified or computed", async (seed) => {
  expect(await compareValues(seed)).toEqual([]);
});

test.skipIf(lacksTool("mlir-runner-22")).each([5, 6])("random program %i prints what upstream prints", async (seed) => {
  expect(await compareValues(seed, { upstream: true })).toEqual([]);
});
