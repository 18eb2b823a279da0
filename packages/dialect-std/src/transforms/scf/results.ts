import { type Block, Builder, type Operation, type Value } from "@terrace-ir/ir-core";

/** Drops the operands of a terminator, after the first `skip`, whose positions are not kept. */
export function keepOperands(op: Operation, keep: readonly boolean[], skip = 0): void {
  op.setOperands(op.operands.filter((_, i) => i < skip || keep[i - skip]));
}

/** Drops the arguments of a block, after the first `skip`, whose positions are not kept. They must be unused. */
export function keepArguments(block: Block, keep: readonly boolean[], skip = 0): void {
  block.eraseArguments(({ index }) => index >= skip && !keep[index - skip]);
}

/** Replaces an op with one that has only the results that are kept. The others must be unused. */
export function keepResults(op: Operation, keep: readonly boolean[], operands?: readonly Value[]): true {
  const kept = op.results.filter(({ index }) => keep[index]);
  const smaller = Builder.before(op).recreate(op, { operands, resultTypes: kept.map(({ type }) => type) });
  for (const [i, result] of kept.entries()) result.replaceAllUsesWith(smaller.results[i]);
  op.erase();
  return true;
}
