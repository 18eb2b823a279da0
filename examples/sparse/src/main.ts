import { createReadStream } from "node:fs";
import { CSR, readMatrixMarket, type SparseTensor } from "@terrace-ir/preset";
import { conjugateGradients } from "./conjugate-gradients.ts";
import { pageRank } from "./page-rank.ts";

async function solve(a: SparseTensor<"f64">): Promise<void> {
  const { x, residual, iterations } = await conjugateGradients(a, new Float64Array(a.shape[0]).fill(1));
  console.log(`A x = 1 after ${iterations} iterations, with a residual of ${residual.toExponential(1)}`);
  console.log(`x starts with ${Array.from(x.subarray(0, 4), (each) => each.toPrecision(5)).join(", ")}`);
}

async function rank(a: SparseTensor<"f64">): Promise<void> {
  const ranks = await pageRank(a);
  const best = [...ranks.keys()].sort((i, j) => ranks[j] - ranks[i]).slice(0, 10);
  for (const page of best) console.log(`page ${page + 1}: ${ranks[page].toPrecision(4)}`);
}

try {
  const [name, fileName] = process.argv.slice(2);
  const command = name === "solve" ? solve : name === "rank" ? rank : undefined;
  if (!command || !fileName) throw new Error("usage: main.js solve|rank FILE.mtx");
  await command(await readMatrixMarket(createReadStream(fileName), { format: CSR, fileName }));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
