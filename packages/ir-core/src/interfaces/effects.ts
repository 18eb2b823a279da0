import { defineInterface, type OpInterface } from "../define/interface.ts";
import {
  AlwaysSpeculatable,
  NoMemoryEffects,
  RecursiveEffects,
  RecursivelySpeculatable,
  Terminator,
} from "../define/traits.ts";
import type { Operation } from "../ir/operation.ts";
import { DefinesSymbol } from "../ir/symbols.ts";
import type { Value } from "../ir/value.ts";

/** One thing that an op does to memory. Without a value, it may be any memory, or the outside world. */
export interface Effect {
  readonly kind: "read" | "write" | "allocate" | "free";
  readonly value?: Value;
}

export const reads = (value?: Value): Effect => ({ kind: "read", value });
export const writes = (value?: Value): Effect => ({ kind: "write", value });
export const allocates = (value?: Value): Effect => ({ kind: "allocate", value });
export const frees = (value?: Value): Effect => ({ kind: "free", value });

const NO_EFFECTS: readonly Effect[] = [];

/** What the op itself does to memory, apart from the ops inside it. Undefined means that it may do anything. */
export function ownEffects(op: Operation): readonly Effect[] | undefined {
  const { definition } = op;
  if (definition.spec.effects) return definition.spec.effects(definition.view(op));
  return op.hasTrait(NoMemoryEffects) || op.hasTrait(RecursiveEffects) ? NO_EFFECTS : undefined;
}

function everyNested(op: Operation, condition: (nested: Operation) => boolean): boolean {
  for (const region of op.regions) {
    for (const block of region.blocks)
      for (let nested = block.first; nested; nested = nested.next) if (!condition(nested)) return false;
  }
  return true;
}

/** Whether all effects of the op and of those that it runs are known, and meet a condition. */
export function everyEffect(op: Operation, condition: (effect: Effect, op: Operation) => boolean): boolean {
  if (op.hasTrait(NoMemoryEffects) && op.regions.length === 0) return true;
  if (!ownEffects(op)?.every((effect) => condition(effect, op))) return false;
  return !op.hasTrait(RecursiveEffects) || everyNested(op, (nested) => everyEffect(nested, condition));
}

/** The effects of the op and of those that it runs. Undefined means that it may do anything. */
export function effectsOf(op: Operation): Effect[] | undefined {
  const effects: Effect[] = [];
  return everyEffect(op, (effect) => effects.push(effect) > 0) ? effects : undefined;
}

export function isEffectFree(op: Operation): boolean {
  return everyEffect(op, () => false);
}

/** For an op that traps or hangs on some operands: whether this one cannot. */
export const ConditionallySpeculatable: OpInterface<boolean> = defineInterface("ConditionallySpeculatable");

/** Whether the op is safe to run where it would not have run. Its effects are a separate question. */
export function isSpeculatable(op: Operation): boolean {
  const itself =
    ConditionallySpeculatable.match(op) ?? (op.hasTrait(AlwaysSpeculatable) || op.hasTrait(RecursivelySpeculatable));
  return itself && (!op.hasTrait(RecursivelySpeculatable) || everyNested(op, isSpeculatable));
}

/** Whether the op can be moved anywhere that its operands reach. */
export function isPure(op: Operation): boolean {
  return isEffectFree(op) && isSpeculatable(op);
}

/** Whether the op could go if its results were unused: it only reads, or touches what it allocates itself. */
export function isRemovable(op: Operation): boolean {
  if (op.hasTrait(Terminator) || op.hasTrait(DefinesSymbol)) return false;
  if (op.hasTrait(NoMemoryEffects) && op.regions.length === 0) return true;
  return everyEffect(
    op,
    ({ kind, value }, owner) =>
      kind === "read" ||
      (value?.definingOp === owner &&
        ownEffects(owner)!.some((each) => each.kind === "allocate" && each.value === value)),
  );
}

export function isDead(op: Operation): boolean {
  return !op.isUsed && isRemovable(op);
}

/** An op whose result is another way to look at the memory of `source`. */
export const ViewLike: OpInterface<{ readonly source: Value; readonly view: Value }> = defineInterface("ViewLike");
