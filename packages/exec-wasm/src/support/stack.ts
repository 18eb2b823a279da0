import type { Location } from "@terrace-ir/ir-core";
import { type Code, when } from "../binary/code.ts";
import { i32, i64 } from "../binary/instructions.ts";
import type { WasmFunction, WasmGlobal, WasmModule } from "../binary/module.ts";
import { STACK_SIZE } from "../runtime/memory-map.ts";
import type { Checks } from "./checks.ts";

const OVERFLOW = `stack overflow: a thread has ${STACK_SIZE >> 20} MiB of stack; allocate large buffers on the heap`;

/** A thread's stack, which grows down. */
export class Stack {
  readonly pointer: WasmGlobal;
  private readonly limit: WasmGlobal;

  constructor(
    module: WasmModule,
    private readonly checks: Checks,
  ) {
    this.pointer = module.global("i32");
    this.limit = module.global("i32");
  }

  create(alloc: WasmFunction): Code {
    return [this.limit.set(alloc.call(i64.const(STACK_SIZE), i64.const(16))), this.reset()];
  }

  reset(): Code {
    return this.pointer.set(i32.add(this.limit.get, i32.const(STACK_SIZE)));
  }

  /** Moves the pointer down past `count` elements, where `count` is an `i64`. */
  reserve(count: Code, elementSize: number, alignment: number, location: Location): Code {
    const { pointer, limit } = this;
    const bytes = i64.mul(count, i64.const(elementSize));
    const room = i64.extend_i32_u(i32.sub(pointer.get, limit.get));
    const overflows = i32.or(
      i64.gt_u(count, i64.const(STACK_SIZE)),
      i64.gt_u(i64.add(bytes, i64.const(alignment)), room),
    );
    return [
      when(overflows, this.checks.fail(OVERFLOW, [], location)),
      pointer.set(i32.and(i32.sub(pointer.get, i32.wrap(bytes)), i32.const(-alignment))),
    ];
  }
}
