import type { Extension } from "@terrace-ir/ir-core";
import { dialect } from "./dialect.ts";

/** The affine dialect, with its passes and the scheduler. */
export const affine: Extension = [dialect];
export { expandMap, expandMax, expandMin } from "./lowering/expand-expr.ts";
export { lowerAffine } from "./lowering/lower-affine.ts";
export { explain, formatActions, formatReports } from "./transforms/schedule/explain.ts";
export { schedule } from "./transforms/schedule/pass.ts";
export type { Action, LoopDependence, LoopReport } from "./transforms/schedule/report.ts";
