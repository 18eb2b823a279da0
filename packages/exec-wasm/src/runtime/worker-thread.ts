import type { ProgramImage } from "./image.ts";
import { nodeThreads } from "./platform.ts";
import { Trap } from "./traps.ts";
import type { FromWorker, ToWorker } from "./worker-messages.ts";

type Done = FromWorker & { kind: "done" };

/** A worker of Node or of a browser. It keeps Node alive only while an answer is awaited. */
export class WorkerThread {
  /** Called when the worker has put a request in the mailbox. */
  onRequest: (() => void) | undefined;
  private readonly worker: { postMessage(message: ToWorker): void; terminate(): unknown; ref?(): void; unref?(): void };
  private awaited: { resolve(done: Done): void; reject(error: Error): void } | undefined;

  constructor(source: ProgramImage["worker"]) {
    const threads = nodeThreads();
    if (threads) {
      this.worker = new threads.Worker(source.url(), { execArgv: [] })
        .on("message", (message) => this.receive(message))
        .on("error", ({ message }: Error) => this.receive({ kind: "broken", message }));
    } else {
      const worker = source.start();
      worker.onmessage = ({ data }) => this.receive(data);
      worker.onerror = ({ message = "its script did not load" }) => this.receive({ kind: "broken", message });
      this.worker = worker;
    }
    this.worker.unref?.();
  }

  ask(message: ToWorker): Promise<Done> {
    this.worker.ref?.();
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => {
      this.awaited = { resolve, reject };
    });
  }

  stop(): void {
    this.receive({ kind: "broken", message: "the program was disposed of" });
    this.worker.terminate();
  }

  private receive(message: FromWorker): void {
    if (message.kind === "request") {
      this.onRequest?.();
      return;
    }
    this.worker.unref?.();
    if (message.kind === "done") this.awaited?.resolve(message);
    else this.awaited?.reject(new Trap(`error: a worker thread failed: ${message.message}`));
    this.awaited = undefined;
  }
}
