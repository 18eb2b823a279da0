// Solves A x = b by conjugate gradients, and shows how far x is from the vector that b was made from.
const N = 50_000;

// A has 4 on its diagonal, and -1 beside it.
const rows = Array.from({ length: N }, (_, i) => [i - 1, i, i + 1].filter((j) => j >= 0 && j < N));
const positions = new Int32Array(N + 1);
for (const [i, row] of rows.entries()) positions[i + 1] = positions[i] + row.length;
const a = {
  shape: [N, N],
  levels: [{}, { positions, coordinates: Int32Array.from(rows.flat()) }],
  values: Float64Array.from(rows.flatMap((row, i) => row.map((j) => (i === j ? 4 : -1)))),
};
const solution = Float64Array.from(rows, (_, i) => Math.sin(i));
const b = Float64Array.from(rows, (row, i) => row.reduce((sum, j) => sum + (i === j ? 4 : -1) * solution[j], 0));

const dot = (x: Float64Array, y: Float64Array): number => x.reduce((sum, value, i) => sum + value * y[i], 0);
const axpy = (scale: number, x: Float64Array, y: Float64Array) => y.map((value, i) => value + scale * x[i]);

function solve(times: (x: Float64Array) => Float64Array): Float64Array {
  let [x, r, p] = [new Float64Array(N), b, b];
  for (let step = 0; step < 100 && dot(r, r) > 1e-20; step++) {
    const [q, before] = [times(p), dot(r, r)];
    const alpha = before / dot(p, q);
    [x, r] = [axpy(alpha, p, x), axpy(-alpha, q, r)];
    p = axpy(dot(r, r) / before, p, r);
  }
  return x;
}

async function throughLibrary() {
  const { CSR, compile, SparseTensor } = await import("@terrace-ir/preset");
  const program = await compile((await import("./product.mlir?raw")).default, { threads: 2 });
  const resident = SparseTensor.fromArrays(a, { format: CSR });
  resident.moveTo(program);
  return { threads: program.threads, x: solve((x) => program.exports.product(resident, x).data) };
}

async function throughEmitted() {
  const program = await (await import("./product.js")).instantiate({ threads: 2 });
  return { threads: program.threads, x: solve((x) => program.exports.product(a, x).data) };
}

const report = await (location.search === "?library" ? throughLibrary() : throughEmitted()).then(
  ({ threads, x }) => ({
    threads,
    error: x.reduce((most, value, i) => Math.max(most, Math.abs(value - solution[i])), 0),
  }),
  (failure) => ({ failure: String(failure) }),
);
document.querySelector("output")?.append(JSON.stringify(report));
