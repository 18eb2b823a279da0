import type { Pattern } from "@terrace-ir/ir-core";
import { Add, And, MaxS, MaxU, MinS, MinU, Mul, Or, XOr } from "../../ir/index/index.ts";
import { mergeConstants } from "../arith/canonicalize.ts";

export const canonicalizations: readonly Pattern[] = [Add, Mul, MaxS, MaxU, MinS, MinU, And, Or, XOr].map(
  mergeConstants,
);
