import { affine } from "@terrace-ir/dialect-affine";
import { hostFunctions } from "@terrace-ir/dialect-std/abi";
import { defineExtension, type Extension, inputAdapters } from "@terrace-ir/ir-core";
import { dialect } from "./ir/dialect.ts";
import { lowerFir, lowerFirStep } from "./lowering/lower-fir.ts";
import { fortranFunctions } from "./lowering/runtime-calls.ts";
import { lowerView } from "./lowering/views.ts";
import { closeProgram } from "./transforms/whole-program.ts";

export { lowerFir };

/** The FIR dialect, with its lowering and the Fortran runtime. */
export const fir: Extension = defineExtension({
  requires: [affine, dialect],
  passes: [lowerFir],
  steps: [lowerFirStep],
  lowering: { std: [lowerView] },
  provides: [inputAdapters.of(closeProgram), hostFunctions.of(...fortranFunctions())],
});
