import { Readable } from "node:stream";
import {
  COO,
  CSC,
  CSR,
  csf,
  DCSR,
  readFrostt,
  readMatrixMarket,
  SparseTensor,
  sparseFormat,
  writeFrostt,
  writeMatrixMarket,
} from "@terrace-ir/dialect-sparse";
import { runMlir } from "@terrace-ir/harness";
import { describe, expect, test } from "vitest";

const bytes = (text) => new TextEncoder().encode(text);
const textOf = (pieces) => new Blob([...pieces]).text();
const market = (kind, body) => `%%MatrixMarket matrix ${kind}\n${body}`;
const dense = async (text, options = {}) => [
  ...(await readMatrixMarket(bytes(text), { format: CSR, ...options })).toDense().data,
];

describe("Matrix Market", () => {
  test.each([
    ["coordinate real general", "2 2 3\n2 1 -1.5e1\n1 2 .25\n2 1 1D0", [0, 0.25, -14, 0]],
    ["coordinate integer symmetric", "2 2 2\n1 1 3\n2 1 +4", [3, 4, 4, 0]],
    ["coordinate pattern symmetric", "2 2 1\n2 1", [0, 1, 1, 0]],
    ["coordinate real skew-symmetric", "2 2 1\n2 1 5", [0, -5, 5, 0]],
    [
      "coordinate real general",
      "1 3 3\n1 1 inf\n1 2 NaN\n1 3 0.1234567890123456789",
      [Infinity, Number.NaN, 0.12345678901234568],
    ],
    ["array real general", "2 3\n1\n2\n3\n0\n5\n6", [1, 3, 5, 2, 0, 6]],
    ["array real symmetric", "2 2\n1\n2\n3", [1, 2, 2, 3]],
    ["array integer skew-symmetric", "3 3\n1\n2\n3", [0, -1, -2, 1, 0, -3, 2, 3, 0]],
    ["coordinate real general", "0 0 0", []],
  ])("%s: %j", async (kind, body, expected) => {
    expect(await dense(market(kind, body))).toEqual(expected);
  });

  test.each([
    ["hermitian", [1, 0, 2, -3, 2, 3, 0, 0]],
    ["symmetric", [1, 0, 2, 3, 2, 3, 0, 0]],
  ])("mirrors a complex %s matrix", async (symmetry, expected) => {
    const text = market(`coordinate complex ${symmetry}`, "2 2 2\n1 1 1 0\n2 1 2 3");
    expect(await dense(text, { element: "complex<f64>" })).toEqual(expected);
  });

  test("keeps integers that a double would round", async () => {
    const text = market("coordinate integer skew-symmetric", "2 2 1\n2 1 9007199254740993");
    expect(await dense(text, { element: "i64" })).toEqual([0n, -9007199254740993n, 9007199254740993n, 0n]);
  });

  const clean = market("coordinate real general", "% note\n2 2 2\n1 2 1.5\n2 1 7\n");
  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["a byte order mark", `\uFEFF${clean}`],
    ["capitals", clean.toUpperCase()],
    ["blank lines and tabs", `\n${clean.replaceAll("\n", " \n\n\t").replaceAll(" ", "\t ")}`],
  ])("reads a file with %s, in pieces of any size", async (_, text) => {
    const pieces = [...bytes(text)].map((byte) => Uint8Array.of(byte));
    for (const source of [bytes(text).buffer, Readable.from(pieces), new Blob(pieces).stream()])
      expect([...(await readMatrixMarket(source, { format: COO })).values]).toEqual([1.5, 7]);
  });

  test.each([
    ["", "a.mtx:1: the file is empty"],
    ["1 1 1\n", "a.mtx:1: expected a first line such as '%%MatrixMarket"],
    [market("coordinate real", ""), "a.mtx:1: expected the symmetry"],
    [market("coordinate complex general", "1 1 0"), "a.mtx:1: the file holds complex numbers"],
    [market("coordinate real symmetric", "2 3 0"), "a.mtx:2: a symmetric matrix must be square"],
    [market("coordinate real general", "2 2 1\r\n3 1 1"), "a.mtx:3: expected a row from 1 to 2, got '3'"],
    [market("coordinate real general", "2 2 1\n1 1 1,5"), "a.mtx:3: expected a value, got '1,5'"],
    [market("coordinate real general", "2 2 1\n1 1 1 1"), "a.mtx:3: expected the line to end after the entry"],
    [market("coordinate real general", "2 2 1\n1 1 1\n2 2 1"), "a.mtx:4: there are more entries than the 1"],
    [
      market("coordinate real general", "9000000000 9 900000000000\n1 1 1"),
      "a.mtx:3: the file ends after 1 of the 900000000000",
    ],
    [market("coordinate real general", "1 9000000000 1\n1 4294967297 1"), "a.mtx:3: the index 4294967297 is too large"],
    [market("coordinate real general", "% note\n3000000000 9 1\n1 1 1"), "a.mtx:3: the size 3000000000 by 9 takes"],
    [market("coordinate real skew-symmetric", "2 2 1\n1 1 1"), "a.mtx:3: the diagonal of a skew-symmetric matrix"],
  ])("refuses %j", async (text, message) => {
    await expect(dense(text, { fileName: "a.mtx" })).rejects.toThrow(message);
  });

  test.each([
    ["1.5", "<input>:3: the tensor holds integers, but the file has '1.5'"],
    ["300", "<input>:3: 300 does not fit in 8 bits"],
  ])("refuses %s for i8", async (value, message) => {
    await expect(dense(market("coordinate real general", `1 1 1\n1 1 ${value}`), { element: "i8" })).rejects.toThrow(
      message,
    );
  });

  test("holds a huge matrix with few entries", async () => {
    const text = market("coordinate real general", "9000000000 9000000000 2\n9000000000 1 2\n5 8000000000 3");
    const format = sparseFormat("(i, j) -> (i : compressed, j : compressed)", { crdWidth: 64 });
    const { coordinates } = (await readMatrixMarket(bytes(text), { format })).toTriplets();
    expect(coordinates.map((list) => [...list])).toEqual([
      [4, 8999999999],
      [7999999999, 0],
    ]);
  });

  test("gives dense levels no memory that the entries do not justify, unless the caller asks for the shape", async () => {
    const text = bytes(market("coordinate real general", "% note\n20000000 4 1\n7 2 3"));
    await expect(readMatrixMarket(text, { format: CSR })).rejects.toThrow(
      "<input>:3: the size 20000000 by 4 takes 20000000 positions of dense levels, and the number of entries is only 1",
    );
    expect((await readMatrixMarket(text, { format: CSC })).shape).toEqual([20_000_000, 4]);
    const asked = await readMatrixMarket(text, { format: CSR, shape: [20_000_000, 4] });
    expect(asked.levels[1].positions?.at(-1)).toBe(1);
  });

  test("writes what it reads back", async () => {
    const a = SparseTensor.fromTriplets(
      {
        shape: [2, 3],
        coordinates: [
          [1, 0],
          [0, 2],
        ],
        values: [0.1 + 0.2, -1e-300],
      },
      { format: CSC },
    );
    const text = await textOf(writeMatrixMarket(a));
    expect(text).toBe(market("coordinate real general", "2 3 2\n2 1 0.30000000000000004\n1 3 -1e-300\n"));
    expect(await dense(text)).toEqual([...a.toDense().data]);
  });
});

