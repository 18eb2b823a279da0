import { type Dialect, defineDialect, Jumps } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as cf from "./ir/cf/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import { canonicalizations } from "./transforms/cf/canonicalize.ts";
import { liftCfToScf, liftToScf } from "./transforms/cf/lift-to-scf.ts";

export { type Cycle, type ForestNode, loopForest } from "./analysis/cf/loop-forest.ts";
export * from "./ir/cf/index.ts";
export { liftCfToScf, liftToScf };

export const dialect: Dialect = defineDialect({
  name: "cf",
  summary: "Branches between blocks.",
  requires: arith.dialect,
  ops: opsOf(cf),
  canonicalizations,
  passes: [liftCfToScf],
  provides: [Jumps.of(cf.br)],
});
