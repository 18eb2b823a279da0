import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as func from "./func.ts";
import { opsOf } from "./ir/ops-of.ts";
import * as vector from "./ir/vector/index.ts";
import * as llvm from "./llvm.ts";
import { lowerVector, lowerVectorStep } from "./lowering/vector/index.ts";
import * as math from "./math.ts";
import * as memref from "./memref.ts";
import * as scf from "./scf.ts";
import { canonicalizations } from "./transforms/vector/canonicalize.ts";

export * from "./ir/vector/index.ts";
export { lowerVector };

export const dialect: Dialect = defineDialect({
  name: "vector",
  summary: "Many-dimensional vectors.",
  requires: () => [arith.dialect, func.dialect, llvm.dialect, math.dialect, memref.dialect, scf.dialect],
  ops: opsOf(vector),
  attributes: [vector.Kind.definition, vector.IteratorType.definition, vector.Punctuation.definition],
  canonicalizations,
  passes: [lowerVector],
  steps: [lowerVectorStep],
});
