import { arith, std } from "@terrace-ir/dialect-std";
import {
  AnyType,
  applyConversion,
  Context,
  conversion,
  defineDialect,
  defineOp,
  Pure,
  parseModule,
  printOp,
  TupleType,
  variadic,
  verify,
} from "@terrace-ir/ir-core";
import { fileCheck } from "@terrace-ir/testing";
import { expect, test } from "vitest";

const Pack = defineOp("pair.pack", {
  summary: "Makes a tuple.",
  operands: { items: variadic(AnyType) },
  results: { tuple: AnyType },
  traits: [Pure],
});
const Sum = defineOp("pair.sum", {
  summary: "Adds the two items.",
  operands: { tuple: AnyType },
  results: { sum: AnyType },
  traits: [Pure],
});
const context = new Context([std, defineDialect({ name: "pair", ops: [Pack, Sum] })]);
const convertType = (type) => (type instanceof TupleType ? type.types : undefined);
const pack = conversion(Pack, ({ items }) => [items]);
const sum = conversion(Sum, ({ tuple }, b, c) => arith.addi(b, ...c.parts(tuple)));

const SOURCE = `
!pair = tuple<i32, i32>
func.func private @swap(!pair {pair.note}) -> !pair
func.func @walk(%x: i32, %n: index, %flag: i1) -> i32 {
  %start = "pair.pack"(%x, %x) : (i32, i32) -> !pair
  %end = scf.for %i = %n to %n step %n iter_args(%p = %start) -> !pair {
    %q = func.call @swap(%p) : (!pair) -> !pair
    scf.yield %q : !pair
  }
  cf.cond_br %flag, ^join(%start : !pair), ^join(%end : !pair)
^join(%chosen: !pair):
  %sum = "pair.sum"(%chosen) : (!pair) -> i32
  return %sum : i32
}`;

function convert(spec) {
  const module = parseModule(context, SOURCE);
  applyConversion(module, { convertType, ...spec });
  verify(module);
  return printOp(module);
}

test("functions, calls, loops and branches pass the parts of a value on", () => {
  const output = convert({ patterns: [pack, sum] });
  expect(output).not.toMatch(/tuple|cast/);
  fileCheck(
    output,
    `CHECK: @swap(i32 {pair.note}, i32 {pair.note}) -> (i32, i32)
     CHECK: %[[END:.*]]:2 = scf.for {{.*}} iter_args(%[[A:.*]] = %arg0, %[[B:.*]] = %arg0)
     CHECK:   call @swap(%[[A]], %[[B]])
     CHECK: cf.cond_br %arg2, ^bb1(%arg0, %arg0 : i32, i32), ^bb1(%[[END]]#0, %[[END]]#1 : i32, i32)
     CHECK: ^bb1(%[[X:.*]]: i32, %[[Y:.*]]: i32)
     CHECK: arith.addi %[[X]], %[[Y]]`,
  );
});

test("an illegal op that no pattern converts is a located error", () => {
  expect(() => convert({ patterns: [pack] })).toThrow(
    ":12:10: error: 'pair.sum' op cannot be lowered for the type tuple<i32, i32>",
  );
});

test("a partial conversion rebuilds the value for the op that stays", () => {
  expect(convert({ patterns: [pack], partial: true })).toMatch(
    /unrealized_conversion_cast %\d+, %\d+ : i32, i32 to tuple/,
  );
  const join = (b, tuple, items) => b.create(Pack, { items, tuple }).tuple;
  fileCheck(
    convert({ patterns: [pack], partial: true, join }),
    'CHECK: ^bb1({{.*}}preds\nCHECK-NEXT: "pair.pack"\nCHECK-NEXT: "pair.sum"',
  );
});
