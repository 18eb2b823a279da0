import { arith, memref } from "@terrace-ir/dialect-std";
import {
  BranchLike,
  FunctionLike,
  ownEffects,
  RegionBranchLike,
  ReturnLike,
  type Use,
  type Value,
  ViewLike,
} from "@terrace-ir/ir-core";

export function isFunctionArgument({ argumentOf }: Value): boolean {
  return argumentOf?.isEntry === true && FunctionLike.match(argumentOf.parentOp) !== undefined;
}

/** Whether the op that defines a value says that it allocates it. */
export function isAllocated(value: Value): boolean {
  const effects = value.definingOp && ownEffects(value.definingOp);
  return effects?.some((effect) => effect.kind === "allocate" && effect.value === value) ?? false;
}

/** The memrefs one of whose buffers this one shows: through a view, a selection or control flow. */
export function flowsFrom(value: Value): Value[] | undefined {
  const { definingOp: op, argumentOf: block } = value;
  const view = ViewLike.match(op);
  if (view?.view === value) return [view.source];
  if (op && memref.DistinctObjects.is(op)) return [op.operand(value.index)];
  const select = arith.Select.match(op);
  if (select) return [select.true_value, select.false_value];
  if (block && !block.isEntry) {
    const passed = block.branches.flatMap((branch) =>
      branch.successors.flatMap((to, i) =>
        to === block ? [BranchLike.match(branch)?.successorOperands(i)[value.index]?.value] : [],
      ),
    );
    return passed.every((each) => each !== undefined) ? passed : undefined;
  }
  const edges = RegionBranchLike.match(op ?? block?.parentOp)?.edges ?? [];
  const passed = edges.flatMap(({ operands, inputs }) => operands[inputs.indexOf(value)]?.value ?? []);
  return passed.length > 0 ? passed : undefined;
}

/** The values that a use passes a memref on to, none for a plain access. It is undefined if the trail ends there. */
export function flowsTo(use: Use): readonly Value[] | undefined {
  const { owner, value } = use;
  if (owner.hasTrait(ReturnLike) && FunctionLike.match(owner.parentOp)) return [];
  const edges = [owner, owner.parentOp].flatMap((op) => RegionBranchLike.match(op)?.edges ?? []);
  const targets = [
    ...edges.flatMap(({ operands, inputs }) => inputs[operands.indexOf(use)] ?? []),
    ...owner.successors.flatMap(
      (block, i) => block.arguments[BranchLike.match(owner)?.successorOperands(i).indexOf(use) ?? -1] ?? [],
    ),
    ...owner.results.filter((result) => memref.isMemRef(result) && flowsFrom(result)?.includes(value)),
  ];
  if (targets.length > 0) return targets;
  const isAccess = ownEffects(owner)?.some((effect) => effect.value === value);
  return isAccess || memref.Dim.is(owner) || memref.Rank.is(owner) ? [] : undefined;
}

/** Whether anything that `flowsFrom` cannot trace may get hold of a buffer before its function returns. */
export function escapes(buffer: Value): boolean {
  const aliases = new Set([buffer]);
  for (const alias of aliases) {
    for (const use of alias.uses) {
      const targets = flowsTo(use);
      if (!targets) return true;
      for (const target of targets) aliases.add(target);
    }
  }
  return false;
}

/** The memref that a chain of views starts from. */
export function viewedBuffer(value: Value): Value {
  for (let view = ViewLike.match(value.definingOp); view?.view === value; view = ViewLike.match(value.definingOp)) {
    value = view.source;
  }
  return value;
}

/** Whether two values are one memref. */
export function isSameBuffer(a: Value, b: Value | undefined): boolean {
  const global = memref.GetGlobal.producing(a);
  return a === b || (global !== undefined && global.name === memref.GetGlobal.producing(b)?.name);
}
