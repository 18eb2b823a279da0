import type { Context } from "../ir/context.ts";
import { option } from "../passes/options.ts";
import { definePass } from "../passes/pass.ts";
import { applyPatterns } from "../rewrite/greedy.ts";
import { PatternSet } from "../rewrite/pattern.ts";
import { removeDeadArguments } from "./dead-arguments.ts";

const patternSets = new WeakMap<Context, PatternSet>();

function canonicalizations(context: Context): PatternSet {
  if (!patternSets.has(context)) {
    patternSets.set(context, new PatternSet(context.contributions.flatMap((each) => each.canonicalizations ?? [])));
  }
  return patternSets.get(context)!;
}

export const canonicalize = definePass({
  name: "canonicalize",
  summary: "Folds constants, removes dead code and applies every dialect's simplifications.",
  options: {
    regionSimplify: option.choice("Whether dead block arguments go too.", ["normal", "aggressive", "disabled"]),
    topDown: option.flag("Has no effect: rewriting always starts at the top.", true),
    maxIterations: option.integer("Has no effect: rewriting always reaches a fixed point.", 10, -1),
    testConvergence: option.flag("Has no effect: rewriting without end is always an error."),
  },
  run(op, { regionSimplify }) {
    do applyPatterns(op, canonicalizations(op.context));
    while (regionSimplify !== "disabled" && removeDeadArguments(op));
  },
});
