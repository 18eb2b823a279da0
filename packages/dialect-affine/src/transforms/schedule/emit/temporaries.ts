import { arith, memref } from "@terrace-ir/dialect-std";
import { constantIndex, DYNAMIC, MemRefType, type Value } from "@terrace-ir/ir-core";
import type { Variable } from "../model/linear.ts";
import type { Frame } from "./frame.ts";

/** Runs `body` with the arrays of the temporaries that belong to an iteration of a threaded loop, or to no such loop. */
export function withTemporaries<T>(frame: Frame, thread: Variable | undefined, body: (frame: Frame) => T): T {
  const { b, counters } = frame;
  const allocations = new Map(frame.allocations);
  const made: Value[] = [];
  for (const [buffer, storage] of frame.temporaries) {
    if (!storage.axes || storage.thread !== thread) continue;
    const starts = storage.axes.map((axis) => (axis.kind === "range" ? counters.first(axis.first) : undefined));
    const lengths = storage.axes.map((axis, i) =>
      axis.kind === "range"
        ? arith.subi(b, counters.end(axis.last), starts[i] ?? arith.index(b, 0))
        : arith.index(b, axis.size),
    );
    const sizes = [...lengths, ...buffer.shape.map((size) => counters.value(size))].map((size) =>
      arith.maxsi(b, size, arith.index(b, 1)),
    );
    const type = MemRefType.get(
      sizes.map((size) => constantIndex(size) ?? DYNAMIC),
      buffer.element,
    );
    const array = memref.alloc(
      b,
      type,
      sizes.filter((size) => constantIndex(size) === undefined),
    );
    allocations.set(buffer, { memref: array, starts });
    made.push(array);
  }
  const result = body({ ...frame, allocations });
  for (const array of made.reverse()) memref.dealloc(b, array);
  return result;
}
