import { affine } from "@terrace-ir/dialect-affine";
import { opsOf } from "@terrace-ir/dialect-std";
import { type Dialect, defineDialect } from "@terrace-ir/ir-core";
import { IteratorTypeAttr } from "./ir/linalg/generic.ts";
import * as linalg from "./ir/linalg/index.ts";
import { BinaryFn, ElementwiseKind, TernaryFn, TypeFn, UnaryFn } from "./ir/linalg/scalar-functions.ts";
import { namedOps } from "./ir/linalg/table.ts";
import * as tensor from "./tensor.ts";

export * from "./ir/linalg/index.ts";

export const dialect: Dialect = defineDialect({
  name: "linalg",
  summary: "Whole loop nests over tensors or buffers as single ops.",
  requires: [affine, tensor.dialect],
  ops: [...new Set([...opsOf(linalg), ...namedOps])],
  attributes: [IteratorTypeAttr, ElementwiseKind, UnaryFn, BinaryFn, TernaryFn, TypeFn].map((each) => each.definition),
});