describe("FROSTT", () => {
  test.each([
    ["1 2 1 5\n# note\n2 1 3 6\n1 2 1 1\n", [2, 2, 3], [6, 6]],
    ["# note\n3 1\n4 5 6\n1 2 1 5\n", [4, 5, 6], [5]],
    ["2 1\n4 5\n3 1 7\n", [4, 5], [7]],
    ["2 1\n4 5\n", [4], [1, 5]],
    ["1 2\n9\n3 1\n4 2\n", [9], [1, 2]],
    ["3 8", [3], [8]],
  ])("reads %j", async (text, shape, values) => {
    const tensor = await readFrostt(bytes(text), { format: csf(shape.length) });
    expect([tensor.shape, [...tensor.values]]).toEqual([shape, values]);
  });

  test.each([
    ["1 1 1 1\n", "<input>:1: the file holds a tensor of rank 3, but one of rank 2 is expected"],
    ["# note\n", "<input>:1: the file has no entries and no header, so its sizes are unknown"],
    ["1 1 \u001b[0m\n", "<input>:1: expected a value, got '\\u{1b}[0m'"],
    ["1 1 1\n0 1 1\n", "<input>:2: expected a coordinate of at least 1, got '0'"],
    ["2 1\n2 2\n1 3 1\n", "<input>:3: expected a coordinate from 1 to 2, got '3'"],
    ["2 5\n2 2\n1 1 1\n", "<input>:3: the file ends after 1 of the 5 entries"],
  ])("refuses %j", async (text, message) => {
    await expect(readFrostt(bytes(text), { format: DCSR })).rejects.toThrow(message);
  });

  test("reads no entries into a shape that is given", async () => {
    const { shape, values } = await readFrostt(bytes(""), { format: DCSR, shape: [2, 3] });
    expect([shape, values.length]).toEqual([[2, 3], 0]);
  });

  test("rounds every spelling of a number as JavaScript does", async () => {
    const digits = ["0", "7", "1.", ".5", "0.1", "123456.789012345", "9007199254740993", "0.30000000000000004"];
    const exponents = ["", "e0", "E+5", "d-7", "e22", "e23", "e-22", "D-300", "e-330", "e400"];
    const texts = ["", "-", "+"].flatMap((sign) => digits.flatMap((each) => exponents.map((e) => sign + each + e)));
    const file = texts.map((text, i) => `1 ${i + 1} ${text}\n`).join("");
    const { values } = await readFrostt(bytes(file), { format: DCSR });
    expect([...values]).toEqual(texts.map((text) => Number(text.replace(/d/i, "e"))));
  });

  test.each(["1e", "1e+", "e5", ".", "-", "1.2.3", "1e2.5", "1,5", "0x10"])("refuses the number %s", async (text) => {
    await expect(readFrostt(bytes(`1 1 ${text}`), { format: DCSR })).rejects.toThrow(`expected a value, got '${text}'`);
  });

  test("writes both forms", async () => {
    const a = SparseTensor.fromTriplets(
      { shape: [3, 4], coordinates: [[1], [2]], values: [7] },
      { format: DCSR, element: "i64" },
    );
    expect(await textOf(writeFrostt(a))).toBe("2 3 7\n");
    expect(await textOf(writeFrostt(a, { extended: true }))).toBe("# extended FROSTT format\n2 1\n3 4\n2 3 7\n");
  });
});

