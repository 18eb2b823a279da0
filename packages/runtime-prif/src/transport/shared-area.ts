import { Deadlock } from "../runtime/statements.ts";

/** 32-bit words in a cache line. Words that different images write lie in different lines. */
export const LINE = 16;
export const STAGE_BYTES = 512 << 10;

// In the first line: how many images sleep or have stopped, and whether that has been all of them.
const IDLE = 0;
const DEADLOCKED = 1;
// In each image's line.
const SLEEPS = 0;
const STOPPED = 1;

/** How often an image that has a core to itself looks before it sleeps: for about as long as a wake-up takes. */
const MOST_SPINS = 20_000;
/** Where spinning keeps failing, the partner is probably waiting for this very core. Only so few waits then try again. */
const RETRY_PERIOD = 256;

/**
 * The only memory that images on threads share, and how they wait on it:
 *
 *     one line | a line per image | three lines per ordered pair of images | a stage per image
 *
 * A pair's first two lines hold notes in turn, and its third counts `sync images`. Whoever wakes an image takes it out
 * of the idle count, so the count reaches the number of images only when none can ever go on.
 */
export class SharedArea {
  readonly words: Int32Array;
  /** How many waits in a row have ended in sleep. */
  private misses = 0;

  static allocate(count: number): SharedArrayBuffer {
    return new SharedArrayBuffer(4 * controlWords(count) + count * STAGE_BYTES);
  }

  /** `isCrowded` says that there are more images than cores, so that spinning would only hold up a partner. */
  constructor(
    readonly buffer: SharedArrayBuffer,
    readonly count: number,
    private readonly isCrowded = false,
  ) {
    this.words = new Int32Array(buffer, 0, controlWords(count));
  }

  /** The first word of the lines that one image writes for another. */
  channel(from: number, to: number): number {
    return LINE * (1 + this.count + 3 * (from * this.count + to));
  }

  /** The first byte of the room in which an image lays out data for others. */
  stage(image: number): number {
    return this.words.byteLength + image * STAGE_BYTES;
  }

  clear(): void {
    this.words.fill(0);
  }

  /** Sets a counter that image `to` may be waiting on. */
  signal(word: number, value: number, to: number): void {
    Atomics.store(this.words, word, value);
    this.wake(to);
  }

  /** Waits until image `from` has brought a counter to `value`. False if it has stopped without that. */
  await(word: number, value: number, from: number, me: number, statement: string): boolean {
    if (this.hasReached(word, value)) return true;
    const spins = this.isCrowded ? 0 : MOST_SPINS >> Math.min(this.misses % RETRY_PERIOD, 8);
    for (let spin = 0; spin < spins; spin++) {
      if (!this.hasReached(word, value)) continue;
      this.misses = 0;
      return true;
    }
    this.misses++;
    return this.awaitAsleep(word, value, from, me, statement);
  }

  private awaitAsleep(word: number, value: number, from: number, me: number, statement: string): boolean {
    const { words } = this;
    const sleeps = LINE * (1 + me) + SLEEPS;
    const isOver = (): boolean =>
      Atomics.load(words, LINE * (1 + from) + STOPPED) === 1 || this.hasReached(word, value);
    while (!isOver()) {
      Atomics.store(words, sleeps, 1);
      if (isOver() && Atomics.compareExchange(words, sleeps, 1, 0) === 1) break;
      this.sleep(me, () => `it waits in '${statement}' for image ${from + 1}`);
    }
    return this.hasReached(word, value);
  }

  /** Waits for the deadlock that follows when an image can never go on. */
  block(me: number, reason: string): never {
    for (;;) {
      Atomics.store(this.words, LINE * (1 + me) + SLEEPS, 1);
      this.sleep(me, () => reason);
    }
  }

  stop(me: number): void {
    Atomics.store(this.words, LINE * (1 + me) + STOPPED, 1);
    this.wakeAll();
    this.becomeIdle();
  }

  /** Counters wrap around. */
  private hasReached(word: number, value: number): boolean {
    return ((Atomics.load(this.words, word) - value) | 0) >= 0;
  }

  private sleep(me: number, reason: () => string): void {
    const { words } = this;
    this.becomeIdle();
    const sleeps = LINE * (1 + me) + SLEEPS;
    while (Atomics.load(words, sleeps) === 1) Atomics.wait(words, sleeps, 1);
    if (Atomics.load(words, DEADLOCKED) === 1) throw new Deadlock(reason());
  }

  private becomeIdle(): void {
    if (Atomics.add(this.words, IDLE, 1) + 1 < this.count) return;
    Atomics.store(this.words, DEADLOCKED, 1);
    this.wakeAll();
  }

  private wakeAll(): void {
    for (let image = 0; image < this.count; image++) this.wake(image);
  }

  private wake(image: number): void {
    const { words } = this;
    const sleeps = LINE * (1 + image) + SLEEPS;
    if (Atomics.load(words, sleeps) === 0 || Atomics.compareExchange(words, sleeps, 1, 0) === 0) return;
    Atomics.sub(words, IDLE, 1);
    Atomics.notify(words, sleeps);
  }
}

function controlWords(count: number): number {
  return LINE * (1 + count + 3 * count * count);
}
