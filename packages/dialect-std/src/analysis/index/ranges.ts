import { type Attachment, InfersRanges, IntegerRange, indexType } from "@terrace-ir/ir-core";
import * as index from "../../ir/index/index.ts";
import { ARITH_TWINS } from "../../ir/index/ops.ts";
import { binaryRanges, castRanges, comparisonRange } from "../arith/ranges.ts";

export const ranges: readonly Attachment[] = [
  ...[...ARITH_TWINS].map(([definition, twin]) => binaryRanges(definition, twin)),
  castRanges(index.CastS, true),
  castRanges(index.CastU, false),
  InfersRanges.attach(index.Cmp, (op) => (_, rangeOf) => comparisonRange(op.pred, rangeOf(op.lhs), rangeOf(op.rhs))),
  InfersRanges.attach(
    index.Constant,
    ({ value }) =>
      () =>
        IntegerRange.between(indexType.width, value.value),
  ),
  InfersRanges.attach(
    index.BoolConstant,
    ({ value }) =>
      () =>
        IntegerRange.between(1, BigInt(value)),
  ),
  InfersRanges.attach(index.SizeOf, () => () => IntegerRange.between(indexType.width, BigInt(indexType.width))),
];
