import { std } from "@terrace-ir/dialect-std";
import type { Extension } from "@terrace-ir/ir-core";

/** The affine dialect, with its passes and the scheduler. */
export const affine: Extension = [std];