describe("sparse_tensor.new and out", () => {
  async function copy(element, input, output, widths = "") {
    const type = `tensor<?x?x${element}, #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed)${widths} }>>`;
    const source = `func.func private @getTensorFilename(index) -> !llvm.ptr
      func.func @main() {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %from = call @getTensorFilename(%c0) : (index) -> !llvm.ptr
        %to = call @getTensorFilename(%c1) : (index) -> !llvm.ptr
        %a = sparse_tensor.new %from : !llvm.ptr to ${type}
        sparse_tensor.out %a, %to : ${type}, !llvm.ptr
        return
      }`;
    const written = [];
    const files = { read: () => [bytes(input)], write: (_, pieces) => written.push(...pieces) };
    await runMlir(source, { optimize: 0, env: { TENSOR0: "input", TENSOR1: output }, files });
    return textOf(written);
  }

  test("sorts, adds up repeats, and writes by the file's name", async () => {
    const input = market("coordinate complex hermitian", "2 2 3\n2 1 1 2\n1 1 5 0\n2 1 0.5 0");
    expect(await copy("complex<f32>", input, "b.MTX")).toBe(
      market("coordinate complex general", "2 2 3\n1 1 5 0\n2 1 1.5 2\n1 2 1.5 -2\n"),
    );
    expect(await copy("i64", "1 2 -9007199254740993\n3 1 4\n", "b.tns")).toBe(
      "# extended FROSTT format\n2 2\n3 2\n3 1 4\n1 2 -9007199254740993\n",
    );
  });

  test("refuses a dense level that the entries do not justify", async () => {
    await expect(copy("f32", "# note\n2 1\n3 200000000\n1 1 1\n", "b")).rejects.toThrow(
      "input:3: the size 3 by 200000000 takes 200000000 positions",
    );
  });

  test("refuses what the widths cannot hold", async () => {
    await expect(copy("f32", "1 1 1\n257 1 1\n", "b", ", crdWidth = 8")).rejects.toThrow(
      "input:2: the index 257 is too large",
    );
    const many = Array.from({ length: 256 }, (_, i) => `${i + 1} 1 1`).join("\n");
    await expect(copy("f32", many, "b", ", posWidth = 8")).rejects.toThrow("too many entries for posWidth = 8");
  });
});
