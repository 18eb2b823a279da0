import { CSR, DCSR, einsum, SparseTensor, wasm } from "@terrace-ir/preset";
import { describe, expect, onTestFinished, test } from "vitest";
import { build, DEVICES, sample } from "./devices.ts";
import { MATMUL, SHIFT, STENCIL, SUM } from "./sources.ts";

function product(a, b, [m, n, k]) {
  return Float32Array.from({ length: m * n }, (_, at) => {
    let sum = 0;
    for (let l = 0; l < k; l++) sum += a[Math.floor(at / n) * k + l] * b[l * n + (at % n)];
    return sum;
  });
}

for (const { name, target, isMissing } of DEVICES) {
  async function compiled(expression, options) {
    const run = await einsum(expression, { element: "f32", threads: 1, ...options, target: target({ host: wasm() }) });
    onTestFinished(() => run.program.dispose());
    return run;
  }

  describe.skipIf(isMissing)(`loops on ${name}`, () => {
    test("a matrix product is one dispatch", async () => {
      const program = await build(target, MATMUL);
      const [m, n, k] = [131, 37, 19];
      const [a, b, c] = [sample(m * k), sample(k * n), new Float32Array(m * n)];
      await program.exports.matmul({ data: a, shape: [m, k] }, { data: b, shape: [k, n] }, { data: c, shape: [m, n] });
      expect(c).toEqual(product(a, b, [m, n, k]));
      expect(program.statistics).toMatchObject({ dispatches: 1, downloadedBytes: 4 * m * n + 4 });
    });

    test("a stencil's buffers stay on the device between its steps", async () => {
      const program = await build(target, STENCIL);
      const [a, b, wantedA, wantedB] = [sample(2000), sample(2000), sample(2000), sample(2000)];
      for (let step = 0; step < 6; step++) {
        const [from, to] = step % 2 ? [wantedB, wantedA] : [wantedA, wantedB];
        for (let i = 1; i < 39; i++)
          for (let at = 50 * i + 1; at < 50 * i + 49; at++) to[at] = from[at - 50] - from[at + 1];
      }
      await program.exports.steps(a, b, 3);
      expect([a, b]).toEqual([wantedA, wantedB]);
      expect(program.statistics).toMatchObject({ dispatches: 6, uploadedBytes: 16000, downloadedBytes: 16000 });
    });

    test("a sum is two dispatches", async () => {
      const program = await build(target, SUM, { fastMath: true });
      // The last is long enough for each invocation to take a batch of elements, and then some more.
      for (const [i, length] of [0, 1, 70_001, 1_400_000].entries()) {
        const a = sample(length);
        expect(await program.exports.sum(a)).toBe(a.reduce((x, y) => x + y, 0));
        expect(program.statistics.dispatches).toBe(2 * i + 2);
      }
    });

    test("a program with nothing to launch says so", async () => {
      const messages = [];
      const program = await build(target, SUM, { onDiagnostic: ({ message }) => messages.push(message) });
      expect(await program.exports.sum(Float32Array.of(1, 2))).toBe(3);
      expect(messages).toEqual([expect.stringContaining(`nothing runs on ${name}`)]);
    });

    test.each([
      ["CSR", CSR],
      ["DCSR", DCSR],
    ])("SpMV in %s clears its result, and gives each row an invocation", async (_, format) => {
      const spmv = await compiled("ij,j->i", { formats: [format, "dense"], threads: 2 });
      const [m, k] = [300, 41];
      const dense = sample(m * k).map((value, at) => (value > 2 && Math.floor(at / k) % 7 ? value : 0));
      const places = [...dense.keys()].filter((at) => dense[at]);
      const coordinates = [places.map((at) => Math.floor(at / k)), places.map((at) => at % k)];
      const values = places.map((at) => dense[at]);
      const a = SparseTensor.fromTriplets({ shape: [m, k], coordinates, values }, { format, element: "f32" });
      expect((await spmv(a, sample(k))).data).toEqual(product(dense, sample(k), [m, 1, k]));
      expect(spmv.program.statistics.dispatches).toBe(2);
    });

    test("einsum takes an array that is on the device", async () => {
      const matvec = await compiled("ij,j->i");
      const a = matvec.program.allocOnDevice("f32", [20, 30]);
      await a.write(sample(600));
      for (const x of [sample(30), sample(30).reverse()])
        expect(await matvec(a, x)).toEqual({ data: product(sample(600), x, [20, 1, 30]), shape: [20] });
      expect(matvec.program.statistics).toMatchObject({ dispatches: 4, uploadedBytes: 4 * (600 + 2 * 30) });
    });

    test("device arrays cross only when they are read and written", async () => {
      const program = await build(target, SHIFT, { timed: true });
      const [a, b, c] = [0, 1, 2].map(() => program.allocOnDevice("f32", [1000]));
      const { shift, copy, bump_first } = program.exports;
      a.write(sample(1000));
      await Promise.all([shift(a, b, 1), shift(b, a, 2), copy(a, c), shift(c, b, 4)]);
      expect(program.statistics).toMatchObject({ dispatches: 3, uploadedBytes: 8000, downloadedBytes: 0 });
      expect(program.statistics.deviceSeconds).toBeGreaterThan(0);
      const wanted = sample(1000).map((x) => x + 7);
      expect(await b.read()).toEqual(wanted);
      expect(program.statistics.downloadedBytes).toBe(4000);

      await bump_first(b);
      await shift(b, a, 0);
      expect(await a.read()).toEqual(wanted.with(0, 2 * wanted[0]));

      await expect(a.write(new Float32Array(3))).rejects.toThrow("a Float32Array of 1000 elements");
      a.dispose();
      await expect(shift(a, b, 0)).rejects.toThrow("disposed");
      const other = await build(target, SHIFT);
      await expect(other.exports.shift(b, b, 0)).rejects.toThrow("belongs to the program that allocated it");
    });

    test("arrays that overlap give what the loop gives", async () => {
      const program = await build(target, SHIFT);
      const a = new Float32Array(5);
      await program.exports.shift(a.subarray(0, 4), a.subarray(1), 1);
      expect([...a]).toEqual([0, 1, 2, 3, 4]);
    });
  });
}
