// Usage: node tooling/benchmarks/bin/einsum.js [REPEATS]
// In Node, both libraries run on one thread, so Terrace does too.
import { timeTensorKernels } from "../src/tensor-kernels.js";

console.log(await timeTensorKernels({ repeats: Number(process.argv[2] ?? 10) }));
