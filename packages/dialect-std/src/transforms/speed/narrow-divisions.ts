import {
  Builder,
  collect,
  definePass,
  i32,
  integerRanges,
  isIntegerOrIndex,
  type Operation,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";

const DIVISIONS = [arith.DivSI, arith.DivUI, arith.RemSI, arith.RemUI];

const WideDivisions = {
  match(op: Operation | undefined): Operation | undefined {
    if (!op || !DIVISIONS.some((kind) => kind.is(op))) return undefined;
    const { type } = op.results[0];
    return isIntegerOrIndex(type) && type.width > 32 ? op : undefined;
  },
};

/** Only divisions are slower in 64 bits. Without a sign, those by constants are cheaper too. */
export const narrowDivisions = definePass({
  name: "narrow-divisions",
  summary: "Divides in 32 bits without a sign, where the ranges of the operands allow.",
  on: "function",
  run(root) {
    const divisions = collect(root, WideDivisions);
    if (divisions.length === 0) return;
    const ranges = integerRanges(root);
    const fits = (op: Operation): boolean =>
      op.operands.every((value) => (ranges.of(value)?.umax ?? 2n ** 32n) < 2n ** 32n);
    for (const op of divisions.filter(fits)) {
      const b = Builder.before(op);
      const [x, y] = op.operands.map((value) => arith.convert(b, value, i32));
      const narrow = (arith.DivSI.is(op) || arith.DivUI.is(op) ? arith.divui : arith.remui)(b, x, y);
      op.replaceWith([arith.convert(b, narrow, op.results[0].type, { unsigned: true })]);
    }
  },
});
