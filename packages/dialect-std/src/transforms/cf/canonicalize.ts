import {
  type AnyOpDefinition,
  BranchLike,
  type Builder,
  constantOf,
  isScalar,
  Mapping,
  type Operation,
  type Pattern,
  pattern,
  type Rewritten,
  sameItems,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as cf from "../../ir/cf/index.ts";

/** How many empty blocks a branch is followed through. A longer way may be a cycle. */
const MAX_FORWARDS = 64;

/** Where a branch ends up after the blocks that only branch on, if it passes any. */
function forwarded(start: Required<cf.Destination>): Required<cf.Destination> | undefined {
  let { block, operands } = start;
  for (let steps = 0; steps < MAX_FORWARDS; steps++) {
    const branch = cf.Branch.match(block.first);
    if (!branch || block.arguments.some((argument) => argument.uses.some((use) => use.owner !== branch.operation))) {
      return steps > 0 ? { block, operands } : undefined;
    }
    operands = new Mapping(block.arguments, operands).getAll(branch.destOperands);
    block = branch.dest;
  }
  return undefined;
}

function destinationsOf(op: Operation): Required<cf.Destination>[] {
  const branch = BranchLike.match(op);
  return op.successors.map((block, i) => ({
    block,
    operands: branch?.successorOperands(i).map((use) => use.value) ?? [],
  }));
}

function isSame(p: cf.Destination, q: cf.Destination): boolean {
  return p.block === q.block && sameItems(p.operands ?? [], q.operands ?? []);
}

/** The index of the successor that must be taken: by a constant, or since the only way here tested the same. */
function decided(op: Operation): number | undefined {
  const [only, other] = op.block?.branches ?? [];
  const earlier = other || only === op ? undefined : cf.CondBranch.match(only);
  if (earlier && earlier.condition === cf.CondBranch.match(op)?.condition)
    return Number(earlier.falseDest === op.block);
  return BranchLike.match(op)?.takenSuccessor?.(constantOf);
}

function simplify(op: Operation, b: Builder): Rewritten {
  const destinations = destinationsOf(op);
  const taken = destinations.every((each) => isSame(each, destinations[0])) ? 0 : decided(op);
  if (taken !== undefined && !cf.Branch.is(op)) {
    cf.br(b, destinations[taken].block, destinations[taken].operands);
    return [];
  }
  const shorter = destinations.map(forwarded);
  if (shorter.every((each) => !each)) return false;
  op.setSuccessors(shorter.map((each, i) => (each ?? destinations[i]).block));
  for (const [i, each] of shorter.entries()) if (each) BranchLike.match(op)?.setSuccessorOperands(i, each.operands);
  return true;
}

export const canonicalizations: readonly Pattern[] = [
  pattern(cf.Assert, ({ arg }) => (arith.constantInteger(arg) ? [] : false)),
  pattern(cf.Branch, ({ operation, dest, destOperands }) => {
    const { block } = operation;
    if (!block || dest === block || dest.branches.length > 1 || destOperands.some((value) => value.block === dest))
      return false;
    operation.erase();
    dest.mergeInto(block, destOperands);
    return true;
  }),
  pattern(cf.CondBranch, ({ condition, trueDest, falseDest, trueDestOperands, falseDestOperands }, b) => {
    const isOnlyWay = trueDest === falseDest && trueDest.branches.length === 2;
    if (!isOnlyWay || !trueDest.arguments.every(({ type }) => isScalar(type))) return false;
    cf.br(
      b,
      trueDest,
      trueDestOperands.map((value, i) => arith.select(b, condition, value, falseDestOperands[i])),
    );
    return [];
  }),
  pattern(cf.Switch, ({ operation, flag, defaultDestination, defaultOperands }, b) => {
    const fallback = { block: defaultDestination, operands: defaultOperands };
    const cases = cf.switchCases(operation);
    // Of two cases with one value the first counts, so the other must not come to light.
    if (new Set(cases.map(({ value }) => value)).size < cases.length) return false;
    const needed = cases.filter((each) => !isSame(each, fallback));
    if (needed.length === cases.length) return false;
    cf.switchOn(b, flag, fallback, needed);
    return [];
  }),
  ...[cf.Branch, cf.CondBranch, cf.Switch].map((kind: AnyOpDefinition) =>
    pattern(kind, ({ operation }, b) => simplify(operation, b)),
  ),
];
