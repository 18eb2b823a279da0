import { einsum as einsumFor } from "@terrace-ir/dialect-linalg";
import { wasm } from "@terrace-ir/exec-wasm";
import { Random } from "@terrace-ir/generators";
import { einsum } from "@terrace-ir/preset";
import { describe, expect, test } from "vitest";
import { at, elements, points, position, randomArray, tabulate } from "./arrays.ts";

/** Adds up one product for each assignment of all indices. Digits stand for the dimensions under `...`. */
function naive(terms, output, operands, sizes) {
  const indices = [...new Set(terms.join(""))];
  const shape = [...output].map((index) => sizes[index]);
  const result = tabulate(shape, () => 0, operands[0].data.constructor);
  for (const point of points(indices.map((index) => sizes[index]))) {
    const subscripts = (term) => [...term].map((index) => point[indices.indexOf(index)]);
    const factors = operands.map((x, i) => at(x, ...subscripts(terms[i]).map((s, d) => (x.shape[d] === 1 ? 0 : s))));
    result.data[position(shape, subscripts(output))] += factors.reduce((a, b) => a * b);
  }
  return result;
}

function randomCase(seed) {
  const random = new Random(seed);
  const letters = [..."ijkB"];
  const hasBatch = random.chance(0.35);
  const written = Array.from({ length: random.integer(1, 4) }, () => {
    const term = Array.from({ length: random.integer(0, 3) }, () => random.pick(letters));
    return (hasBatch && random.chance(0.7) ? term.toSpliced(random.integer(0, term.length), 0, ".") : term).join("");
  });
  const all = [...written.join("")];
  const isImplicit = random.chance(0.3);
  const kept = [...new Set(all)].filter(
    (index) => index === "." || (isImplicit ? all.indexOf(index) === all.lastIndexOf(index) : random.chance(0.5)),
  );
  const output = (isImplicit ? kept.sort() : random.chance(0.5) ? kept.reverse() : kept).join("");
  const expression = `${written}${isImplicit ? "" : `->${output}`}`.replaceAll(".", "...");
  const call = (Data) => {
    const sizes = Object.fromEntries([...letters, 0, 1].map((index) => [index, random.pick([0, 1, 2, 2, 3, 3, 5, 9])]));
    // The first operand with a batch has all of it. Others may lack a dimension, or have it as 1.
    const first = written.findIndex((term) => term.includes("."));
    const terms = written.map((term, i) => term.replace(".", i === first ? "01" : random.pick(["01", "1", ""])));
    const sizeIn = (i) => (index) => (i !== first && /\d/.test(index) && random.chance(0.3) ? 1 : sizes[index]);
    const operands = terms.map((term, i) => randomArray(random, [...term].map(sizeIn(i)), Data));
    return { operands, expected: naive(terms, output.replace(".", "01"), operands, sizes) };
  };
  return { expression, call, optimize: seed % 4 === 0 ? 3 : 1, element: random.pick(["f64", "i32"]) };
}

const [first, last] = (process.env.SEEDS ?? "1-30").split("-").map(Number);

test.each(Array.from({ length: last - first + 1 }, (_, i) => randomCase(first + i)))(
  "$expression on $element equals a naive evaluation",
  async ({ expression, call, element, optimize }) => {
    const compiled = await einsum(expression, { element, optimize, threads: 1 });
    for (let i = 0; i < 6; i++) {
      const { operands, expected } = call(element === "f64" ? Float64Array : Int32Array);
      const result = compiled(...operands);
      expect(result.shape).toEqual(expected.shape);
      expect(elements(result)).toEqual(elements(expected));
    }
  },
  30_000,
);

test("takes bare vectors and arrays in the program's memory, and changes neither", async () => {
  const matvec = await einsum("ij,j", { element: "f32" });
  const a = matvec.program.alloc("f32", [2, 2]);
  a.data.set([1, 2, 3, 4]);
  expect(matvec(a, new Float32Array([10, 1]))).toEqual({ data: new Float32Array([12, 34]), shape: [2] });
  expect([...a.data]).toEqual([1, 2, 3, 4]);
});

test("needs no preset", async () => {
  const trace = await einsumFor("ii", { element: "i64", dialects: [], target: wasm() });
  expect(trace({ data: new BigInt64Array([1n, 2n, 3n, 4n]), shape: [2, 2] }).data[0]).toBe(5n);
});

// Either wrong order would need a matrix of 40 GB.
test("contracts a chain in the order that the sizes of each call make cheap", async () => {
  const chain = await einsum("ij,jk,kl->il", { element: "f32", optimize: 1 });
  const ones = (...shape) => ({ data: new Float32Array(shape[0] * shape[1]).fill(1), shape });
  const n = 100_000;
  expect(chain(ones(n, 1), ones(1, n), ones(n, 1)).data[7]).toBe(n);
  expect(chain(ones(1, n), ones(n, 1), ones(1, n)).data[7]).toBe(n);
});

describe("errors", () => {
  test.each([
    ["ij,jk->ix", "the output has the index 'x', but none of the operands 'ij', 'jk' does"],
    ["ij->ii", "the output has the index 'i' twice"],
    ["ij,j1", "operand 1 has '1', but an index is a letter"],
    ["i..j", "operand 0 has dots that are not its one '...'"],
    ["i->i->i", "there is more than one '->'"],
  ])("%s is refused", async (expression, message) => {
    await expect(einsum(expression, { element: "f32" })).rejects.toThrow(`einsum '${expression}': ${message}`);
  });

  test("an unknown element is refused", async () => {
    await expect(einsum("i", { element: "float" })).rejects.toThrow("'element' must be one of f32, f64");
  });

  test("arguments that do not fit are refused by name", async () => {
    const matmul = await einsum("...ik,...kj->...ij", { element: "f32", optimize: 0 });
    const zeros = (...shape) => tabulate(shape, () => 0);
    expect(() => matmul(zeros(2, 3), zeros(4, 5))).toThrow(
      "index 'k' has size 3 in operand 0 ('...ik'), but 4 in operand 1 ('...kj')",
    );
    expect(() => matmul(zeros(2, 2, 3), zeros(5, 3, 1))).toThrow("dimension -1 of '...' has size 2 in operand 0");
    expect(() => matmul(zeros(3), zeros(3, 1))).toThrow("operand 0 ('...ik') must have at least 2 dimensions");
    expect(() => matmul(zeros(2, 3))).toThrow("takes 2 operands, got 1");
    expect(() => matmul([1, 2], zeros(2, 2))).toThrow("operand 0 ('...ik') must be a typed array");
    expect(() => matmul({ data: new Float32Array(5), shape: [2, 3] }, zeros(3, 1))).toThrow("but 5 elements");
    expect(() => matmul({ data: new Float64Array(6), shape: [2, 3] }, zeros(3, 1))).toThrow("Float32Array");
  });
});
