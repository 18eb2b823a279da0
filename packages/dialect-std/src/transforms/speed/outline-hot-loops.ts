import {
  AllocatesOnStack,
  Builder,
  collect,
  definePass,
  FunctionLike,
  FunctionType,
  findOp,
  LoopLike,
  type Operation,
  option,
  SymbolTables,
  typesOf,
} from "@terrace-ir/ir-core";
import { WorkEstimate } from "../../analysis/work.ts";
import * as func from "../../ir/func/index.ts";
import { defineBeside, Outlining } from "../outlining.ts";
import { stripMine } from "./strip-mining.ts";

/** Below this much work, a call would cost more than better code gains. */
const LEAST_WORK = 200;
/** Well below the 1,000 parameters and results that a WebAssembly function may have. */
const MAX_VALUES = 500;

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
        const isLong = estimate.of(op) > callWork || (isLoop && !inCycle && !estimate.isCounted(op));
        const chunk = canMove && isLong && trips >= 1 && stripMine(op, trips);
        if (chunk) outline(chunk, symbols);
        else if (canMove && !isLong && inCycle && estimate.of(op) >= LEAST_WORK) outline(op, symbols);
        else if (isLong || !isLoop || !canMove) visit(op, inCycle || isLoop);
      }
    };
    for (const { operation } of collect(root, FunctionLike)) visit(operation, false);
  },
});
