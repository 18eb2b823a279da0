import { jax, tensorFlow, terrace } from "./libraries.js";
import { bestTime, sampleArray, table } from "./timing.js";

const CASES = [
  {
    label: "matmul, 1024",
    kernel: "matmul",
    shapes: [
      [1024, 1024],
      [1024, 1024],
    ],
    products: 1024 ** 3,
  },
  {
    label: "batched matmul, 32 of 256",
    kernel: "batchedMatmul",
    shapes: [
      [32, 256, 256],
      [32, 256, 256],
    ],
    products: 32 * 256 ** 3,
  },
  {
    label: "3x3 convolution, 4x58x58x64 to 64",
    kernel: "convolution",
    shapes: [
      [4, 58, 58, 64],
      [3, 3, 64, 64],
    ],
    products: 4 * 56 * 56 * 64 * 9 * 64,
  },
];

/** GFLOP/s of each library on each kernel, in f32 on one thread, as a table. Results that differ are an error. */
export async function timeTensorKernels(timing) {
  const libraries = {
    Terrace: terrace({ threads: 1 }),
    "Terrace, fast math": terrace({ threads: 1, fastMath: true }),
    "TensorFlow.js": await tensorFlow(),
    "jax-js": await jax(),
  };
  const rows = [];
  for (const { label, kernel, shapes, products } of CASES) {
    const operands = shapes.map((shape) => sampleArray(...shape));
    const row = [label];
    let expected;
    for (const [name, library] of Object.entries(libraries)) {
      const { seconds, result } = await bestTime(await library[kernel](...operands), timing);
      expected ??= result;
      if (result.length !== expected.length || result.some((x, i) => x !== expected[i])) {
        throw new Error(`${name} gives another result for ${label}`);
      }
      row.push(((2 * products) / seconds / 1e9).toFixed(1));
    }
    rows.push(row);
  }
  return table(["GFLOP/s", ...Object.keys(libraries)], rows);
}
