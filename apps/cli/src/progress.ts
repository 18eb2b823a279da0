import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { Worker } from "node:worker_threads";

const STANDARD_ERROR = 2;
export const CLEAR_LINE = "\r\x1b[K";
/** The states of the cell that the ticker and the command share. */
export const [BLANK, DRAWING, DRAWN, STOPPED] = [0, 1, 2, 3];

/**
 * Runs `work`, and on a terminal shows how long it has taken once that is over two seconds. The compiler does not yield,
 * so a worker keeps the time. `work` may say what it has just finished.
 */
export async function withProgress<T>(work: (finished: (step: string) => void) => T | Promise<T>): Promise<T> {
  if (!isatty(STANDARD_ERROR)) return work(() => {});
  const state = new Int32Array(new SharedArrayBuffer(4));
  const ticker = new Worker(new URL("./ticker.js", import.meta.url), { workerData: state });
  try {
    return await work((step) => ticker.postMessage(step));
  } finally {
    Atomics.wait(state, 0, DRAWING, 100);
    if (Atomics.exchange(state, 0, STOPPED) !== BLANK) writeSync(STANDARD_ERROR, CLEAR_LINE);
    void ticker.terminate();
  }
}
