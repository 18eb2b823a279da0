import { type Dialect, defineDialect, Jumps, OpDefinition } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as cf from "./ir/cf/index.ts";
import { canonicalizations } from "./transforms/cf/canonicalize.ts";
import { liftCfToScf, liftToScf } from "./transforms/cf/lift-to-scf.ts";

export * from "./ir/cf/index.ts";
export { liftCfToScf, liftToScf };

export const dialect: Dialect = defineDialect({
  name: "cf",
  summary: "Branches between blocks.",
  requires: arith.dialect,
  ops: Object.values(cf).filter((each) => each instanceof OpDefinition),
  canonicalizations,
  passes: [liftCfToScf],
  provides: [Jumps.of(cf.br)],
});
