import { arith } from "@terrace-ir/dialect-std";
import { AnyFloat, defineDialect, defineOp, Pure, pattern, typeVariable } from "@terrace-ir/ir-core";

const T = typeVariable(AnyFloat);

export const Lerp = defineOp("shade.lerp", {
  summary: "Blends from one value to another.",
  operands: { from: T, to: T, amount: T },
  results: { result: T },
  traits: [Pure],
  format: "$from `,` $to `by` $amount attr-dict `:` type($result)",
});

const lowerLerp = pattern(Lerp, ({ from, to, amount }, b) =>
  arith.addf(b, from, arith.mulf(b, arith.subf(b, to, from), amount)),
);

export const shade = defineDialect({ name: "shade", ops: [Lerp], lowering: { loops: [lowerLerp] } });

export default shade;
