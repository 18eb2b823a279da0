import type { Value } from "@terrace-ir/ir-core";
import { type Kernel, loopsIn } from "../../analysis/kernel.ts";
import { lowerBound, type Range } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import { levelIterator } from "../loops/level-iterator.ts";
import { only, type Storage } from "../storage/storage.ts";

/** With less work than this, about one multiplication each, a chunk is not worth a thread. */
const CHUNK_WORK = 8192;
/** Several chunks for each thread even out what the count of entries misjudges. */
const CHUNKS_PER_THREAD = 4;

/** The outermost loop, cut into parts with equally many stored entries. */
export interface Chunks {
  readonly count: Value;
  range(chunk: Value): Range;
}

/** How many entries a tensor stores before a coordinate of its first level. It never falls as the coordinate rises. */
function entriesBefore(c: Code, { levels: [top, ...rest] }: Storage, coordinate: Value): Value {
  const roots = levelIterator(c, top, only(c, 0));
  let count = top.format.locate ? coordinate : lowerBound(c, roots.range, roots.coordinate, coordinate);
  for (const level of rest) {
    // Counting a loose level takes a loop.
    if (level.type.format === "loose_compressed") break;
    count = level.format.count(c, level, count);
  }
  return count;
}

export function chunksOf(
  c: Code,
  kernel: Kernel,
  loop: number,
  sizes: readonly Value[],
  storages: ReadonlyMap<number, Storage>,
  threads: number,
): Chunks {
  const guides = [...storages].filter(([t]) => kernel.accesses[t].levels[0].loop === loop);
  const workBefore = (coordinate: Value): Value =>
    guides.reduce((sum, [, storage]) => c.add(sum, entriesBefore(c, storage, coordinate)), coordinate);
  const walked = new Set([
    loop,
    ...[...storages.keys()].flatMap((t) => kernel.accesses[t].subscripts.flatMap(loopsIn)),
  ]);
  const total = workBefore(sizes[loop]);
  const work = sizes.reduce((product, size, other) => (walked.has(other) ? product : c.mul(product, size)), total);
  const count = c.max(1, c.min(c.div(work, CHUNK_WORK), threads * CHUNKS_PER_THREAD));
  const boundary = (chunk: Value): Value => {
    const share = c.add(c.mul(c.div(total, count), chunk), c.min(c.rem(total, count), chunk));
    return lowerBound(c, { begin: c.index(0), end: sizes[loop] }, workBefore, share);
  };
  return { count, range: (chunk) => ({ begin: boundary(chunk), end: boundary(c.add(chunk, 1)) }) };
}
