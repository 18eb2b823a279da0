import type { Driver } from "./driver.ts";

const MAX_IDLE_BYTES = 2 ** 28;
const MAX_IDLE_BLOCKS = 64;

/** Keeps freed memory for the next buffer of its size, since a device can take longer to allocate than to run a kernel. */
export class Pool<Memory> {
  private readonly sizes = new Map<Memory, number>();
  /** Oldest first. */
  private readonly idle = new Map<Memory, number>();

  constructor(private readonly driver: Driver<Memory>) {}

  allocate(bytes: number): Memory {
    const memory = [...this.idle].find(([, size]) => size === bytes)?.[0] ?? this.driver.allocate(bytes);
    this.idle.delete(memory);
    this.sizes.set(memory, bytes);
    return memory;
  }

  free(memory: Memory): void {
    this.idle.set(memory, this.sizes.get(memory) ?? 0);
    this.sizes.delete(memory);
    const total = (): number => [...this.idle.values()].reduce((a, c) => a + c, 0);
    this.releaseWhile(() => this.idle.size > MAX_IDLE_BLOCKS || total() > MAX_IDLE_BYTES);
  }

  clear(): void {
    this.releaseWhile(() => true);
  }

  private releaseWhile(condition: () => boolean): void {
    for (const memory of this.idle.keys()) {
      if (!condition()) return;
      this.idle.delete(memory);
      this.driver.free(memory);
    }
  }
}
