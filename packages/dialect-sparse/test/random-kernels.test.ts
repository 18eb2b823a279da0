import { SparseTensor, sparsification } from "@terrace-ir/dialect-sparse";
import { Random } from "@terrace-ir/generators";
import { Context, parseModule, printOp, runPipeline, SourceFile } from "@terrace-ir/ir-core";
import { compile, dialects, einsum } from "@terrace-ir/preset";
import { expect, test } from "vitest";
import { randomDense, randomFormat, randomKernel, tensorType, toSparse } from "./kernels.ts";

/** `SEEDS=100-999` tries others. */
function seeds(count) {
  const [first, last] = (process.env.SEEDS ?? `1-${count}`).split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

function topOfHeap({ host }) {
  const address = host.alloc(1 << 16);
  host.free(address);
  return address;
}

/** What `terrace opt --sparsification` prints, so that the loops must also read back. */
function sparsified(source, options) {
  const module = parseModule(new Context(dialects), new SourceFile("kernel.mlir", source));
  runPipeline(module, [sparsification.with(options)]);
  return printOp(module);
}

const STRATEGIES = [
  {},
  { sparseEmitStrategy: "sparse-iterator" },
  { parallelizationStrategy: "any-storage-any-loop" },
  { sparseEmitStrategy: "sparse-iterator" },
  { threads: 2, vectorBits: 128, prefetch: true },
];

test.each(seeds(60))("kernel %i gives what the dense loops give", async (seed) => {
  const { source, trial, loopCount } = randomKernel(new Random(seed));
  const strategy = STRATEGIES[seed % STRATEGIES.length];
  const text = sparsified(source, strategy);
  expect(text).not.toMatch(/linalg\.generic.*#sparse/);
  const program = await compile(text, { optimize: seed % 7 === 0 ? 3 : 0, threads: 1, check: seed % 7 !== 0 });
  const heap = topOfHeap(program);
  for (const density of [0, 0.15, 0.5, 1, 0.3]) {
    const { args, expected } = trial(density, [40, 12, 7, 5][loopCount - 1]);
    const result = program.exports.kernel(...args);
    const isSparse = result instanceof SparseTensor;
    if (isSparse) SparseTensor.fromArrays(result, result);
    expect(isSparse ? result.toDense() : result, source).toEqual(expected);
  }
  expect(topOfHeap(program), "every buffer is freed").toBe(heap);
  program.dispose();
});

/** The first operand is sparse, and `n` is a dense loop that is long enough for tiles. */
const PRODUCTS = ["ik,kn->in", "ij,in,jn->ij", "ki,kn->in", "ijk,jn,kn->in", "ij,jn->ij", "ij,jn->j", "ij,n->ijn"];

test.each(seeds(14))("product %i keeps its bits when its dense loops are tuned", async (seed) => {
  const random = new Random(seed);
  const expression = PRODUCTS[seed % PRODUCTS.length];
  const [first, ...others] = expression.split(/,|->/);
  const result = others.pop() ?? "";
  const sizes = { i: 9, j: 13, k: 11, n: random.integer(0, 60) };
  const element = random.pick(["f32", "f64"]);
  const operand = (term) => {
    const { data, shape } = randomDense(
      random,
      [...term].map((index) => sizes[index]),
      0.7,
    );
    return { data: (element === "f32" ? Float32Array : Float64Array).from(data, (x) => x / 7), shape };
  };
  const format = randomFormat(random, first.length);
  const output = random.chance(0.5) ? randomFormat(random, result.length) : "dense";
  const args = [toSparse(operand(first), format, element), ...others.map(operand)];
  const run = async (optimize) => {
    const formats = [format, ...others.map(() => "dense" as const)];
    const kernel = await einsum(expression, { element, formats, output, optimize, threads: 1 });
    const value = kernel(...args);
    kernel.program.dispose();
    return value instanceof SparseTensor ? value.toTriplets() : value;
  };
  expect(await run(2)).toEqual(await run(0));
});

test.each(seeds(25))("conversion %i gives a valid tensor with the same elements", async (seed) => {
  const random = new Random(seed);
  const rank = random.integer(1, 3);
  const [from, to] = [0, 1].map(() => (random.chance(0.85) ? randomFormat(random, rank) : undefined));
  const [source, dest] = [from, to].map((format) => tensorType(rank, format));
  const text = `func.func @convert(%a: ${source}) -> ${dest} {
    %b = sparse_tensor.convert %a : ${source} to ${dest}
    return %b : ${dest}
  }`;
  const program = await compile(text, { optimize: 0, threads: 1, check: true });
  const heap = topOfHeap(program);
  for (const density of [0, 0.1, 0.6]) {
    const dense = randomDense(
      random,
      Array.from({ length: rank }, () => random.integer(1, [200, 40, 12][rank - 1])),
      density,
    );
    const result = program.exports.convert(from ? toSparse(dense, from) : dense);
    if (to) SparseTensor.fromArrays(result, result);
    expect(to ? result.toDense() : result, text).toEqual(dense);
  }
  expect(topOfHeap(program), "every buffer is freed").toBe(heap);
  program.dispose();
});
