import { STATEMENTS } from "../runtime/statements.ts";
import type { Progress } from "./messages.ts";

/** MPICH polls while it waits, so this is time in which a rank has looked for messages, however busy the machine is. */
const CPU_SECONDS = 0.5;

/** Finds a deadlock among MPI ranks on one machine: all have stayed in one wait, and all have had time to leave it. */
export class Watchdog {
  private readonly latest: Progress[] = [];
  /** Where each rank was when they were all first seen waiting. */
  private since: readonly Progress[] | undefined;

  constructor(private readonly count: number) {}

  /** Returns what each image waits in, once that is certain not to change. */
  observe(image: number, progress: Progress): (string | undefined)[] | undefined {
    const { latest } = this;
    latest[image] = progress;
    if (this.since?.[image].steps !== progress.steps) {
      const areWaiting = latest.filter(({ steps }) => steps & 1).length === this.count;
      this.since = areWaiting ? [...latest] : undefined;
    }
    if (!this.since?.every(({ cpuSeconds }, k) => latest[k].cpuSeconds - cpuSeconds >= CPU_SECONDS)) return undefined;
    return latest.map(({ statement }) => (STATEMENTS[statement] === "stop" ? undefined : STATEMENTS[statement]));
  }
}
