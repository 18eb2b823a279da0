import { affine } from "@terrace-ir/dialect-affine";
import { defineExtension, type Extension } from "@terrace-ir/ir-core";
import { dialect } from "./ir/dialect.ts";

/** The FIR dialect, with its lowering and the Fortran runtime. */
export const fir: Extension = defineExtension({ requires: [affine, dialect] });
