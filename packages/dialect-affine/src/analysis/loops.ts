import {
  capturedValues,
  collect,
  findOp,
  isPure,
  type Operation,
  type Scope,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";

/** The one loop that a loop's body consists of. */
function onlyInnerLoop({ region }: affine.ForOp): affine.ForOp | undefined {
  const { first, last } = region.entry;
  return first?.next === last ? affine.For.match(first) : undefined;
}

/** A loop and those inside it, outermost first, for as long as each body is one loop. */
export function perfectNest(loop: affine.ForOp): affine.ForOp[] {
  const band = [loop];
  for (let inner = onlyInnerLoop(loop); inner; inner = onlyInnerLoop(inner)) band.push(inner);
  return band;
}

/** The `affine.for` loops around an op, outermost first. */
export function enclosingLoops(op: Operation): affine.ForOp[] {
  const loops: affine.ForOp[] = [];
  for (let parent = op.parentOp; parent; parent = parent.parentOp) {
    const loop = affine.For.match(parent);
    if (loop) loops.unshift(loop);
  }
  return loops;
}

/** The `affine.for` loops of a scope that no other one in it encloses. */
export function outermostLoops(scope: Scope): affine.ForOp[] {
  const loops: affine.ForOp[] = [];
  walk(scope, (op) => {
    const loop = affine.For.match(op);
    if (loop) loops.push(loop);
    return loop && "skip";
  });
  return loops;
}

export function isInnermost(loop: affine.ForOp): boolean {
  return !findOp(loop.region, (op) => affine.For.is(op));
}

export function innermostLoops(scope: Scope): affine.ForOp[] {
  return collect(scope, affine.For).filter(isInnermost);
}

/** The values that a loop's bounds depend on. */
export function boundOperands(loop: affine.ForOp): Value[] {
  return [affine.lowerBound(loop), affine.upperBound(loop)].flatMap((bound) => affine.composed(bound).operands);
}

/** Whether a loop has the same range wherever it stands in `outer`. */
export function hasInvariantBounds(loop: affine.ForOp, outer: affine.ForOp): boolean {
  return boundOperands(loop).every((value) => !outer.operation.defines(value));
}

export function opCount(scope: Scope): number {
  let count = 0;
  walk(scope, () => count++);
  return count;
}

/** The values that an op and those inside it take from outside. */
export function usedBy(op: Operation): Value[] {
  return [...op.operands, ...capturedValues(op)];
}

/** Some ops of a block, and all of that block that they take values from. The search goes on through pure ops only. */
export function withProducers(ops: readonly Operation[]): Set<Operation> {
  const needed = new Set(ops);
  const pending = [...ops];
  for (let op = pending.pop(); op; op = pending.pop()) {
    for (const { definingOp: producer } of usedBy(op)) {
      if (!producer || producer.block !== op.block || needed.has(producer)) continue;
      needed.add(producer);
      if (isPure(producer)) pending.push(producer);
    }
  }
  return needed;
}
