import { arith, std } from "@terrace-ir/dialect-std";
import {
  Builder,
  Context,
  cloneOp,
  collect,
  DominatorTree,
  i32,
  parseModule,
  printOp,
  resolveLocation,
  SourceFile,
  SymbolTable,
  symbolUses,
  verify,
} from "@terrace-ir/ir-core";
import { expect, test } from "vitest";

const parse = (text) => parseModule(new Context([std]), new SourceFile("in.mlir", text));
const bodyOf = (module) => module.regions[0].entry.first.regions[0];

const SQUARE = `func.func @square(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %product = arith.muli %sum, %sum : i32
  return %product : i32
}`;

const DIAMOND = `func.func @diamond(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%x : i32)
^right:
  %twice = arith.addi %x, %x : i32
  cf.br ^join(%twice : i32)
^join(%y: i32):
  return %y : i32
^never:
  cf.br ^left
}`;

test("uses follow a replacement, and an op in use cannot be erased", () => {
  const { entry } = bodyOf(parse(SQUARE));
  const [x, y] = entry.arguments;
  const [sum, product] = entry.operations;
  expect(sum.results[0].uses.map(({ index }) => index).sort()).toEqual([0, 1]);
  sum.replaceWith([x]);
  expect(product.operands).toEqual([x, x]);
  expect([x.users, y.isUsed, entry.first]).toEqual([[product], false, product]);
  expect(() => product.erase()).toThrow("was erased while its results had uses");
});

test("ops stay in order through many insertions at one place", () => {
  const { entry } = bodyOf(parse(SQUARE));
  const b = Builder.before(entry.last);
  for (let i = 0; i < 40; i++) arith.constant(b, i32, i);
  const ops = entry.operations;
  expect(ops.slice(1).every((op, i) => ops[i].isBefore(op) && !op.isBefore(ops[i]))).toBe(true);
});

test("a clone has its own values and blocks, and prints the same", () => {
  const module = parse(DIAMOND);
  const copy = cloneOp(module);
  const text = printOp(module);
  module.regions[0].entry.first.erase();
  verify(copy);
  expect(printOp(copy)).toBe(text);
});

test("neither arm of a diamond dominates its join", () => {
  const body = bodyOf(parse(DIAMOND));
  const [entry, left, right, join, never] = body.blocks;
  const tree = new DominatorTree(body);
  expect(tree.immediateDominator(join)).toBe(entry);
  expect([entry, left, right].map((block) => tree.dominates(block, join))).toEqual([true, false, false]);
  expect(tree.isReachable(never)).toBe(false);
});

test("an op keeps its position, and hands it to the ops that are built at it", () => {
  const [{ operation }] = collect(parse(SQUARE), arith.MulI);
  const built = arith.constant(Builder.before(operation), i32, 1);
  expect(resolveLocation(built.location)).toMatchObject({ file: "in.mlir", line: 3, column: 14 });
  operation.location = { kind: "file", file: "other.c", line: 7, column: 1 };
  expect(resolveLocation(operation.location)).toMatchObject({ file: "other.c", line: 7 });
});

test("a symbol table renames what would clash, and uses are found", () => {
  const module = parse(`${SQUARE}
    func.func @caller(%x: i32) -> i32 {
      %y = call @square(%x, %x) : (i32, i32) -> i32
      return %y : i32
    }`);
  const table = new SymbolTable(module);
  const name = table.insert(cloneOp(table.lookup("square")));
  expect(name).not.toBe("square");
  verify(module);
  expect(symbolUses(module.regions[0]).map(({ user, reference }) => `${user.name} ${reference}`)).toEqual([
    "func.call @square",
  ]);
});

test("thousands of names that differ in one character stay apart", () => {
  const lines = Array.from({ length: 5000 }, (_, i) => `%v${i + 1} = arith.addi %v${i}, %v${i >> 1} : i32`);
  const { entry } = bodyOf(parse(`func.func @f(%v0: i32) {\n${lines.join("\n")}\nreturn }`));
  const values = [entry.arguments[0], ...entry.withoutTerminator.map((op) => op.results[0])];
  expect(
    entry.withoutTerminator.every((op, i) => op.operand(0) === values[i] && op.operand(1) === values[i >> 1]),
  ).toBe(true);
});
