import { Thread, type ThreadSource } from "./thread.ts";
import { Trap } from "./traps.ts";
import type { FromWorker, ToWorker } from "./worker-messages.ts";

type Done = FromWorker & { kind: "done" };

/** A worker that runs compiled code. It keeps Node alive only while an answer is awaited. */
export class WorkerThread {
  /** Called when the worker has put a request in the mailbox. */
  onRequest: (() => void) | undefined;
  private readonly thread: Thread<ToWorker, FromWorker>;
  private awaited: { resolve(done: Done): void; reject(error: Error): void } | undefined;

  constructor(source: ThreadSource) {
    this.thread = new Thread(source, {
      receive: (message) => this.receive(message),
      broken: (message) => this.receive({ kind: "broken", message }),
    });
  }

  ask(message: ToWorker): Promise<Done> {
    this.thread.keepAlive(true);
    this.thread.post(message);
    return new Promise((resolve, reject) => {
      this.awaited = { resolve, reject };
    });
  }

  stop(): void {
    this.receive({ kind: "broken", message: "the program was disposed of" });
    void this.thread.terminate();
  }

  private receive(message: FromWorker): void {
    if (message.kind === "request") {
      this.onRequest?.();
      return;
    }
    this.thread.keepAlive(false);
    if (message.kind === "done") this.awaited?.resolve(message);
    else this.awaited?.reject(new Trap(`error: a worker thread failed: ${message.message}`));
    this.awaited = undefined;
  }
}
