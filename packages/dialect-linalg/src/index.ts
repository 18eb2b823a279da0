import type { Extension } from "@terrace-ir/ir-core";
import * as bufferization from "./bufferization.ts";
import * as linalgDialect from "./linalg.ts";
import * as tensor from "./tensor.ts";

/** The tensor, linalg and bufferization dialects, and the steps that take them to affine loops. */
export const linalg: Extension = [tensor.dialect, bufferization.dialect, linalgDialect.dialect];
