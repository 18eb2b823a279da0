import { fir } from "@terrace-ir/dialect-fir";
import { defineExtension, type Extension } from "@terrace-ir/ir-core";
import { dialect } from "./ir/dialect.ts";
import { lowerPrif } from "./lowering/lower-prif.ts";
import { mifConvert } from "./lowering/mif-convert.ts";

export { lowerPrif, mifConvert };

/** The mif dialect, with its conversion to PRIF. To run, a program also needs `prif` from `@terrace-ir/runtime-prif`. */
export const mif: Extension = defineExtension({
  requires: [fir, dialect],
  passes: [mifConvert, lowerPrif],
  // The earliest stage, so that every pass on FIR sees plain calls, and no region of mif.
  steps: [{ name: "lower-mif", stage: "tensors", passes: () => [mifConvert, lowerPrif] }],
});
