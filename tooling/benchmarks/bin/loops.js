// Usage: node tooling/benchmarks/bin/loops.js [--chromium] [--all-cores]
// In Node, both libraries run on one thread whatever Terrace does.
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { timeInChromium } from "../src/chromium.js";
import { timeLoopKernels } from "../src/loop-kernels.js";

const { values } = parseArgs({ options: { chromium: { type: "boolean" }, "all-cores": { type: "boolean" } } });
const read = (name) => readFile(new URL(`../kernels/${name}.mlir`, import.meta.url), "utf8");

if (values.chromium) console.log(await timeInChromium({ isolated: values["all-cores"] }));
else console.log(await timeLoopKernels({ read, threads: values["all-cores"] ? availableParallelism() : 1 }));
