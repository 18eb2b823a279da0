#!/usr/bin/env node
// Compares the scheduler's output with its input on random dense kernels. `--print SEED` shows one kernel's program.
import { parseArgs } from "node:util";
import { compareKernel, kernelProgram } from "@terrace-ir/generators";

const { values } = parseArgs({
  options: {
    count: { type: "string", default: "1000" },
    first: { type: "string", default: "0" },
    print: { type: "string" },
  },
});

if (values.print !== undefined) process.stdout.write(kernelProgram(Number(values.print)));
else {
  const [first, count] = [Number(values.first), Number(values.count)];
  let failures = 0;
  for (let seed = first; seed < first + count; seed++) {
    const failure = await compareKernel(seed).catch(String);
    if (failure) console.log(`seed ${seed}: ${failure}`);
    failures += Number(!!failure);
  }
  console.log(`${count} kernels, ${failures} differences`);
  process.exitCode = failures > 0 ? 1 : 0;
}
