import type { Context } from "../ir/context.ts";
import { definePass } from "../passes/pass.ts";
import { applyPatterns } from "../rewrite/greedy.ts";
import { PatternSet } from "../rewrite/pattern.ts";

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
  run(op) {
    applyPatterns(op, canonicalizations(op.context));
  },
});
