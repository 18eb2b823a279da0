import {
  type Builder,
  IntegerAttr,
  indexType,
  type Pattern,
  pattern,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as index from "../../ir/index/index.ts";
import { ARITH_TWINS } from "../../ir/index/ops.ts";

/** Arith takes only signless integers, so `si32` and `ui32` are read as `i32` on the way. */
function cast(b: Builder, input: Value, type: Type, unsigned: boolean): Value {
  const bits = arith.reinterpret(b, input, arith.signless(input.type));
  return arith.reinterpret(b, arith.convert(b, bits, arith.signless(type), { unsigned }), type);
}

export const indexToArith: readonly Pattern[] = [
  ...[...ARITH_TWINS].map(([definition, twin]) =>
    pattern(definition, ({ lhs, rhs }, b) => b.value(twin, { lhs, rhs })),
  ),
  pattern(index.CastS, ({ input, output }, b) => cast(b, input, output.type, false)),
  pattern(index.CastU, ({ input, output }, b) => cast(b, input, output.type, true)),
  pattern(index.Cmp, ({ pred, lhs, rhs }, b) => arith.cmpi(b, pred, lhs, rhs)),
  pattern(index.SizeOf, (_, b) => arith.index(b, indexType.width)),
  pattern(index.Constant, ({ value }, b) => arith.index(b, value.value)),
  pattern(index.BoolConstant, ({ value, result }, b) => arith.constant(b, result.type, IntegerAttr.bool(value))),
];
