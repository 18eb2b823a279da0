import { compile } from "@terrace-ir/preset";
import { jax, tensorFlow } from "./libraries.js";
import { PLAIN_LOOPS } from "./plain-loops.js";
import { bestTime, sampleArray, table } from "./timing.js";

function operandsOf(source) {
  const shapes = [...source.matchAll(/%[A-Z]: memref<([\dx]+)xf32>/g)].map(([, shape]) => shape.split("x").map(Number));
  return shapes.map((shape) => sampleArray(...shape));
}

/** JavaScript rounds to f32 only where it stores, so results may differ in their last bits. */
function expectClose(got, expected, label) {
  if (got.length !== expected.length || !got.every((x, i) => Math.abs(x - expected[i]) < 1e-3))
    throw new Error(`${label} gives another result`);
}

async function timeCompiled(source, options, expected) {
  const program = await compile(source, options);
  const arrays = operandsOf(source).map(({ data, shape }) => {
    const array = program.alloc("f32", shape);
    array.data.set(data);
    return array;
  });
  const run = () => program.exports.kernel(...arrays);
  run();
  expectClose(arrays.at(-1).data, expected, "Terrace");
  const { seconds } = await bestTime(run);
  program.dispose();
  return seconds;
}

/** The milliseconds of each kernel, as a table. `read` gives a kernel's MLIR by its name. */
export async function timeLoopKernels({ read, threads }) {
  const libraries = { "TensorFlow.js": await tensorFlow(), "jax-js": await jax() };
  const rows = [];
  for (const [name, loops] of Object.entries(PLAIN_LOOPS)) {
    const source = await read(name);
    const operands = operandsOf(source);
    const fresh = () => {
      const arrays = operands.map(({ data }) => data.slice());
      loops(...arrays);
      return arrays.at(-1);
    };
    const { seconds, result: expected } = await bestTime(fresh, { budgetSeconds: 1 });
    const times = [
      await timeCompiled(source, { threads }, expected),
      await timeCompiled(source, { threads, fastMath: true }, expected),
      seconds,
    ];
    for (const [label, library] of name === "matmul" ? Object.entries(libraries) : []) {
      const [a, b, start] = operands;
      const product = await bestTime(await library.matmul(a, b));
      expectClose(
        product.result.map((x, i) => x + start.data[i]),
        expected,
        label,
      );
      times.push(product.seconds);
    }
    rows.push([name, ...times.map((each) => (each * 1000).toFixed(1))]);
  }
  const header = [`ms, threads: ${threads}`, "Terrace", "Terrace, fast math", "JavaScript", ...Object.keys(libraries)];
  return table(
    header,
    rows.map((row) => header.map((_, i) => row[i] ?? "")),
  );
}
