import {
  type Builder,
  constantIndex,
  type MixedIndex,
  type Operation,
  type OpView,
  type Pattern,
  pattern,
  type Value,
} from "@terrace-ir/ir-core";
import { type Dimension, dimensionsOf } from "../../analysis/work.ts";
import * as arith from "../../ir/arith/index.ts";
import { gridFields } from "../../ir/scf/forall.ts";
import * as scf from "../../ir/scf/index.ts";
import { foldIndex, indexValue } from "../../ir/shaping/index.ts";
import { ParallelLoop } from "../../lowering/scf/parallel-loop.ts";
import { keepArguments, keepOperands, keepResults } from "./results.ts";

function inlineShortLoop(loop: OpView<typeof scf.For>) {
  const { operation, region, lowerBound, initArgs } = loop;
  const trips = scf.constantTripCount(loop);
  if (trips === 0n) return initArgs;
  if (trips === 1n) return region.entry.inlineBefore(operation, [lowerBound, ...initArgs]);
  const { first, terminator } = region.entry;
  return (
    trips !== undefined &&
    first === terminator &&
    !terminator.operands.some((value) => operation.defines(value)) &&
    terminator.operands
  );
}

/** Drops the carried values that never change, that nothing needs, or that repeat another. */
function dropCarried({ operation, region: { entry }, initArgs, results }: OpView<typeof scf.For>): boolean {
  const { terminator } = entry;
  const carried = entry.arguments.slice(1);
  const firstYielding = new Map<Value, number>();
  const keep = initArgs.map((init, i) => {
    const yielded = terminator.operand(i);
    const twin = firstYielding.get(yielded);
    const replace = (argument: Value, result: Value): false => {
      carried[i].replaceAllUsesWith(argument);
      results[i].replaceAllUsesWith(result);
      return false;
    };
    if (yielded === carried[i] || yielded === init || !(carried[i].isUsed || results[i].isUsed))
      return replace(init, init);
    if (twin !== undefined && initArgs[twin] === init) return replace(carried[twin], results[twin]);
    firstYielding.set(yielded, i);
    return true;
  });
  if (!keep.includes(false)) return false;
  keepOperands(terminator, keep);
  keepArguments(entry, keep, 1);
  keepOperands(operation, keep, 3);
  return keepResults(operation, keep);
}

type While = OpView<typeof scf.While>;

/** Drops the arguments of the first region that never change or that nothing uses. */
function dropWhileInputs({ operation, inits, before, after }: While): boolean {
  const { args } = scf.Condition.view(before.entry.terminator);
  const { terminator } = after.entry;
  const keep = before.entry.arguments.map((argument, i) => {
    const yielded = terminator.operand(i);
    const origin = yielded.argumentOf === after.entry ? args[yielded.index] : yielded;
    if (origin === argument || origin === inits[i]) argument.replaceAllUsesWith(inits[i]);
    return argument.isUsed;
  });
  if (!keep.includes(false)) return false;
  keepOperands(terminator, keep);
  keepArguments(before.entry, keep);
  keepOperands(operation, keep);
  return true;
}

/** Drops what the condition passes on, where that comes from outside, is unused, or repeats another. */
function dropWhileOutputs({ operation, before, after, results }: While): boolean {
  const test = scf.Condition.view(before.entry.terminator);
  const received = after.entry.arguments;
  const positions = new Map<Value, number>();
  const keep = test.args.map((value, i) => {
    const twin = positions.get(value);
    const same =
      twin !== undefined ? [received[twin], results[twin]] : operation.defines(value) ? undefined : [value, value];
    if (same) {
      received[i].replaceAllUsesWith(same[0]);
      results[i].replaceAllUsesWith(same[1]);
    }
    const isNeeded = received[i].isUsed || results[i].isUsed;
    if (isNeeded) positions.set(value, i);
    return isNeeded;
  });
  if (!keep.includes(false)) return false;
  keepOperands(test.operation, keep, 1);
  keepArguments(after.entry, keep);
  return keepResults(operation, keep);
}

