import { readFileSync } from "node:fs";
import { CSR, compile, cuda, einsum, SparseTensor, wasm, webgpu } from "@terrace-ir/preset";
import { timeCublas } from "./cublas.js";
import { bestTime, sampleArray, table } from "./timing.js";

const SOURCE = readFileSync(new URL("gpu.mlir", import.meta.url), "utf8");
const SIZES = { floats: 2 ** 26, matrix: 4096, grid: 8192, rows: 2 ** 20, repeats: 20 };
const SMALL_SIZES = { floats: 2 ** 12, matrix: 40, grid: 40, rows: 2 ** 8, repeats: 1 };
const ENTRIES_PER_ROW = 16;

/** Dawn needs it for as long as the process lives. */
let dawn;

const DEVICES = {
  cuda: async () => ({ title: "CUDA", isSoftware: Boolean(process.env.TERRACE_LIBCUDA), target: cuda }),
  async webgpu() {
    dawn ??= (await import("webgpu")).create(["disable-dawn-features=timestamp_quantization"]);
    const adapter = await dawn.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("there is no adapter");
    const { info, features, limits } = adapter;
    const { maxBufferSize, maxStorageBufferBindingSize } = limits;
    const device = await adapter.requestDevice({
      requiredFeatures: ["subgroups", "timestamp-query"].filter((feature) => features.has(feature)),
      requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    });
    const isSoftware =
      info.isFallbackAdapter ||
      /swiftshader|llvmpipe|software|basic.render/i.test(`${info.architecture} ${info.device} ${info.description}`);
    return { title: `WebGPU on ${info.device}`, isSoftware, device, target: webgpu };
  },
};

function sumOf(length, term) {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += term(i);
  return sum;
}

function verify(what, got, wanted) {
  if (!(Math.abs(got - wanted) <= 1e-5 * Math.abs(wanted))) throw new Error(`${what} gave ${got}, not ${wanted}`);
}

/** The best time of a call by the device's clock, and by the caller's. */
async function measure({ statistics }, call, repeats) {
  let onDevice = Infinity;
  const timed = async () => {
    const before = statistics.deviceSeconds;
    await call();
    onDevice = Math.min(onDevice, statistics.deviceSeconds - before);
  };
  const { seconds: whole } = await bestTime(timed, { repeats });
  return { onDevice, whole };
}

async function timeDense(target, { floats, matrix: n, grid, repeats }) {
  const program = await compile(SOURCE, { target, fastMath: true, threads: 1 });
  const { copy, sum, matmul, stencil } = program.exports;
  const arrays = async (count, ...shape) => {
    const { data } = sampleArray(...shape);
    const all = Array.from({ length: count }, () => program.allocOnDevice("f32", shape));
    for (const each of all.slice(0, -1)) await each.write(data);
    return [data, ...all];
  };
  const time = (call) => measure(program, call, repeats);
  try {
    const [values, from, to] = await arrays(2, floats);
    await copy(from, to);
    verify(
      "the sum of the copy",
      await sum(to),
      sumOf(floats, (i) => values[i]),
    );
    const times = { copy: await time(() => copy(from, to)), sum: await time(() => sum(to)) };

    const [entries, a, b, c] = await arrays(3, n, n);
    await matmul(a, b, c);
    const product = await c.read();
    for (let i = 0; i < n; i++) {
      const j = (7 * i + 3) % n;
      verify(
        "matmul",
        product[i * n + j],
        sumOf(n, (k) => entries[i * n + k] * entries[k * n + j]),
      );
    }
    times.matmul = await time(() => matmul(a, b, c));

    const [cells, before, after] = await arrays(2, grid, grid);
    times.stencil = await time(() => stencil(before, after, grid - 1));
    const sums = await after.read();
    for (let at = grid + 1; at < grid * (grid - 1); at += grid + 1)
      verify(
        "the stencil",
        sums[at],
        sumOf(5, (k) => cells[at + [0, -grid, grid, -1, 1][k]]),
      );
    return times;
  } finally {
    program.dispose();
  }
}

