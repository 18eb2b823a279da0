import type { Pattern } from "@terrace-ir/ir-core";
import { maskPatterns } from "./masks.ts";
import { rearrangementPatterns } from "./rearrangements.ts";
import { transferPatterns } from "./transfers.ts";

export const canonicalizations: readonly Pattern[] = [...rearrangementPatterns, ...maskPatterns, ...transferPatterns];
