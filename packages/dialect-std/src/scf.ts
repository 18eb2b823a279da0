import { type Dialect, defineDialect, OpDefinition } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as scf from "./ir/scf/index.ts";

export * from "./ir/scf/index.ts";

export const dialect: Dialect = defineDialect({
  name: "scf",
  summary: "Loops and branches with regions.",
  requires: arith.dialect,
  ops: Object.values(scf).filter((each) => each instanceof OpDefinition),
});
