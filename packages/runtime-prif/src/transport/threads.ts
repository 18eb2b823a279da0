import type { Reduction } from "../runtime/combine.ts";
import { viewOf } from "../runtime/elements.ts";
import type { Span } from "../runtime/sections.ts";
import { STATEMENTS } from "../runtime/statements.ts";
import { LINE, type SharedArea, STAGE_BYTES } from "./shared-area.ts";
import { EVERY_IMAGE, type Group, NOTE, type Transport } from "./transport.ts";

/** The word of a note's line that says which note it holds. */
const SEQUENCE = LINE - 1;
const HALF_STAGE = STAGE_BYTES / 2;

/**
 * Images on worker threads. Any two images come to the statements that concern them both in the same order, so a
 * counter for each pair serves all teams, and a team needs no shared state.
 */
export class ThreadTransport implements Transport {
  readonly count: number;
  /** How many notes this image has traded with each other one. */
  readonly exchanges: Int32Array;
  private readonly pairings: Int32Array;

  constructor(
    readonly area: SharedArea,
    readonly image: number,
  ) {
    this.count = area.count;
    this.exchanges = new Int32Array(area.count);
    this.pairings = new Int32Array(area.count);
  }

  group(members: readonly number[]): Group {
    return new ThreadGroup(this, members);
  }

  pair(partners: readonly number[]): number {
    const { area, image, pairings } = this;
    for (const to of partners) area.signal(area.channel(image, to) + 2 * LINE, ++pairings[to], to);
    let stopped = -1;
    for (const from of partners)
      if (!area.await(area.channel(from, image) + 2 * LINE, pairings[from], from, image, "sync images")) stopped = from;
    return stopped;
  }

  deadlock(reason: string): never {
    return this.area.block(this.image, reason);
  }

  stop(): void {
    this.area.stop(this.image);
  }

  restart(): void {
    this.exchanges.fill(0);
    this.pairings.fill(0);
  }

  close(): void {}
}

class ThreadGroup implements Group {
  private readonly position: number;
  private readonly shared: Buffer;
  private statement = 0;

  constructor(
    private readonly transport: ThreadTransport,
    private readonly members: readonly number[],
  ) {
    this.position = members.indexOf(transport.image);
    this.shared = Buffer.from(transport.area.buffer);
  }

  // A line is written again two notes later. By then its reader has sent the note between, and so has read it.
  exchange(note: Int32Array, length: number, notes: Int32Array): number {
    const { members, transport } = this;
    const { area, image, exchanges } = transport;
    const { words } = area;
    if (length > 0) this.statement = note[NOTE.statement];
    for (const to of members) {
      if (to === image) continue;
      const sequence = ++exchanges[to];
      const line = area.channel(image, to) + LINE * (sequence & 1);
      for (let k = 0; k < length; k++) words[line + k] = note[k];
      area.signal(line + SEQUENCE, sequence, to);
    }
    let stopped = -1;
    for (let position = 0; position < members.length; position++) {
      const [from, at] = [members[position], position * NOTE.words];
      const line = area.channel(from, image) + LINE * (exchanges[from] & 1);
      if (from === image) for (let k = 0; k < length; k++) notes[at + k] = note[k];
      else if (!area.await(line + SEQUENCE, exchanges[from], from, image, STATEMENTS[this.statement]))
        stopped = position;
      else for (let k = 0; k < length; k++) notes[at + k] = words[line + k];
    }
    return stopped;
  }

  /**
   * Goes through the data half a stage at a time, which stays in cache. Each member lays out the others' pieces, combines
   * all copies of its own piece in the next member's stage, and then collects the combined pieces. A member that is still
   * collecting from one half is not disturbed by those that fill the other.
   */
  reduce({ memory: { buffer }, start, length }: Span, { element, combine }: Reduction, root: number): void {
    const { members, position: me, shared } = this;
    const memory = Buffer.from(buffer);
    const stages = members.map((image) => this.transport.area.stage(image));
    const [own, staged] = [viewOf(buffer, element), viewOf(shared.buffer, element)];
    const itemSize = own.BYTES_PER_ELEMENT;
    const piece = 64 * Math.ceil(Math.min(length, HALF_STAGE - 64 * members.length) / members.length / 64);
    const after = (k: number): number => (k + 1) % members.length;
    for (let [done, half] = [0, 0]; done < length; done += piece * members.length, half = HALF_STAGE - half) {
      const address = (k: number): number => start + done + k * piece;
      const size = (k: number): number => Math.max(0, Math.min(piece, length - done - k * piece));
      const slot = (member: number, k: number): number => stages[member] + half + k * piece;
      for (const k of members.keys()) if (k !== me) copy(shared, slot(me, k), memory, address(k), size(k));
      this.meet();
      const [result, count] = [slot(after(me), me) / itemSize, size(me) / itemSize];
      combine(staged, result, own, address(me) / itemSize, count);
      for (let k = after(after(me)); k !== me; k = after(k))
        combine(staged, result, staged, slot(k, me) / itemSize, count);
      this.meet();
      if (root !== EVERY_IMAGE && root !== me) continue;
      for (const k of members.keys()) copy(memory, address(k), shared, slot(after(k), k), size(k));
    }
    this.meet();
  }

  broadcast({ memory: { buffer }, start, length }: Span, root: number): void {
    const { shared, position } = this;
    const memory = Buffer.from(buffer);
    for (let done = 0; done < length; done += HALF_STAGE) {
      // The root fills one half of its stage while the others empty the other.
      const stage = this.transport.area.stage(this.members[root]) + (done % STAGE_BYTES);
      const size = Math.min(HALF_STAGE, length - done);
      if (position === root) copy(shared, stage, memory, start + done, size);
      this.meet();
      if (position !== root) copy(memory, start + done, shared, stage, size);
    }
    this.meet();
  }

  private meet(): void {
    this.exchange(NO_NOTE, 0, NO_NOTE);
  }
}

const NO_NOTE = new Int32Array(0);

/** On shared memory, `set` and `copy` go word by word. `fill` is one `memcpy`, and takes under half their time. */
function copy(to: Buffer, at: number, from: Buffer, start: number, length: number): void {
  if (length > 0) to.fill(from.subarray(start, start + length), at, at + length);
}
