import type { Type } from "../builtin/type.ts";
import { defineInterface, type OpInterface } from "../define/interface.ts";
import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/value.ts";

/** Memory that holds one value. */
export interface Slot {
  readonly pointer: Value;
  /** The type of what it holds. */
  readonly type: Type;
  /** What a read gives before any write, such as poison. */
  initialValue(b: Builder): Value;
}

/** An op that allocates a slot, which `--mem2reg` may turn into SSA values. */
export const Promotable: OpInterface<Slot> = defineInterface("Promotable");

export interface SlotAccessModel {
  readonly pointer: Value;
  /** The value that is written. Without one the op reads, into its one result. */
  readonly stored?: Value;
}

/** An op that reads or writes all of a slot, if `pointer` is one, and does nothing else. */
export const SlotAccess: OpInterface<SlotAccessModel> = defineInterface("SlotAccess");
