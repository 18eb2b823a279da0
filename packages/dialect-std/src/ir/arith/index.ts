export * from "./builders.ts";
export * from "./casts.ts";
export { CmpF, CmpI, type FloatPredicate, type IntegerPredicate, Select, swapPredicate } from "./comparisons.ts";
export { Constant, constant, constantInteger, index, scalarAttr, splatAttr, splatOf } from "./constant.ts";
export * from "./extended-ops.ts";
export { FastMath, type FastMathFlag, Overflow, type OverflowFlag, RoundingMode } from "./flags.ts";
export * from "./float-ops.ts";
export * from "./integer-ops.ts";
export * from "./reductions.ts";
