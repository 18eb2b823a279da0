// The worker behind `withProgress`.

import { writeSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { CLEAR_LINE, DRAWING, DRAWN, STOPPED } from "./progress.ts";

const QUIET_SECONDS = 2;
const state: Int32Array = workerData;
let phase = "reading";

parentPort?.on("message", (step: string) => {
  phase = `past ${step}`;
});

setInterval(() => {
  const seconds = performance.now() / 1000;
  const before = Atomics.load(state, 0);
  if (seconds < QUIET_SECONDS || before === STOPPED || Atomics.compareExchange(state, 0, before, DRAWING) !== before)
    return;
  writeSync(2, `${CLEAR_LINE}terrace: ${phase}, ${Math.floor(seconds)} s`);
  Atomics.store(state, 0, DRAWN);
  Atomics.notify(state, 0);
}, 250);
