import { type Dialect, defineDialect, IntegerAttr, i1, indexType } from "@terrace-ir/ir-core";
import { ranges } from "./analysis/index/ranges.ts";
import * as arith from "./arith.ts";
import * as index from "./ir/index/index.ts";
import { opsOf } from "./ir/ops-of.ts";
import { indexToArith } from "./lowering/index/to-arith.ts";
import { canonicalizations } from "./transforms/index/canonicalize.ts";

export * from "./ir/index/index.ts";

export const dialect: Dialect = defineDialect({
  name: "index",
  summary: "Arithmetic on indices.",
  requires: () => arith.dialect,
  ops: opsOf(index),
  attributes: [index.CmpPredicate.definition],
  materializeConstant(b, value, type) {
    if (!(value instanceof IntegerAttr) || value.type !== type) return undefined;
    if (type === i1) return b.create(index.BoolConstant, { value: value.value !== 0n }).result;
    return type === indexType ? b.create(index.Constant, { value }).result : undefined;
  },
  canonicalizations,
  attachments: ranges,
  lowering: { loops: indexToArith, std: indexToArith },
});
