#!/usr/bin/env node
// Times the command line on each shape of program at a usual size and at ten times that. Start-up is taken off both, and
// the run fails if time or memory grows more than 13 times. Arguments choose shapes by a word of their names.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { SHAPES } from "@terrace-ir/stress";

const BIN = fileURLToPath(new URL("../../../apps/cli/bin/terrace.js", import.meta.url));
const REPORT = "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";
const COMMANDS = { opt: ["opt", "--canonicalize", "--cse"], run: ["run", "-"] };
const MAX_GROWTH = 13;
/** Start-up itself varies by this much, so a smaller difference from it counts as this. */
const RESOLUTION = { seconds: 0.15, megabytes: 16 };

function measure(args, input) {
  const { status, stderr } = spawnSync("node", ["--import", REPORT, BIN, ...args], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(stderr.slice(0, 1000));
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

console.log(
  "| shape | size | command | CPU seconds | growth | peak MB | growth |\n| --- | --- | --- | --- | --- | --- | --- |",
);
for (const [name, { usual, program }] of Object.entries(SHAPES)) {
  if (process.argv.length > 2 && !process.argv.slice(2).some((word) => name.includes(word))) continue;
  for (const [command, args] of Object.entries(COMMANDS)) {
    const [least, small, large] = [4, usual, 10 * usual].map((size) => measure(args, program(size)));
    const cells = Object.entries({ seconds: 2, megabytes: 0 }).map(([unit, digits]) => {
      const growth = (large[unit] - least[unit]) / Math.max(small[unit] - least[unit], RESOLUTION[unit]);
      if (!(growth <= MAX_GROWTH)) process.exitCode = 1;
      return `${small[unit].toFixed(digits)} to ${large[unit].toFixed(digits)} | ${growth.toFixed(1)}x`;
    });
    console.log(`| ${name} | ${usual} to ${10 * usual} | ${command} | ${cells.join(" | ")} |`);
  }
}