function tripsOf({ from, to, step }: Dimension): number | undefined {
  const [lower, upper, stride] = [from, to, step].map(constantIndex);
  if (lower === undefined || upper === undefined || stride === undefined || stride <= 0) return undefined;
  return Math.max(0, Math.ceil((upper - lower) / stride));
}

function setGrid(b: Builder, op: Operation, dimensions: readonly Dimension[]): true {
  const [from, to, step] = (["from", "to", "step"] as const).map((bound) => dimensions.map((each) => each[bound]));
  const values = (bounds: readonly MixedIndex[]): Value[] => bounds.map((each) => indexValue(b, each));
  if (scf.Forall.is(op)) scf.Forall.update(op, gridFields({ from, to, step }));
  else scf.Parallel.update(op, { lowerBound: values(from), upperBound: values(to), step: values(step) });
  return true;
}

/** Drops a parallel loop without iterations, and the dimensions that have one. A loop that is mapped to a device stays. */
function dropShortDimensions({ operation: op }: { readonly operation: Operation }, b: Builder) {
  const dimensions = dimensionsOf(op) ?? [];
  const trips = dimensions.map(tripsOf);
  if (trips.includes(0)) return op.operands.slice(op.operands.length - op.results.length);
  if (!trips.includes(1) || op.attribute("mapping")) return false;
  if (trips.every((each) => each === 1)) {
    const loop = ParallelLoop.match(op);
    loop?.serialize();
    return loop !== undefined;
  }
  const body = op.regions[0].entry;
  for (const [d, { from }] of dimensions.entries())
    if (trips[d] === 1) body.arguments[d].replaceAllUsesWith(indexValue(b, from));
  body.eraseArguments(({ index }) => trips[index] === 1);
  return setGrid(
    b,
    op,
    dimensions.filter((_, d) => trips[d] !== 1),
  );
}

function mergeNestedParallel({ operation, region: { entry } }: OpView<typeof scf.Parallel>, b: Builder): boolean {
  const inner = entry.first;
  if (
    !inner ||
    !scf.Parallel.is(inner) ||
    inner.next !== entry.last ||
    inner.operands.some((value) => operation.defines(value))
  )
    return false;
  if ([operation, inner].some((op) => op.results.length + op.discardableAttributes.length > 0)) return false;
  const body = inner.regions[0].entry;
  setGrid(
    b,
    operation,
    [operation, inner].flatMap((op) => dimensionsOf(op) ?? []),
  );
  body.inlineBefore(
    inner,
    body.arguments.map(({ type, location }) => entry.addArgument(type, location)),
  );
  inner.erase();
  return true;
}

export const loopPatterns: readonly Pattern[] = [
  pattern(scf.For, inlineShortLoop),
  pattern(scf.For, dropCarried),
  pattern(
    scf.While,
    ({ operation, inits, before: { entry } }) =>
      arith.constantInteger(entry.terminator.operand(0)) === 0n && entry.inlineBefore(operation, inits).slice(1),
  ),
  pattern(scf.While, dropWhileOutputs),
  pattern(scf.While, dropWhileInputs),
  pattern(scf.Parallel, dropShortDimensions),
  pattern(scf.Parallel, mergeNestedParallel),
  pattern(scf.Forall, dropShortDimensions),
  pattern(scf.Forall, ({ operation, dynamicLowerBound, dynamicUpperBound, dynamicStep }, b) => {
    if (![...dynamicLowerBound, ...dynamicUpperBound, ...dynamicStep].some((bound) => foldIndex(bound) !== bound))
      return false;
    const fold = ({ from, to, step }: Dimension) => ({
      from: foldIndex(from),
      to: foldIndex(to),
      step: foldIndex(step),
    });
    return setGrid(b, operation, dimensionsOf(operation)?.map(fold) ?? []);
  }),
];
