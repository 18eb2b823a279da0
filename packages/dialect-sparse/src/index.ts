import { linalg } from "@terrace-ir/dialect-linalg";
import type { Extension } from "@terrace-ir/ir-core";

/** The sparse_tensor dialect and its compiler. */
export const sparse: Extension = [linalg];
