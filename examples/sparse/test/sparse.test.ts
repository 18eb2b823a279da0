import { createReadStream } from "node:fs";
import { CSR, readMatrixMarket } from "@terrace-ir/preset";
import { expect, test } from "vitest";
import { conjugateGradients } from "../src/conjugate-gradients.ts";
import { pageRank } from "../src/page-rank.ts";

function read(name) {
  return readMatrixMarket(createReadStream(new URL(`../data/${name}`, import.meta.url)), { format: CSR });
}

test("conjugate gradients find the vector that the right side was made from", async () => {
  const a = await read("grid.mtx");
  const { data } = a.toDense();
  const wanted = Float64Array.from({ length: 36 }, (_, i) => (i % 7) - 2);
  const b = wanted.map((_, i) => wanted.reduce((sum, x, j) => sum + data[36 * i + j] * x, 0));
  const { x, residual, iterations } = await conjugateGradients(a, b);
  for (const [i, value] of wanted.entries()) expect(x[i]).toBeCloseTo(value, 8);
  expect(residual).toBeLessThan(1e-8);
  expect(iterations).toBeLessThanOrEqual(36);
});

test("the ranks add up to one, and a step of the random walk leaves them as they are", async () => {
  const ranks = await pageRank(await read("links.mtx"));
  const [a, b, c, d, e, f] = ranks;
  const followed = [c, a / 2, a / 2 + b + d / 2 + e / 3, e / 3, d / 2, e / 3];
  expect(a + b + c + d + e + f).toBeCloseTo(1, 10);
  for (const [i, each] of followed.entries()) expect(ranks[i]).toBeCloseTo(0.85 * (each + f / 6) + 0.15 / 6, 10);
});
