import { defineEnumAttribute, enumeration, flagSet, i32, withDefault } from "@terrace-ir/ir-core";

/** Every fast-math flag, which together are spelled `fast`. */
export const FAST = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"] as const;
export type FastMathFlag = (typeof FAST)[number];

export const FastMath = defineEnumAttribute("arith.fastmath", {
  summary: "The liberties that may be taken with a float operation.",
  values: flagSet(FAST, { all: "fast", separator: ",", storage: i32 }),
});

export type OverflowFlag = "nsw" | "nuw";

export const Overflow = defineEnumAttribute("arith.overflow", {
  summary: "The kinds of wrapping that make an integer operation's result poison.",
  values: flagSet<OverflowFlag>(["nsw", "nuw"], { storage: i32 }),
});

const ROUNDING_MODES = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"] as const;
export type RoundingMode = (typeof ROUNDING_MODES)[number];
export const RoundingMode = enumeration(ROUNDING_MODES, i32);

/** The `fastmath` field of a float op. */
export const fastmath = withDefault(FastMath, []);
export const FASTMATH_FORMAT = "(`fastmath` `` $fastmath^)?";

export const overflowFlags = withDefault(Overflow, []);
export const OVERFLOW_FORMAT = "(`overflow` `` $overflowFlags^)?";
