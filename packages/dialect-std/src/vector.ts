import { type Dialect, defineDialect, OpDefinition } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as vector from "./ir/vector/index.ts";

export * from "./ir/vector/index.ts";

export const dialect: Dialect = defineDialect({
  name: "vector",
  summary: "Many-dimensional vectors.",
  requires: arith.dialect,
  ops: Object.values(vector).filter((each) => each instanceof OpDefinition),
  attributes: [vector.Kind.definition, vector.IteratorType.definition, vector.Punctuation.definition],
});
