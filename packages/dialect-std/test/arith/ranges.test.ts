import { arith } from "@terrace-ir/dialect-std";
import { Random } from "@terrace-ir/generators";
import {
  Block,
  Builder,
  Context,
  foldResults,
  InfersRanges,
  IntegerAttr,
  IntegerRange,
  IntegerType,
} from "@terrace-ir/ir-core";
import { expect, test } from "vitest";

const [i2, i4, i7] = [2, 4, 7].map((width) => IntegerType.get(width));
const block = new Block([i4, i4]);
const [lhs, rhs] = block.arguments;
const b = new Builder(new Context(arith.dialect)).atEnd(block);

const binary = arith.dialect.ops.filter(
  ({ spec }) => spec.operands?.lhs?.is(i4) && Object.keys(spec.results).length === 1,
);
const ops = [
  ...binary.filter((each) => each !== arith.CmpI).map((each) => b.create(each, { lhs, rhs })),
  ..."eq ne slt sle sgt sge ult ule ugt uge"
    .split(" ")
    .map((predicate) => b.create(arith.CmpI, { predicate, lhs, rhs })),
  b.create(arith.TruncI, { in: lhs, out: i2 }),
  ...[arith.ExtSI, arith.ExtUI].map((each) => b.create(each, { in: lhs, out: i7 })),
];

test.each(ops.map((op) => [`${op.operation.name} ${op.predicate ?? ""}`, op.operation]))(
  "the range of %s holds every result",
  (_, op) => {
    const random = new Random(1);
    let narrowed = 0;
    for (let round = 0; round < 150; round++) {
      const [xs, ys] = [lhs, rhs].map(() => {
        const low = random.integer(-8, 15);
        return Array.from({ length: random.integer(1, 7) }, (_, i) => BigInt(low + i));
      });
      const range = InfersRanges.match(op)(op.results[0], (value) => {
        const values = value === lhs ? xs : ys;
        return IntegerRange.between(4, values[0], values.at(-1));
      });
      narrowed += Number(!range.equals(IntegerRange.full(range.width)));
      const results = xs.flatMap((x) =>
        ys.flatMap((y) => foldResults(op, (value) => IntegerAttr.get(i4, value === lhs ? x : y)) ?? []),
      );
      const outside = results.filter(
        (result) =>
          result instanceof IntegerAttr &&
          (result.value < range.smin ||
            result.value > range.smax ||
            result.unsigned < range.umin ||
            result.unsigned > range.umax),
      );
      expect(outside.map(String), `for ${xs} and ${ys}`).toEqual([]);
    }
    expect(narrowed).toBeGreaterThan(0);
  },
);
