// What compiled host code and the runtime agree on.

/**
 * What the host is about to do with memory, from the weakest to the strongest.
 *
 * - `read`: it needs what the device has written.
 * - `write`: the same, and the device's copy goes out of date.
 * - `release`: the same, and the memory may end, so the device's copy goes.
 * - `free`: the memory ends, and nothing needs what it held.
 * - `allocate`: the memory is new, and holds nothing that is worth a copy.
 */
export const USES = ["read", "write", "release", "free", "allocate"] as const;
export type Use = (typeof USES)[number];

/** Addresses in the host's memory. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** The memory of a memref. `owner` is its aligned pointer, which all views of an allocation have in common. */
export interface Span extends Range {
  readonly owner: number;
}

/** The `owner` of a span that means only its own bytes, and no other view of the allocation. */
export const NO_OWNER = 0;
export const ALL_MEMORY: Span = { owner: NO_OWNER, start: 0, end: 2 ** 32 };
