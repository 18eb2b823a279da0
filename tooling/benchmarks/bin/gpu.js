// Usage: node tooling/benchmarks/bin/gpu.js [cuda] [webgpu]
// Set TERRACE_CUBLAS to the library if it is not found. A software device only has its results checked, at small sizes.
import { timeOnGpu } from "../src/gpu.js";

for (const name of process.argv.length > 2 ? process.argv.slice(2) : ["cuda", "webgpu"]) {
  try {
    console.log(`${await timeOnGpu(name)}\n`);
  } catch (error) {
    console.error(`${name}: ${error.message}\n`);
    process.exitCode = 1;
  }
}
