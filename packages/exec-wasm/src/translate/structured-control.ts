import { arith, scf } from "@terrace-ir/dialect-std";
import type { OpView, Region, Value } from "@terrace-ir/ir-core";
import { block, br, brIf, brTable, type Code, END, Label, loop, select, when } from "../binary/code.ts";
import { i32, i64 } from "../binary/instructions.ts";
import { type Frame, type Rules, rule } from "./frame.ts";
import { INT64, integerOps, resized, truncated } from "./integers.ts";
import { scalarOf } from "./representation.ts";
import { compareIntegers } from "./scalar-rules.ts";

/** A region of one block, which passes what it yields to `to`. */
function yielding(region: Region, to: readonly Value[], frame: Frame): Code {
  return [frame.body(region.entry), frame.pass(region.entry.terminator.operands, to)];
}

/** `if (i < end) do { body; i += step } while (i < end)`, so that an iteration takes one branch. */
function forLoop(view: OpView<typeof scf.For>, frame: Frame): Code {
  const { lowerBound, upperBound, step, initArgs, unsignedCmp, operation } = view;
  const [region] = operation.regions;
  const [induction, ...carried] = region.entry.arguments;
  const [type, counter] = [scalarOf(induction.type), frame.local(induction)];
  const goesOn = compareIntegers(unsignedCmp ? "ult" : "slt", counter, frame.read(upperBound), type);
  const repeated = loop((again) => [
    yielding(region, carried, frame),
    counter.set(truncated(integerOps(type).add(counter, frame.read(step)), type)),
    brIf(again, goesOn),
  ]);
  for (const [i, result] of operation.results.entries()) frame.inline(result, frame.local(carried[i]));
  const [from, to] = [lowerBound, upperBound].map(arith.constantInteger);
  const alwaysRuns = from !== undefined && to !== undefined && from >= 0n && from < to;
  return [
    frame.pass([lowerBound, ...initArgs], region.entry.arguments),
    alwaysRuns ? repeated : when(goesOn, repeated),
  ];
}

function whileLoop({ inits, before, after, operation }: OpView<typeof scf.While>, frame: Frame): Code {
  const [condition, ...passed] = before.entry.terminator.operands;
  const exits = after.entry.arguments;
  for (const [i, result] of operation.results.entries()) frame.inline(result, frame.local(exits[i]));
  return [
    frame.pass(inits, before.entry.arguments),
    loop((again) => [
      frame.body(before.entry),
      frame.pass(passed, exits),
      when(frame.read(condition), [yielding(after, before.entry.arguments, frame), br(again)]),
    ]),
  ];
}

/** Runs the arm whose case equals an integer, or else the last arm. No arm may run into the next. */
export function switchOn(flag: Value, cases: readonly bigint[], arms: readonly Code[], frame: Frame): Code {
  const labels = arms.map(() => new Label("block"));
  const otherwise = labels[cases.length];
  const value = resized(frame.read(flag), scalarOf(flag.type), INT64, "s");
  const [low, high] = cases.reduce(
    ([low, high], each) => [each < low ? each : low, each > high ? each : high],
    [cases[0], cases[0]],
  );
  const dispatch = (): Code => {
    if (cases.length < 4 || high - low > Math.min(4 * cases.length, 60_000))
      return [cases.map((each, i) => brIf(labels[i], i64.eq(value, i64.const(each)))), br(otherwise)];
    const table = Array.from({ length: Number(high - low) + 1 }, () => otherwise);
    for (let i = cases.length - 1; i >= 0; i--) table[Number(cases[i] - low)] = labels[i];
    const index = i64.sub(value, i64.const(low));
    return brTable(select(i64.lt_u(index, i64.const(table.length)), i32.wrap(index), i32.const(-1)), table, otherwise);
  };
  return [labels.toReversed().map((label) => label.open), dispatch(), arms.map((arm) => [END, arm])];
}

export const structuredRules: Rules = [
  rule(scf.For, forLoop),
  rule(scf.While, whileLoop),
  rule(scf.If, ({ condition, thenRegion, elseRegion, operation: { results } }, frame) =>
    when(
      frame.read(condition),
      yielding(thenRegion, results, frame),
      elseRegion.isEmpty ? undefined : yielding(elseRegion, results, frame),
    ),
  ),
  rule(scf.IndexSwitch, ({ arg, cases, caseRegions, defaultRegion, operation: { results } }, frame) =>
    block((done) => {
      const arms = [...caseRegions, defaultRegion].map((region) => [yielding(region, results, frame), br(done)]);
      return switchOn(arg, cases.map(BigInt), arms, frame);
    }),
  ),
];
