import { collect, isPure } from "@terrace-ir/ir-core";
import type { Legality } from "../analysis/legality.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";

/** Each access that might leave is held against all others, so from a loop with more of them only pure ops do. */
const MAX_ACCESSES = 1000;

/** Moves before a loop those ops of its body that do the same in every iteration, loads and stores among them. */
export function hoistInvariants(loop: affine.ForOp, legality: Legality): void {
  const accesses = legality.accessesIn(loop.operation);
  for (const op of loop.region.entry.withoutTerminator) {
    if (accesses.length > MAX_ACCESSES && !isPure(op)) continue;
    if (!legality.hoist(op, loop, accesses)) op.moveBefore(loop.operation);
  }
}

export const loopInvariantCodeMotion = defineLoopPass({
  name: "affine-loop-invariant-code-motion",
  summary: "Moves ops that do the same in every iteration, loads and stores among them, out of affine loops.",
  run(root, _, legality) {
    for (const loop of collect(root, affine.For).reverse()) hoistInvariants(loop, legality);
  },
});
