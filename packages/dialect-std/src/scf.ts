import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as cf from "./cf.ts";
import { opsOf } from "./ir/ops-of.ts";
import * as scf from "./ir/scf/index.ts";
import { convertScfToCf, lowerExecuteRegion, lowerExecuteRegionStep } from "./lowering/scf/to-branches.ts";
import { branchPatterns } from "./transforms/scf/simplify-branches.ts";
import { loopPatterns } from "./transforms/scf/simplify-loops.ts";

export * from "./ir/scf/index.ts";
export { convertScfToCf };

export const dialect: Dialect = defineDialect({
  name: "scf",
  summary: "Loops and branches with regions.",
  requires: [arith.dialect, cf.dialect],
  ops: opsOf(scf),
  canonicalizations: [...branchPatterns, ...loopPatterns],
  passes: [convertScfToCf, lowerExecuteRegion],
  steps: [lowerExecuteRegionStep],
});
