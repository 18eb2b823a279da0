import { bsr, COO, CSC, CSR, DCSR, encodingFor, SparseTensor, sparseFormat } from "@terrace-ir/dialect-sparse";
import { Random } from "@terrace-ir/generators";
import { compile, einsum } from "@terrace-ir/preset";
import { describe, expect, test } from "vitest";

const triplets = {
  shape: [3, 4],
  coordinates: [
    [2, 0, 2, 0],
    [3, 1, 0, 1],
  ],
  values: [4, 1, 3, 1],
};
const plain = ({ levels, values }) => [...levels.flatMap(Object.values), values].map((array) => [...array]);

describe("SparseTensor", () => {
  test.each([
    [
      "CSR",
      CSR,
      [
        [0, 1, 1, 3],
        [1, 0, 3],
        [2, 3, 4],
      ],
    ],
    [
      "CSC",
      CSC,
      [
        [0, 1, 2, 2, 3],
        [2, 0, 2],
        [3, 2, 4],
      ],
    ],
    [
      "DCSR",
      DCSR,
      [
        [0, 2],
        [0, 2],
        [0, 1, 3],
        [1, 0, 3],
        [2, 3, 4],
      ],
    ],
    [
      "COO",
      COO,
      [
        [0, 3],
        [0, 2, 2],
        [1, 0, 3],
        [2, 3, 4],
      ],
    ],
    [
      "BSR",
      bsr(2, 2),
      [
        [0, 1, 3],
        [0, 0, 1],
        [0, 2, 0, 0, 3, 0, 0, 0, 0, 4, 0, 0],
      ],
    ],
  ])("packs triplets as %s", (_, format, arrays) => {
    const a = SparseTensor.fromTriplets(triplets, { format });
    expect(plain(a)).toEqual(arrays);
    expect([...a.toDense().data]).toEqual([0, 2, 0, 0, 0, 0, 0, 0, 3, 0, 0, 4]);
  });

  test.each([
    [[0, 1], [0], [1], "level 1 needs 3 positions, got 2"],
    [[0, 1, 1], [0, 1], [1, 1], "level 1 needs positions from 0 to its 2 coordinates"],
    [[0, 3, 2], [0, 1], [1, 1], "level 1 cannot have the positions 0 and then 3"],
    [[0, 2, 2], [1, 1], [1, 1], "level 1 needs rising coordinates"],
    [[0, 1, 1], [2], [1], "level 1 has the size 2, but its coordinate #0 is 2"],
    [[0, 1, 1], [-1], [1], "coordinates must be whole numbers from 0 up"],
    [[0, 1, 1], [0], [], "the levels need 1 values, got 0"],
  ])("refuses the arrays %j, %j and %j", (positions, coordinates, values, message) => {
    const arrays = { shape: [2, 2], levels: [{}, { positions, coordinates }], values };
    expect(() => SparseTensor.fromArrays(arrays, { format: CSR })).toThrow(message);
  });

  test("refuses triplets outside the shape or the format", () => {
    expect(() => SparseTensor.fromTriplets({ ...triplets, shape: [3, 3] }, { format: CSR })).toThrow(
      "entry #0 has the coordinate 3 in dimension 1",
    );
    const format = sparseFormat("(i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[1, 4])");
    expect(() => SparseTensor.fromTriplets(triplets, { format })).toThrow("too many entries in a block");
  });
});

describe("calls", () => {
  test("a tensor stays in a program's memory, with values that can change", async () => {
    const spmv = await einsum("ij,j->i", { element: "f64", formats: [CSR, "dense"], threads: 1 });
    const a = SparseTensor.fromTriplets(triplets, { format: CSR }).moveTo(spmv.program);
    const x = Float64Array.of(1, 10, 100, 1000);
    expect(a.values.buffer).toBe(spmv.program.host.buffer);
    expect([...spmv(a, x).data]).toEqual([20, 0, 4003]);
    spmv.program.alloc("f64", [1 << 22]);
    a.values[0] = -1;
    expect([...spmv(a, x).data]).toEqual([-10, 0, 4003]);
    a.dispose();
    expect(() => spmv(a, x)).toThrow("the sparse tensor has been disposed of");
  });

  test("an argument must have the function's format, element type and sizes", async () => {
    const type = `tensor<3x?xf64, ${encodingFor(CSR)}>`;
    const { exports } = await compile(`func.func @same(%a: ${type}) -> ${type} { return %a : ${type} }`);
    const a = SparseTensor.fromTriplets(triplets, { format: CSR });
    expect(plain(exports.same(a))).toEqual(plain(a));
    expect(plain(exports.same({ shape: a.shape, levels: a.levels, values: [7, 8, 9] }))[2]).toEqual([7, 8, 9]);
    expect(() => exports.same(SparseTensor.fromTriplets(triplets, { format: CSC }))).toThrow(
      "must have the format (d0 : dense, d1 : compressed)",
    );
    expect(() => exports.same(SparseTensor.fromTriplets(triplets, { format: CSR, element: "f32" }))).toThrow(
      "must have elements of f64, got f32",
    );
    expect(() => exports.same(SparseTensor.fromTriplets({ ...triplets, shape: [4, 4] }, { format: CSR }))).toThrow(
      "must have size 3 in dimension 0",
    );
    expect(() => exports.same(new Float64Array(12))).toThrow("must be a SparseTensor");
  });

  test("einsum names a format that does not fit", async () => {
    await expect(einsum("ij,j->i", { element: "f64", formats: [CSR] })).rejects.toThrow(
      "one entry for each of the 2 operands",
    );
    await expect(einsum("ij,j->i", { element: "f64", formats: [CSR, CSR] })).rejects.toThrow(
      "operand #1 has 1 index, but its format has the rank 2",
    );
  });
});

describe("threads", () => {
  const random = new Random(7);
  const n = 20000;
  // The first rows are long, and every third is empty.
  const rows = Array.from({ length: n }, (_, i) => Array(i % 3 === 0 ? 0 : i < 30 ? 900 : 3).fill(i)).flat();
  const entries = {
    shape: [n, n],
    coordinates: [rows, rows.map(() => random.integer(0, n - 1))],
    values: rows.map(() => random.next()),
  };
  const x = { data: Float64Array.from({ length: n * 11 }, () => random.next()), shape: [n, 11] };

  test.each([
    ["ik,kj->ij", [CSR, "dense"], "dense"],
    ["ik,kj->ij", [CSR, CSR], CSR],
    ["ik,kj->ij", [COO, CSR], DCSR],
    ["ij,ik,jk->ij", [DCSR, "dense", "dense"], COO],
  ])("%s gives the same bits on two threads at -O3 as on one at -O0 (%#)", async (expression, formats, output) => {
    const args = formats.map((format) => (format === "dense" ? x : SparseTensor.fromTriplets(entries, { format })));
    const results = [];
    for (const [threads, optimize] of [
      [1, 0],
      [2, 3],
    ]) {
      const kernel = await einsum(expression, { element: "f64", formats, output, threads, optimize });
      expect(kernel.program.threads).toBe(threads);
      const result = kernel(...args);
      const arrays = output === "dense" ? [result.data] : [...result.levels.flatMap(Object.values), result.values];
      results.push(Buffer.concat(arrays.map(({ buffer }) => new Uint8Array(buffer))));
      kernel.program.dispose();
    }
    expect(results[0].length).toBeGreaterThan(n * 8);
    expect(results[0].equals(results[1])).toBe(true);
  });
});
