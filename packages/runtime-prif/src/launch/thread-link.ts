import { Thread } from "@terrace-ir/exec-wasm/runtime";
import { PROGRESS } from "../transport/mpi.ts";
import type { FromImage, Link, Request, Signals, ToImage } from "./messages.ts";

const url = (): URL => new URL(import.meta.resolve("#image-worker"));
const sharedWords = (count: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * count));

/** An image on a thread of this process. */
export class ThreadLink implements Link {
  onMessage: (message: FromImage) => void = () => {};
  private readonly signals: Signals = { printing: sharedWords(1), progress: sharedWords(PROGRESS.words) };
  private readonly thread = new Thread<{ request: Request; signals: Signals }, FromImage>(
    { url, start: () => new Worker(url(), { type: "module" }) },
    {
      receive: (message) => this.onMessage(message),
      broken: (reason) => this.onMessage({ kind: "failed", report: `its thread failed: ${reason}` }),
    },
  );

  send(message: ToImage): void {
    const { signals } = this;
    if (message.kind === "printed") {
      Atomics.store(signals.printing, 0, 0);
      Atomics.notify(signals.printing, 0);
    } else if (message.kind === "probe") {
      const [steps, statement] = [PROGRESS.steps, PROGRESS.statement].map((at) => Atomics.load(signals.progress, at));
      const { user, system } = process.cpuUsage();
      this.onMessage({ kind: "progress", steps, statement, cpuSeconds: (user + system) / 1e6 });
    } else {
      this.thread.post({ request: message, signals });
    }
  }

  keepAlive(keeps: boolean): void {
    this.thread.keepAlive(keeps);
  }

  terminate(): Promise<void> {
    return this.thread.terminate();
  }
}

/** Keeps UCX, under MPICH, out of the engine's way. */
export function prepareForMpi(): void {
  // It would take over SIGSEGV, by which the engine finds accesses outside a program's memory.
  process.env.UCX_ERROR_SIGNALS ??= "";
  // It would rewrite the code of `mmap` and its kin, which crashes a thread that is inside them at that moment.
  process.env.UCX_MEM_EVENTS ??= "no";
}
