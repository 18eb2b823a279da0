import type { OpMatcher } from "../define/op.ts";
import { Block } from "./block.ts";
import { Operation } from "./operation.ts";
import type { Region } from "./region.ts";
import type { Value } from "./value.ts";

/** An operation with all that it contains, or the contents of a region or a block. */
export type Scope = Operation | Region | Block;

function forEachChild(scope: Scope, visit: (op: Operation) => void): void {
  if (scope instanceof Operation) {
    for (const region of scope.regions) forEachChild(region, visit);
  } else if (scope instanceof Block) {
    for (let op = scope.first; op; ) {
      const { next } = op;
      visit(op);
      op = next;
    }
  } else {
    for (const block of scope.blocks.length > 1 ? [...scope.blocks] : scope.blocks) forEachChild(block, visit);
  }
}

/**
 * Visits operations before their contents. Returning "skip" leaves the contents out.
 * The callback may erase the operation that it is given, but not a later one: loop over `collect` for that.
 */
export function walk(scope: Scope, visit: (op: Operation) => unknown): void {
  const step = (op: Operation): void => {
    if (visit(op) !== "skip" && op.regions.length > 0) forEachChild(op, step);
  };
  if (scope instanceof Operation) step(scope);
  else forEachChild(scope, step);
}

/** Visits operations after their contents. The callback may erase the operation that it is given. */
export function walkPostOrder(scope: Scope, visit: (op: Operation) => void): void {
  const step = (op: Operation): void => {
    if (op.regions.length > 0) forEachChild(op, step);
    visit(op);
  };
  if (scope instanceof Operation) step(scope);
  else forEachChild(scope, step);
}

/** Views of all operations of one definition or interface, outer ones first. */
export function collect<View>(scope: Scope, kind: OpMatcher<View>): View[] {
  const views: View[] = [];
  walk(scope, (op) => {
    const view = kind.match(op);
    if (view !== undefined) views.push(view);
  });
  return views;
}

/** The first operation that meets a condition. */
export function findOp(scope: Scope, condition: (op: Operation) => boolean): Operation | undefined {
  let found: Operation | undefined;
  walk(scope, (op) => {
    if (!found && condition(op)) found = op;
    return found && "skip";
  });
  return found;
}

/** The values that an operation's regions use but do not define, in order of first use. */
export function capturedValues(op: Operation): Value[] {
  const captured = new Set<Value>();
  for (const region of op.regions) {
    walk(region, (nested) => {
      for (const { value } of nested.operandUses) if (!op.defines(value)) captured.add(value);
    });
  }
  return [...captured];
}
