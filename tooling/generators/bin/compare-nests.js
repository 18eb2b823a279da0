#!/usr/bin/env node
// Compares each loop pass and each -O level with -O0 on random loop nests. `--print SEED` shows one nest's program.
import { parseArgs } from "node:util";
import { compareNests, nestProgram, randomNest } from "@terrace-ir/generators";

const BATCH = 50;
const { values } = parseArgs({
  options: {
    count: { type: "string", default: "5000" },
    first: { type: "string", default: "0" },
    only: { type: "string", default: "" },
    print: { type: "string" },
  },
});

if (values.print !== undefined) process.stdout.write(nestProgram([randomNest(Number(values.print))]));
else {
  const [first, count] = [Number(values.first), Number(values.count)];
  const totals = new Map();
  let failures = 0;
  for (let done = 0; done < count; done += BATCH) {
    const seeds = Array.from({ length: Math.min(BATCH, count - done) }, (_, i) => first + done + i);
    const { differences, compared } = await compareNests(seeds, values.only);
    for (const { seed, flags, message } of differences) console.log(`seed ${seed}, ${flags.join(" ")}: ${message}`);
    for (const [name, nests] of compared) totals.set(name, (totals.get(name) ?? 0) + nests);
    failures += differences.length;
  }
  for (const [name, nests] of totals) console.log(`${String(nests).padStart(6)} compared after ${name}`);
  console.log(`${count} nests, ${failures} differences`);
  process.exitCode = failures > 0 || totals.size === 0 ? 1 : 0;
}
