import {
  Builder,
  collect,
  constantIndex,
  definePass,
  i32,
  type OpView,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { addressUse } from "./reduce-addresses.ts";

type Loop = OpView<typeof scf.For>;

/** What each iteration adds to a carried value, if that is an address which each iteration accesses. */
function strideOf({ region: { entry } }: Loop, carried: Value): number | undefined {
  const next = arith.AddI.producing(entry.terminator.operand(carried.index - 1));
  if (carried.type !== i32 || next?.lhs !== carried) return undefined;
  const pointers = carried.users.filter((op) => llvm.IntToPtr.is(op)).map((op) => op.results[0]);
  const isAccessed = pointers.some(({ uses }) =>
    uses.some((use) => use.owner.block === entry && addressUse(use.owner) === use),
  );
  return isAccessed ? constantIndex(next.rhs) : undefined;
}

function countByAddress(loop: Loop, position: number, stride: number): void {
  const { operation, lowerBound, upperBound, step, initArgs, unsignedCmp, region } = loop;
  const outer = Builder.before(operation);
  const repeat = (b: Builder): readonly Value[] => {
    const laterTrips = arith.divui(
      b,
      arith.subi(b, arith.subi(b, upperBound, lowerBound), arith.constant(b, step.type, 1)),
      step,
    );
    const trips = arith.addi(b, arith.convert(b, laterTrips, i32, { unsigned: true }), arith.constant(b, i32, 1));
    const end = arith.addi(b, initArgs[position], arith.muli(b, trips, arith.constant(b, i32, stride)));
    const before = region.take();
    const { terminator } = before.entry;
    const args = terminator.operands;
    before.entry.eraseArguments(({ index }) => index === 0);
    const last = Builder.before(terminator);
    last.create(scf.Condition, { condition: arith.cmpi(last, "ne", args[position], end), args });
    terminator.erase();
    const after = b.region(typesOf(args), (b, results) => b.create(scf.Yield, { results }));
    return b.create(scf.While, { inits: initArgs, results: typesOf(args), before, after }).results;
  };
  const runs = arith.cmpi(outer, unsignedCmp ? "ult" : "slt", lowerBound, upperBound);
  operation.replaceWith(scf.ifThen(outer, runs, repeat, () => initArgs));
}

/**
 * A loop that needs its counter only to end, and steps an address, ends at the last address instead. The address cannot
 * come to that value early, since it would first have to go all the way around the 4 GiB of memory.
 */
export const dropLoopCounters = definePass({
  name: "drop-loop-counters",
  summary: "Ends loops by an address that they step, where nothing else uses their counter.",
  on: "function",
  run(root) {
    for (const loop of collect(root, scf.For)) {
      const [counter, ...carried] = loop.region.entry.arguments;
      if (counter.isUsed || !constantIndex(loop.step)) continue;
      const strides = carried.map((each) => strideOf(loop, each));
      const position = strides.findIndex((stride) => stride);
      if (position >= 0) countByAddress(loop, position, strides[position] ?? 0);
    }
  },
});
