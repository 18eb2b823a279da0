// Usage: node tooling/benchmarks/bin/sparse.js [kernels [THREADS] | files [ENTRIES]]
import { timeMatrixFiles, timeSparseKernels } from "../src/sparse.js";

const [part = "kernels", number] = process.argv.slice(2);
if (part === "files") console.log(await timeMatrixFiles(Number(number ?? 10_000_000)));
else console.log(await timeSparseKernels({ threads: Number(number ?? 1) }));
