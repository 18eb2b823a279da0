import { nodeThreads } from "./platform.ts";

/** A worker's module, in a form that bundlers follow and in one for Node. */
export interface ThreadSource {
  start(): Worker;
  url(): URL;
}

/** A worker of Node or of a browser. It does not keep Node alive unless it is told to. */
export class Thread<Sent, Received> {
  private readonly worker: { postMessage(message: Sent): void; terminate(): unknown; ref?(): void; unref?(): void };

  constructor(source: ThreadSource, on: { receive(message: Received): void; broken(reason: string): void }) {
    const threads = nodeThreads();
    if (threads) {
      this.worker = new threads.Worker(source.url(), { execArgv: [] })
        .on("message", (message) => on.receive(message))
        .on("error", ({ message }: Error) => on.broken(message));
    } else {
      const worker = source.start();
      worker.onmessage = ({ data }) => on.receive(data);
      worker.onerror = ({ message = "its script did not load" }) => on.broken(message);
      this.worker = worker;
    }
    this.keepAlive(false);
  }

  post(message: Sent): void {
    this.worker.postMessage(message);
  }

  keepAlive(keeps: boolean): void {
    if (keeps) this.worker.ref?.();
    else this.worker.unref?.();
  }

  /** In Node, resolves when the thread has ended. */
  async terminate(): Promise<void> {
    await this.worker.terminate();
  }
}
