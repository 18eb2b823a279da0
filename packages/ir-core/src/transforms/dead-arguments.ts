import { liveValues } from "../dataflow/liveness.ts";
import { BranchLike } from "../interfaces/control-flow.ts";
import type { Block } from "../ir/block.ts";
import type { Operation } from "../ir/operation.ts";
import type { Value } from "../ir/value.ts";
import { walk } from "../ir/walk.ts";

/** Removes the block arguments that only feed each other, with the ops between them. Returns whether there were any. */
export function removeDeadArguments(root: Operation): boolean {
  const blocks: Block[] = [];
  walk(root, (op) => {
    for (const region of op.regions) {
      for (const block of region.blocks) if (!block.isEntry && block.arguments.length > 0) blocks.push(block);
    }
  });
  if (blocks.length === 0 || !blocks.every(({ branches }) => branches.every((op) => BranchLike.match(op))))
    return false;
  const live = liveValues(root, ({ kind }) => kind === "branch");
  const dead = new Set(blocks.flatMap((block) => block.arguments.filter((argument) => !live.has(argument))));
  if (dead.size === 0) return false;

  const changed = blocks.filter((block) => block.arguments.some((argument) => dead.has(argument)));
  for (const op of new Set(changed.flatMap((block) => block.branches))) {
    op.successors.forEach((block, i) => {
      const branch = BranchLike.match(op)!;
      const values = branch.successorOperands(i).map((use) => use.value);
      branch.setSuccessorOperands(
        i,
        values.filter((_, j) => !dead.has(block.arguments[j])),
      );
    });
  }
  eraseUsers(dead);
  for (const block of changed) block.eraseArguments((argument) => dead.has(argument));
  return true;
}

function eraseUsers(values: ReadonlySet<Value>): void {
  const users = new Set([...values].flatMap((value) => value.users));
  for (const op of users) for (const result of op.results) for (const user of result.users) users.add(user);
  for (const op of users) op.dropReferences();
  for (const op of users) op.erase();
}
