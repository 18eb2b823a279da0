// What the procedures need of the layer that connects images. Images count from 0 here.
import type { Reduction } from "../runtime/combine.ts";
import type { Span } from "../runtime/sections.ts";

/**
 * The 32-bit words of a note, which is what an image tells the others of its team when it comes to a statement. Word
 * `statement` is a position in `STATEMENTS`. Small collectives fit in the payload, and so take one exchange.
 */
export const NOTE = { statement: 0, kind: 1, team: 2, root: 3, size: 4, payload: 6, words: 14 } as const;

/** As a root: every member gets the result. */
export const EVERY_IMAGE = -1;

/** Some images, in an order. All of them call the same methods in the same order. */
export interface Group {
  /**
   * Gives every member the first `words` of `note`, and waits for theirs, which it puts in `notes` in the group's order.
   * Returns the position of a member that has stopped and so sent none, or -1.
   */
  exchange(note: Int32Array, words: number, notes: Int32Array): number;
  /** Combines the members' items, with a native reduction. It follows an exchange, so no member has stopped. */
  reduce(span: Span, reduction: Reduction, root: number): void;
  /** Copies the root's bytes to the others. It too follows an exchange. */
  broadcast(span: Span, root: number): void;
}

export interface Transport {
  readonly image: number;
  readonly count: number;
  /** All of `members` ask for it at the same point. */
  group(members: readonly number[]): Group;
  /** Signals other images, and waits for the next signal of each. Returns one that has stopped instead, or -1. */
  pair(partners: readonly number[]): number;
  /** Ends an image whose team has come to different statements, with a `Deadlock`. */
  deadlock(reason: string): never;
  /** Tells the other images that this one has ended its run. */
  stop(): void;
  /** Prepares for a run, once all images have ended the last. */
  restart(): void;
  /** Lets go of what the process has to give back before it ends. */
  close(): void;
}

/** The transport of a program that is its only image. */
export const alone: Transport = {
  image: 0,
  count: 1,
  group: () => ({
    exchange(note, _words, notes) {
      notes.set(note);
      return -1;
    },
    reduce() {},
    broadcast() {},
  }),
  pair: () => -1,
  deadlock(reason) {
    throw new Error(reason);
  },
  stop() {},
  restart() {},
  close() {},
};
