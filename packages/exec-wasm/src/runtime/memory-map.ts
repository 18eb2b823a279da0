// What the support code in a module and the JavaScript around it agree on. Memory is laid out as
//
//   unused | control block | globals | heap, which holds each thread's stack too
//
// and words that different threads write lie in different cache lines.

export const PAGE_SIZE = 65_536;
export const MAXIMUM_PAGES = 65_536;
export const MAXIMUM_THREADS = 64;
export const STACK_SIZE = 8 << 20;
export const CACHE_LINE = 64;

/** No value of a program lies below this, so an address minus an offset up to this never wraps around. */
export const FIRST_ADDRESS = 1 << 20;

const line = (index: number): number => FIRST_ADDRESS - PAGE_SIZE + index * CACHE_LINE;

/** The addresses of the control block's 32-bit words, unless a comment says otherwise. */
export const CONTROL = {
  /** Grows when a parallel loop opens, and when it closes. It is odd while one is open. */
  job: line(0),
  body: line(0) + 4,
  context: line(0) + 8,
  threads: line(0) + 12,
  /** 64 bits. */
  count: line(0) + 16,
  /** 64 bits. */
  grain: line(0) + 24,
  /** How many workers are inside the open loop. */
  active: line(1),
  callerSleeps: line(1) + 4,
  sleepers: line(2),
  /** Set when a thread of the open loop has trapped. */
  failed: line(3),
  stop: line(3) + 4,
  /** A `REQUEST` state. */
  request: line(3) + 8,
  mailboxLock: line(3) + 12,
  /** Zero, or one more than the index of the thread that is in the allocator. */
  heapLock: line(4),
  /** Where the part of the heap starts that is not divided into blocks. Zero until the memory is set up. */
  heapTop: line(4) + 4,
  /** A bit for each size class that has a free block. */
  classes: line(4) + 8,
  /** The first free block of each of 32 size classes. */
  freeLists: line(5),
  /** A cache line for each thread: the next and the end of its share of the loop, in 64 bits each. */
  shares: line(8),
  /** `MESSAGE_SIZE` bytes: a worker's call of a host function, and then the answer. */
  mailbox: line(256),
  /** `MESSAGE_SIZE` bytes: why a worker trapped. */
  fault: line(512),
} as const;

export const MESSAGE_SIZE = 256 * CACHE_LINE;

export const REQUEST = { none: 0, posted: 1, answered: 2, refused: 3 } as const;

/** The imports and exports that are not the program's own. */
export const SUPPORT = {
  abiVersion: "terrace.abi_version",
  memory: "terrace.memory",
  alloc: "terrace.alloc",
  free: "terrace.free",
  /** `(thread)`: takes part in parallel loops until `stop` is set. */
  work: "terrace.work",
  /** Puts a thread in order after a trap. */
  recover: "terrace.recover",
  /** Imported: answers the request in the mailbox. */
  serve: "terrace.serve",
  /** A global: whether this thread is allowed to block. */
  mayWait: "terrace.may_wait",
  /** Globals: one more than the index of the check that failed, and the two values of its message. */
  check: "terrace.check",
  checkValues: ["terrace.check_value_0", "terrace.check_value_1"],
} as const;
