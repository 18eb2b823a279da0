import { arith, std } from "@terrace-ir/dialect-std";
import {
  applyPatterns,
  Context,
  collect,
  defineExtension,
  definePass,
  option,
  parseModule,
  parsePassFlags,
  parsePipeline,
  pattern,
  runPipeline,
  sortSteps,
} from "@terrace-ir/ir-core";
import { expect, test } from "vitest";

const SOURCE = `
func.func @outer(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
module @inner {
  func.func @nested() { return }
}`;

function recorder() {
  const seen = [];
  const pass = definePass({
    name: "record",
    summary: "Records where it runs.",
    options: { tileSize: option.integer("A size.", 8, 1) },
    run: (op, { tileSize }) => seen.push(`${op.attribute("sym_name") ?? op.name} ${tileSize}`),
  });
  return { seen, context: new Context([std, defineExtension({ passes: [pass] })]) };
}

test("a nested pipeline runs on the ops that it names, with its options", () => {
  const { seen, context } = recorder();
  const text = "builtin.module(record, func.func(record{tile-size=2}), builtin.module(func.func(record)))";
  runPipeline(parseModule(context, SOURCE), parsePipeline(context, text));
  expect(seen).toEqual(["builtin.module 8", '"outer" 2', '"nested" 8']);
});

test("a wrong pass, option or value is named, with the nearest right one", () => {
  const { context } = recorder();
  expect(() => parsePassFlags(context, ["--recrod"])).toThrow("did you mean 'record'?");
  expect(() => parsePassFlags(context, ["--record=tile-sise=2"])).toThrow("did you mean 'tile-size'?");
  expect(() => parsePassFlags(context, ["--record=tile-size=0"])).toThrow("expects an integer of at least 1, got '0'");
  expect(() => parsePipeline(context, "func.func(record")).toThrow("<pipeline>:1:17: error: expected ',' or ')'");
});

test("verification names the pass that broke the IR", () => {
  const context = new Context(std);
  const vandal = definePass({
    name: "vandal",
    summary: "Drops an operand.",
    run: (op) => collect(op, arith.AddI)[0].operation.setOperands([]),
  });
  expect(() => runPipeline(parseModule(context, SOURCE), [vandal])).toThrow(
    /:3:8: error: the pass 'vandal' left invalid IR/,
  );
});

test("an analysis is computed again only after the IR changes", () => {
  let runs = 0;
  const analysis = () => ++runs;
  const asks = definePass({ name: "asks", summary: "Asks.", run: (op, _, analyses) => analyses.get(analysis, op) });
  const changes = definePass({ name: "changes", summary: "Changes.", run: (op) => op.regions[0].entry.last.erase() });
  runPipeline(parseModule(new Context(std), SOURCE), [asks, asks, changes, asks]);
  expect(runs).toBe(2);
});

test("patterns that undo each other are an error, not a hang", () => {
  const module = parseModule(new Context(std), SOURCE);
  const again = pattern(arith.AddI, ({ lhs, rhs }, b) => b.create(arith.AddI, { lhs, rhs }).result);
  expect(() => applyPatterns(module, [again])).toThrow("is rewritten without end");
});

const step = (name, stage, order = {}) => defineExtension({ steps: [{ name, stage, ...order, passes: () => [] }] });

test("steps sort by stage and by what they name, whatever the order of installation", () => {
  const extensions = [
    step("a", "std"),
    step("b", "loops", { after: ["c"] }),
    step("c", "loops"),
    step("d", "loops", { before: ["c"] }),
  ];
  for (const order of [extensions, extensions.toReversed()]) {
    const names = sortSteps(new Context(order)).map(({ name }) => name);
    expect(names.filter((name) => name.length === 1)).toEqual(["d", "c", "b", "a"]);
  }
});

test("a cycle of steps names them", () => {
  const context = new Context([step("a", "std", { after: ["b"] }), step("b", "std", { after: ["a"] })]);
  expect(() => sortSteps(context)).toThrow("'a' runs after 'b' runs after 'a'");
});
