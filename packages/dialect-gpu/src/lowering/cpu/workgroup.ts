import { arith, memref, scf } from "@terrace-ir/dialect-std";
import {
  type Builder,
  DYNAMIC,
  i1,
  indexType,
  MemRefType,
  type Operation,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";

/** Which invocations take part: an array of i1, or nothing for all. */
export type Mask = Value | undefined;

/** One workgroup on the CPU: its sizes, and the memory that lasts as long as it does. */
export class Workgroup {
  readonly invocations: Value;
  private readonly buffers: Value[] = [];

  /** What `start` builds comes before all of the workgroup's code. */
  constructor(
    readonly start: Builder,
    /** The function that the code goes into. */
    readonly host: Operation,
    readonly sizes: readonly Value[],
    readonly subgroupSize: number,
  ) {
    this.invocations = gpu.product(start, sizes);
  }

  allocate(type: MemRefType, dynamicSizes: readonly Value[] = []): Value {
    const buffer = memref.alloc(this.start, type, dynamicSizes);
    this.buffers.push(buffer);
    return buffer;
  }

  /** An array with an element for each invocation. */
  array(element: Type): Value {
    return this.allocate(MemRefType.get([DYNAMIC], element), [this.invocations]);
  }

  release(b: Builder): void {
    for (const buffer of this.buffers) memref.dealloc(b, buffer);
  }

  /** Runs `body` for each invocation of a mask, with its three ids and then its linear one. */
  forEach(b: Builder, mask: Mask, body: (b: Builder, ids: readonly Value[]) => void): void {
    scf.loopNest(
      b,
      this.sizes.toReversed().map((to) => ({ from: 0, to })),
      (inner, counters) => {
        const ids = counters.toReversed();
        const invocation = gpu.linearId(inner, ids, this.sizes);
        if (mask)
          scf.ifThen(inner, memref.load(inner, mask, [invocation]), (active) => body(active, [...ids, invocation]));
        else body(inner, [...ids, invocation]);
      },
    );
  }

  isActive(b: Builder, mask: Mask, invocation: Value): Value {
    return mask ? memref.load(b, mask, [invocation]) : arith.constant(b, i1, 1);
  }

  /** Sets `target` to the invocations of `mask` that meet a condition. */
  narrow(b: Builder, target: Value, mask: Mask, condition?: (b: Builder, invocation: Value) => Value): void {
    scf.forLoop(b, { from: 0, to: this.invocations }, (inner, i) => {
      const isActive = this.isActive(inner, mask, i);
      memref.store(inner, condition ? arith.andi(inner, isActive, condition(inner, i)) : isActive, target, [i]);
    });
  }

  count(b: Builder, mask: Value): Value {
    const [total] = scf.forLoop(b, { from: 0, to: this.invocations, inits: [arith.index(b, 0)] }, (inner, i, [sum]) => [
      arith.addi(inner, sum, arith.indexCastUI(inner, memref.load(inner, mask, [i]), indexType)),
    ]);
    return total;
  }

  isAnyActive(b: Builder, mask: Value): Value {
    return arith.cmpi(b, "ne", this.count(b, mask), arith.index(b, 0));
  }
}
