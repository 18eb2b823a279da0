import {
  AllocatesOnStack,
  Builder,
  collect,
  constantIndex,
  definePass,
  FunctionLike,
  FunctionType,
  findOp,
  indexType,
  LoopLike,
  type Operation,
  type OpView,
  option,
  SymbolTables,
  typesOf,
} from "@terrace-ir/ir-core";
import { WorkEstimate } from "../../analysis/work.ts";
import * as arith from "../../ir/arith/index.ts";
import * as func from "../../ir/func/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { defineBeside, Outlining } from "../outlining.ts";

/** Below this much work, a call would cost more than better code gains. */
const LEAST_WORK = 200;
/** Well below the 1,000 parameters and results that a WebAssembly function may have. */
const MAX_VALUES = 500;

/** Splits a loop into one over chunks and one inside that over `trips` iterations, which is the old one. */
function stripMine({ operation, lowerBound, upperBound, step, initArgs }: OpView<typeof scf.For>, trips: number): void {
  const b = Builder.after(operation);
  const length = arith.muli(b, step, arith.constant(b, step.type, trips));
  const uses = operation.results.map((result) => result.uses);
  // The distance to the end is exact as an unsigned number, so no bound overflows.
  const [, ...results] = scf.whileLoop(
    b,
    [lowerBound, ...initArgs],
    (b, args) => ({
      condition: arith.cmpi(b, scf.For.view(operation).unsignedCmp ? "ult" : "slt", args[0], upperBound),
      args,
    }),
    (b, [begin, ...carried]) => {
      const end = arith.addi(b, begin, arith.minui(b, arith.subi(b, upperBound, begin), length));
      scf.For.update(b.insert(operation), { lowerBound: begin, upperBound: end, initArgs: carried });
      return [end, ...operation.results];
    },
  );
  for (const [i, each] of uses.entries()) for (const use of each) use.set(results[i]);
}

/** Whether `trips` steps fit in the counter's type. A step that is not constant is taken to be far below 2^64. */
function canStripMine({ step }: OpView<typeof scf.For>, trips: number): boolean {
  const known = constantIndex(step);
  return known === undefined ? step.type === indexType : known > 0 && known * trips < 2 ** (step.type.width - 1);
}

function outline(op: Operation, symbols: SymbolTables): void {
  const outlining = new Outlining(op);
  const { inputs } = outlining;
  if (Math.max(inputs.length, op.results.length) > MAX_VALUES) return;
  const b = Builder.after(op);
  const uses = op.results.map((result) => result.uses);
  const type = FunctionType.get(typesOf(inputs), op.resultTypes);
  const name = defineBeside(op, symbols, { suffix: "loop", type }, (b, args) => {
    outlining.moveTo(b, args);
    return op.results;
  });
  const results = func.call(b, name, inputs, type.results);
  for (const [i, each] of uses.entries()) for (const use of each) use.set(results[i]);
}

/**
 * V8 first runs a function as baseline code, and uses optimized code only from the next call on. So a loop that runs
 * long becomes calls of a function that does a bounded part of it: a chunk of its iterations or, where one iteration is
 * already too long, the loops inside.
 */
export const outlineHotLoops = definePass({
  name: "outline-hot-loops",
  summary: "Moves long loops into functions that are entered often, which an engine with tiers optimizes early.",
  options: { callWork: option.integer("About how many ops one call runs at most.", 1_000_000, 1) },
  run(root, { callWork }) {
    const estimate = new WorkEstimate();
    const symbols = new SymbolTables();
    const visit = (parent: Operation, repeats: boolean): void => {
      for (const op of parent.regions.flatMap((region) => region.blocks.flatMap((block) => block.operations))) {
        if (op.regions.length === 0) continue;
        const isLoop = LoopLike.match(op) !== undefined;
        const inCycle = repeats || op.block?.isEntry === false;
        // Stack memory that is not released inside may be used after the loop, and a return would release it.
        const canMove = isLoop && !findOp(op, (nested) => nested.hasTrait(AllocatesOnStack));
        const trips = Math.floor(callWork / Math.max(1, estimate.ofIteration(op)));
        const loop = scf.For.match(op);
        const isLong = estimate.of(op) > callWork || (loop && !inCycle && !estimate.isCounted(op));
        if (canMove && loop && isLong && trips >= 1 && canStripMine(loop, trips)) {
          stripMine(loop, trips);
          outline(op, symbols);
        } else if (canMove && !isLong && inCycle && estimate.of(op) >= LEAST_WORK) outline(op, symbols);
        else if (isLong || !isLoop || !canMove) visit(op, inCycle || isLoop);
      }
    };
    for (const { operation } of collect(root, FunctionLike)) visit(operation, false);
  },
});