/** Each row has one entry in each sixteenth of the columns, at a scattered place. */
async function timeSpmv(target, { rows, repeats }) {
  const spmv = await einsum("ij,j->i", { element: "f32", formats: [CSR, "dense"], target, fastMath: true, threads: 1 });
  const [length, band] = [rows * ENTRIES_PER_ROW, rows / ENTRIES_PER_ROW];
  const positions = Int32Array.from({ length: rows + 1 }, (_, row) => row * ENTRIES_PER_ROW);
  const coordinates = Int32Array.from(
    { length },
    (_, at) => (at % ENTRIES_PER_ROW) * band + ((Math.imul(at, 0x9e3779b1) >>> 8) % band),
  );
  const [{ data: values }, { data: x }] = [sampleArray(length), sampleArray(rows)];
  const a = SparseTensor.fromArrays(
    { shape: [rows, rows], levels: [{}, { positions, coordinates }], values },
    { format: CSR, element: "f32" },
  );
  try {
    for (const [row, got] of (await spmv(a, x)).data.entries())
      verify(
        "SpMV",
        got,
        sumOf(ENTRIES_PER_ROW, (k) => values[positions[row] + k] * x[coordinates[positions[row] + k]]),
      );
    return await measure(spmv.program, () => spmv(a, x), repeats);
  } finally {
    spmv.program.dispose();
  }
}

function report({ copy, sum, matmul, stencil, spmv }, cublas) {
  const { floats, matrix: n, grid, rows } = SIZES;
  const row = (name, { onDevice, whole }, amount, unit, beside = "") => [
    name,
    ...[onDevice, whole].map((seconds) => (1000 * seconds).toFixed(3)),
    `${(amount / onDevice / 1e9).toFixed(0)} ${unit}`,
    beside,
  ];
  const percent = (ratio) => `${(100 * ratio).toFixed(0)}%`;
  const ofCopy = (bytes, { onDevice }) => `${percent(bytes / onDevice / ((8 * floats) / copy.onDevice))} of the copy`;
  const flops = 2 * n ** 3;
  const ofCublas = cublas
    ? `${percent(cublas / matmul.onDevice)} of cuBLAS's ${(flops / cublas / 1e9).toFixed(0)}`
    : "cuBLAS was not found";
  return table(
    ["f32, with fast math", "on the device, ms", "whole call, ms", "rate", "beside"],
    [
      row(`copy of ${floats}, read and written`, copy, 8 * floats, "GB/s"),
      row(`sum of ${floats}`, sum, 4 * floats, "GB/s", ofCopy(4 * floats, sum)),
      row(`matmul, n = ${n}`, matmul, flops, "GFLOP/s", ofCublas),
      row(`5-point stencil, n = ${grid}`, stencil, 8 * grid ** 2, "GB/s", ofCopy(8 * grid ** 2, stencil)),
      row(`CSR SpMV, ${rows} rows of ${ENTRIES_PER_ROW}`, spmv, 2 * rows * ENTRIES_PER_ROW, "GFLOP/s"),
    ],
  );
}

/** Checks and times the kernels through "cuda" or "webgpu". */
export async function timeOnGpu(name) {
  if (!Object.hasOwn(DEVICES, name)) throw new Error("the targets are cuda and webgpu");
  const { title, isSoftware, device, target: makeTarget } = await DEVICES[name]();
  const [target, sizes] = [makeTarget({ host: wasm(), device, timed: true }), isSoftware ? SMALL_SIZES : SIZES];
  try {
    const times = { ...(await timeDense(target, sizes)), spmv: await timeSpmv(target, sizes) };
    if (isSoftware) return `${title}: the results are right. It is a software device, so it has no figures.`;
    return `${title}\n\n${report(times, await timeCublas(sampleArray(sizes.matrix, sizes.matrix)))}`;
  } finally {
    device?.destroy();
  }
}
