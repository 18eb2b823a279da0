import { applyPatterns, bf16, definePass, FloatType, f16, option } from "@terrace-ir/ir-core";
import { floatExtrema, floatRemainder, scalingCasts } from "./floats.ts";
import { extendedArithmetic, integerExtrema, roundingDivisions } from "./integers.ts";
import { directedRounding, narrowFloatCasts, widenHalves } from "./narrow-floats.ts";
import { Routines } from "./routines.ts";

export const arithExpand = definePass({
  name: "arith-expand",
  summary: "Expands rounding divisions, minima, maxima and scaling casts into simpler arith ops.",
  options: {
    includeBf16: option.flag("Also expands casts to and from bf16."),
    includeF8e8m0: option.flag("Also expands casts to and from f8E8M0FNU."),
    includeF4e2m1: option.flag("Also expands casts to and from f4E2M1FN."),
  },
  run(op, { includeBf16, includeF8e8m0, includeF4e2m1 }) {
    const formats = [
      includeBf16 ? bf16 : [],
      includeF8e8m0 ? FloatType.get("f8E8M0FNU") : [],
      includeF4e2m1 ? FloatType.get("f4E2M1FN") : [],
    ].flat();
    const patterns = [roundingDivisions, integerExtrema, floatExtrema, scalingCasts];
    applyPatterns(op, [...patterns.flat(), ...narrowFloatCasts(formats)], { fold: false });
  },
});

export const expandArith = definePass({
  name: "expand-arith",
  summary: "Leaves only the arith ops that targets have instructions for, and no arithmetic on half floats.",
  options: { keepF16Casts: option.flag("Leaves the casts to and from f16, for a target that has them.") },
  run(op, { keepF16Casts }) {
    const patterns = [
      roundingDivisions,
      extendedArithmetic,
      floatExtrema,
      floatRemainder(new Routines()),
      scalingCasts,
      directedRounding,
      narrowFloatCasts([...(keepF16Casts ? [] : [f16]), bf16, FloatType.get("f8E8M0FNU")]),
      widenHalves("arith"),
    ];
    applyPatterns(op, patterns.flat(), { fold: false });
  },
});
