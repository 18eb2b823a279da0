#!/usr/bin/env node
// fuzz.js [FUZZER]... [--seconds N] [--first SEED]   mutates the project's examples; without names, runs every fuzzer
// fuzz.js FUZZER --print SEED                        shows one input
import { parseArgs } from "node:util";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { FUZZERS, fuzzInput, fuzzOnce } from "@terrace-ir/stress";

const HANG_SECONDS = 30;

/** Runs seeds in a worker, which is replaced if it hangs or fills its heap. */
async function fuzz(name, first, seconds) {
  const counts = { accepted: 0, refused: 0, faults: 0 };
  const seen = new Set();
  const end = Date.now() + 1000 * seconds;
  let seed = first;
  const fault = (text) => {
    counts.faults++;
    const kind = text.replace(/\d+|<.*>/g, "").split("\n")[0];
    if (!seen.has(kind)) console.log(`${name} ${seed}: ${text}`);
    seen.add(kind);
  };
  while (Date.now() < end) {
    const worker = new Worker(new URL(import.meta.url), {
      workerData: { name, seed },
      resourceLimits: { maxOldGenerationSizeMb: 1024 },
    });
    await new Promise((resolve) => {
      const stop = (problem) => {
        clearTimeout(watchdog);
        worker.removeAllListeners("message");
        if (problem) fault(problem);
        seed++;
        resolve(worker.terminate());
      };
      const watchdog = setTimeout(() => stop(`no answer in ${HANG_SECONDS} s`), 1000 * HANG_SECONDS);
      worker.on("error", (error) => stop(error.message));
      worker.on("message", (outcome) => {
        if (outcome in counts) counts[outcome]++;
        else fault(outcome);
        watchdog.refresh();
        if (Date.now() < end) seed++;
        else stop();
      });
    });
  }
  console.log(
    `${name}: ${counts.accepted} accepted, ${counts.refused} refused, ${counts.faults} faults; the next seed is ${seed}`,
  );
  if (counts.faults > 0) process.exitCode = 1;
}

if (isMainThread) {
  const options = {
    seconds: { type: "string", default: "600" },
    first: { type: "string", default: "0" },
    print: { type: "string" },
  };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  for (const name of positionals.length > 0 ? positionals : Object.keys(FUZZERS)) {
    if (values.print) console.log(fuzzInput(name, Number(values.print)));
    else await fuzz(name, Number(values.first), Number(values.seconds));
  }
} else {
  for (let { seed } = workerData; ; seed++) {
    const outcome = await fuzzOnce(workerData.name, seed);
    parentPort.postMessage(outcome instanceof Error ? outcome.stack.split("\n", 4).join("\n") : outcome);
    // Weakly held types and attributes go only between tasks.
    if (seed % 64 === 0) await new Promise(setImmediate);
  }
}
