import { opsOf, std } from "@terrace-ir/dialect-std";
import { type Dialect, defineDialect, TypeDefinition } from "@terrace-ir/ir-core";
import * as fir from "./index.ts";

const members: readonly unknown[] = Object.values(fir);

export const dialect: Dialect = defineDialect({
  name: "fir",
  summary: "The Fortran IR that Flang emits.",
  requires: std,
  ops: opsOf(fir),
  types: members.filter((each) => each instanceof TypeDefinition),
  attributes: [
    ...[fir.VariableFlags, fir.ProcedureFlags, fir.InlineFlags, fir.ReduceOperation].map(
      ({ definition }) => definition,
    ),
    ...[fir.PointCase, fir.IntervalCase, fir.LowerCase, fir.UpperCase, fir.ExactTypeCase, fir.SubclassCase],
    fir.UseRename,
  ],
});
