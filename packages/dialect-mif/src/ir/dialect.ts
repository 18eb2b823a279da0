import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as ops from "./ops.ts";

export const dialect: Dialect = defineDialect({
  name: "mif",
  summary: "Fortran's images: their numbers, teams, synchronization and collectives.",
  ops: Object.values(ops),
});
