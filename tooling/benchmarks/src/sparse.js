import { createReadStream } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CSR, einsum, readMatrixMarket, SparseTensor } from "@terrace-ir/preset";
import { bestTime, table } from "./timing.js";

const WIDTH = 32;

/** A number below `limit` that looks random. */
function scatter(i, limit) {
  const mixed = Math.imul(i + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) % limit;
}

/** The values are small whole numbers, so every sum is exact. */
function matrix(order, columnsOf) {
  const coordinates = [[], []];
  for (let i = 0; i < order; i++) {
    for (const j of columnsOf(i)) {
      coordinates[0].push(i);
      coordinates[1].push(j);
    }
  }
  const values = coordinates[0].map((_, entry) => 1 + scatter(entry, 5));
  return SparseTensor.fromTriplets({ shape: [order, order], coordinates, values }, { format: CSR });
}

function matrices(order) {
  const rowLength = (i) => Math.min(2000, Math.floor(2 * (1e6 / (1 + scatter(i, 1e6))) ** (2 / 3)));
  return {
    band: matrix(order, (i) => Array.from({ length: 9 }, (_, k) => (i + k) % order)),
    scattered: matrix(order, (i) => Array.from({ length: rowLength(i) }, (_, k) => scatter(i * 2000 + k, order))),
  };
}

function spmv({ positions, coordinates }, values, x) {
  const y = new Float64Array(positions.length - 1);
  for (let i = 0; i < y.length; i++) {
    let sum = 0;
    for (let p = positions[i]; p < positions[i + 1]; p++) sum += values[p] * x[coordinates[p]];
    y[i] = sum;
  }
  return y;
}

function spmm({ positions, coordinates }, values, x) {
  const y = new Float64Array(x.length);
  for (let i = 0; i + 1 < positions.length; i++) {
    for (let p = positions[i]; p < positions[i + 1]; p++) {
      const from = coordinates[p] * WIDTH;
      for (let j = 0; j < WIDTH; j++) y[i * WIDTH + j] += values[p] * x[from + j];
    }
  }
  return y;
}

function sddmm({ positions, coordinates }, values, x) {
  const sampled = new Float64Array(values.length);
  for (let i = 0; i + 1 < positions.length; i++) {
    for (let p = positions[i]; p < positions[i + 1]; p++) {
      let sum = 0;
      for (let k = 0; k < WIDTH; k++) sum += values[p] * x[i * WIDTH + k] * x[coordinates[p] * WIDTH + k];
      sampled[p] = sum;
    }
  }
  return sampled;
}

const KERNELS = [
  { loops: spmv, expression: "ij,j->i", formats: [CSR, "dense"], columns: [] },
  { loops: spmm, expression: "ik,kj->ij", formats: [CSR, "dense"], columns: [WIDTH] },
  { loops: sddmm, expression: "ij,ik,jk->ij", formats: [CSR, "dense", "dense"], output: CSR, columns: [WIDTH] },
];

/**
 * Milliseconds for each kernel beside plain JavaScript loops, as a table. The operands stay in the program's memory, and
 * each call copies its result out. Results that differ are an error.
 */
export async function timeSparseKernels({ order = 160_000, threads = 1, ...timing }) {
  const rows = [];
  for (const [pattern, a] of Object.entries(matrices(order))) {
    for (const { loops, expression, formats, output, columns } of KERNELS) {
      const kernel = await einsum(expression, { element: "f64", formats, output, threads });
      const resident = SparseTensor.fromArrays(a, a).moveTo(kernel.program);
      const x = kernel.program.alloc("f64", [order, ...columns]);
      const data = Float64Array.from(x.data, (_, i) => scatter(i, 7) - 3);
      x.data.set(data);
      const ours = await bestTime(() => kernel(resident, ...formats.slice(1).map(() => x)), timing);
      const theirs = await bestTime(() => loops(a.levels[1], a.values, data), timing);
      kernel.program.dispose();
      const got = output ? ours.result.values : ours.result.data;
      if (got.length !== theirs.result.length || got.some((value, i) => value !== theirs.result[i]))
        throw new Error(`${loops.name} gives another result on the ${pattern} matrix`);
      rows.push([`${loops.name}, ${pattern}`, ...[ours, theirs].map(({ seconds }) => (seconds * 1000).toFixed(2))]);
    }
  }
  return table(["ms", "Terrace", "JavaScript loops"], rows);
}

function* unsortedFile(entries) {
  const order = Math.ceil(entries / 10);
  yield `%%MatrixMarket matrix coordinate real general\n${order} ${order} ${entries}\n`;
  for (let first = 0; first < entries; first += 4096) {
    let text = "";
    for (let i = first; i < Math.min(entries, first + 4096); i++)
      text += `${1 + scatter(2 * i, order)} ${1 + scatter(2 * i + 1, order)} ${(scatter(i, 1e9) / 1e6).toExponential(15)}\n`;
    yield text;
  }
}

/** The time to read a Matrix Market file in no order into CSR, and one a tenth as long, with the process's peak memory. */
export async function timeMatrixFiles(entries) {
  const folder = await mkdtemp(join(tmpdir(), "terrace-"));
  const [path, rows] = [join(folder, "a.mtx"), []];
  try {
    for (const count of [Math.ceil(entries / 10), entries]) {
      await writeFile(path, unsortedFile(count));
      const start = performance.now();
      await readMatrixMarket(createReadStream(path), { format: CSR });
      const seconds = (performance.now() - start) / 1000;
      rows.push([count, seconds.toFixed(2), Math.round(process.resourceUsage().maxRSS / 1000)]);
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  return table(["entries", "seconds", "peak MB"], rows);
}
