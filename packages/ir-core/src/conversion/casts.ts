import { UnrealizedConversionCast } from "../builtin/ops.ts";
import type { Operation } from "../ir/operation.ts";
import { collect, type Scope } from "../ir/walk.ts";
import { definePass } from "../passes/pass.ts";
import { foldOp } from "../rewrite/fold.ts";

/** Removes the casts that undo each other or are unused, and returns the others. */
export function reconcileCasts(scope: Scope): Operation[] {
  const casts = collect(scope, UnrealizedConversionCast).map(({ operation }) => operation);
  for (const cast of casts) {
    const original = cast.isUsed && foldOp(cast);
    if (original) cast.replaceWith(original);
  }
  for (const cast of casts.toReversed()) if (cast.block && !cast.isUsed) cast.erase();
  return casts.filter((cast) => cast.block);
}

export const reconcileUnrealizedCasts = definePass({
  name: "reconcile-unrealized-casts",
  summary: "Removes the conversion casts that undo each other.",
  run(op) {
    reconcileCasts(op);
  },
});
