import { affine } from "@terrace-ir/dialect-affine";
import type { Extension } from "@terrace-ir/ir-core";
import { dialect } from "./ir/dialect.ts";

/** The gpu dialect, with its passes and the lowering that runs kernels on the CPU. */
export const gpu: Extension = [affine, dialect];
