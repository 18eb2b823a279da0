import {
  type Contribution,
  canonicalize,
  cse,
  defineExtension,
  definePass,
  inlineCalls,
  loopInvariantCodeMotion,
  option,
  type Pipeline,
  type Settings,
} from "@terrace-ir/ir-core";
import { CALL_WORK, WorkEstimate } from "../../analysis/work.ts";
import { dropLoopCounters } from "./drop-counters.ts";
import { narrowDivisions } from "./narrow-divisions.ts";
import { outlineHotLoops } from "./outline-hot-loops.ts";
import { reduceAddresses } from "./reduce-addresses.ts";

export const inlineSmallFunctions = definePass({
  name: "inline-small-functions",
  summary: "Inlines the functions for which a call is a large part of the cost.",
  options: { maxOps: option.integer("The most ops that an inlined function has or runs.", 60) },
  run(root, { maxOps }) {
    const estimate = new WorkEstimate(root);
    inlineCalls(root, { wants: (call, { size }) => size <= maxOps && estimate.of(call) <= maxOps + CALL_WORK });
  },
});

function whenOptimizing(...passes: Pipeline): (settings: Settings) => Pipeline {
  return ({ optimize }) => (optimize > 0 ? passes : []);
}

/** What makes the target subset fast. */
export const speed: Contribution = defineExtension({
  passes: [dropLoopCounters, inlineSmallFunctions, narrowDivisions, outlineHotLoops, reduceAddresses],
  steps: [
    {
      name: "outline-hot-loops",
      stage: "std",
      after: ["lower-memref", "outline-parallel", "lower-execute-region"],
      // Divisions come first, since ranges do not reach into an outlined loop.
      passes: whenOptimizing(canonicalize, inlineSmallFunctions, narrowDivisions, outlineHotLoops),
    },
    {
      name: "optimize-std",
      stage: "std",
      // Hoisting any earlier would hide from an outlined loop how its addresses are related.
      after: ["outline-hot-loops"],
      before: ["check-target-subset"],
      passes: whenOptimizing(cse, reduceAddresses, loopInvariantCodeMotion, cse, canonicalize, dropLoopCounters),
    },
  ],
});
