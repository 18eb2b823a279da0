import { compareKernel } from "@terrace-ir/generators";
import { expect, test } from "vitest";

test.each(Array.from({ length: 24 }, (_, seed) => seed))("scheduling keeps the results of kernel %i", async (seed) => {
  expect(await compareKernel(seed)).toBeUndefined();
});
