import { Terminator } from "../define/traits.ts";
import { LoopLike } from "../interfaces/control-flow.ts";
import { isPure } from "../interfaces/effects.ts";
import { reversePostOrder } from "../ir/dominance.ts";
import type { Operation } from "../ir/operation.ts";
import { capturedValues, walkPostOrder } from "../ir/walk.ts";
import { definePass } from "../passes/pass.ts";

function isInvariant(op: Operation, loop: Operation): boolean {
  for (const { value } of op.operandUses) if (loop.defines(value)) return false;
  return !op.hasTrait(Terminator) && isPure(op) && !capturedValues(op).some((value) => loop.defines(value));
}

export const loopInvariantCodeMotion = definePass({
  name: "loop-invariant-code-motion",
  summary: "Moves the pure ops whose operands no iteration changes out of their loops.",
  run(root) {
    walkPostOrder(root, (loop) => {
      if (loop.regions.length === 0 || loop === root) return;
      for (const block of LoopLike.match(loop)?.regions.flatMap(reversePostOrder) ?? []) {
        for (const op of block.operations) if (isInvariant(op, loop)) op.moveBefore(loop);
      }
    });
  },
});
