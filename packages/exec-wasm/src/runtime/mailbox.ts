import type { Heap } from "./heap.ts";
import { CONTROL, FIRST_ADDRESS, MESSAGE_SIZE, REQUEST } from "./memory-map.ts";
import type { Fault } from "./traps.ts";
import type { Raw } from "./values.ts";

/** Requests that are not the index of an import. Each takes the address of a text. */
export const WRITE = { output: -1, error: -2 } as const;

const SLOT = 16;

/** What threads tell each other through the control block: calls of host functions, and faults. */
export class Mailbox {
  private readonly words: Int32Array;
  private readonly view: DataView;

  constructor(private readonly heap: Heap) {
    this.words = new Int32Array(heap.buffer, 0, FIRST_ADDRESS / 4);
    this.view = heap.view;
  }

  /** Has the calling thread run a host function, and waits for its results. `alert` may tell that thread to look. */
  request(index: number, args: readonly Raw[], alert: () => void): Raw[] {
    const { words } = this;
    const [lock, state] = [CONTROL.mailboxLock / 4, CONTROL.request / 4];
    while (Atomics.compareExchange(words, lock, 0, 1) !== 0) Atomics.wait(words, lock, 1);
    this.put([index, ...args]);
    Atomics.store(words, state, REQUEST.posted);
    Atomics.notify(words, CONTROL.active / 4);
    alert();
    while (Atomics.load(words, state) === REQUEST.posted) Atomics.wait(words, state, REQUEST.posted);
    const results = Atomics.exchange(words, state, REQUEST.none) === REQUEST.answered ? this.take() : undefined;
    this.set(CONTROL.mailboxLock, 0);
    if (!results) throw new Error("a host function failed");
    return results;
  }

  /** The request that is waiting. */
  read(): { readonly index: number; readonly args: Raw[] } {
    const [index, ...args] = this.take();
    return { index: Number(index), args };
  }

  /** Without results, the worker traps. */
  answer(results: readonly Raw[] | undefined): void {
    if (results) this.put(results);
    this.set(CONTROL.request, results ? REQUEST.answered : REQUEST.refused);
  }

  /** Ends the open loop with a worker's fault, unless another thread has ended it. */
  reportFault(fault: Fault): void {
    if (Atomics.compareExchange(this.words, CONTROL.failed / 4, 0, 1) !== 0) return;
    const text = new TextEncoder().encode(`${JSON.stringify(fault)}\0`);
    this.heap.bytes(CONTROL.fault, MESSAGE_SIZE).set(text);
  }

  /** The fault that a worker has reported, once all have left the loop. */
  takeFault(): Fault | undefined {
    const text = this.heap.readString(CONTROL.fault);
    this.view.setUint8(CONTROL.fault, 0);
    this.set(CONTROL.failed, 0);
    return text ? JSON.parse(text) : undefined;
  }

  /** Changes a word of the control block, and wakes those who wait on it. */
  set(address: number, value: number): void {
    Atomics.store(this.words, address / 4, value);
    Atomics.notify(this.words, address / 4);
  }

  private put(values: readonly Raw[]): void {
    const { view } = this;
    view.setUint32(CONTROL.mailbox, values.length, true);
    for (const [i, value] of values.entries()) {
      const at = CONTROL.mailbox + SLOT * (i + 1);
      view.setUint8(at, Number(typeof value === "bigint"));
      if (typeof value === "bigint") view.setBigInt64(at + 8, value, true);
      else view.setFloat64(at + 8, value, true);
    }
  }

  private take(): Raw[] {
    const { view } = this;
    return Array.from({ length: view.getUint32(CONTROL.mailbox, true) }, (_, i) => {
      const at = CONTROL.mailbox + SLOT * (i + 1);
      return view.getUint8(at) ? view.getBigInt64(at + 8, true) : view.getFloat64(at + 8, true);
    });
  }
}
