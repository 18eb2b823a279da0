#!/usr/bin/env node
// Compares random arith, math, scf and vector programs: folded with unfolded, -O0 with -O3 and, with `--upstream`, every
// second one with upstream. `--print SEED` shows one program.
import { parseArgs } from "node:util";
import { compareValues, valueProgram } from "@terrace-ir/generators";

const { values } = parseArgs({
  options: {
    seconds: { type: "string", default: "600" },
    first: { type: "string", default: "0" },
    upstream: { type: "boolean", default: false },
    print: { type: "string" },
    constants: { type: "string", default: "0.5" },
  },
});
const usesUpstream = (seed) => values.upstream && seed % 2 === 0;

if (values.print !== undefined) {
  const seed = Number(values.print);
  process.stdout.write(valueProgram(seed, { constants: Number(values.constants), portable: usesUpstream(seed) }));
} else {
  const first = Number(values.first);
  let [seed, failures] = [first, 0];
  for (; performance.now() < 1000 * Number(values.seconds); seed++) {
    const differences = await compareValues(seed, { upstream: usesUpstream(seed) }).catch((error) => [String(error)]);
    for (const difference of differences) console.log(`seed ${seed}: ${difference}`);
    failures += differences.length;
  }
  console.log(`${seed - first} programs, ${failures} differences`);
  process.exitCode = failures > 0 || seed === first ? 1 : 0;
}
