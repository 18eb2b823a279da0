import {
  AnyType,
  type Builder,
  ConstantLike,
  defineAttribute,
  defineOp,
  Terminator,
  type Type,
  type Value,
  withDefault,
} from "@terrace-ir/ir-core";

/** `#ub.poison`: the constant that stands for the result of deferred undefined behaviour. */
export const PoisonAttr = defineAttribute("ub.poison", { summary: "A value that may not be relied on." });

export const Poison = defineOp("ub.poison", {
  summary: "A value of any type that may not be relied on.",
  attributes: { value: withDefault(PoisonAttr, PoisonAttr.get()) },
  results: { result: AnyType },
  traits: [ConstantLike],
  format: "attr-dict (`<` qualified($value)^ `>`)? `:` type($result)",
  fold: ({ value }) => value,
});

export const Unreachable = defineOp("ub.unreachable", {
  summary: "Ends a block that control never reaches.",
  traits: [Terminator],
  format: "attr-dict",
});

export const ops = [Poison, Unreachable];

/** A value of `type` whose bits do not matter. */
export function poison(b: Builder, type: Type): Value {
  return b.create(Poison, { result: type }).result;
}
