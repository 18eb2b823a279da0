import * as affine from "@terrace-ir/dialect-affine/affine";
import type { Legality } from "@terrace-ir/dialect-affine/analysis";
import type { Block, Operation } from "@terrace-ir/ir-core";

/** One element of memory that each iteration of some loops loads, and then stores. */
export interface Cell {
  readonly load: affine.AffineAccess;
  readonly store: affine.AffineAccess;
  /** Its subscripts, over values from outside the loops. */
  readonly subscripts: affine.ValueMap;
}

/** The cells that the ops of `body` update, which stay the same throughout `loop` and that nothing else there touches. */
export function cellsOf(body: Block, loop: Operation, legality: Legality): Cell[] {
  const direct = body.operations.flatMap((op) =>
    affine.Load.is(op) || affine.Store.is(op) ? (affine.MemoryAccess.match(op) ?? []) : [],
  );
  const all = legality.accessesIn(loop);
  return direct.flatMap((store) => {
    const subscripts = affine.composed(store.subscripts);
    if (!store.isWrite || [store.memref, ...subscripts.operands].some((value) => loop.defines(value))) return [];
    const load = direct.find(({ memref, operation }) => memref === store.memref && operation.isBefore(store.operation));
    if (!load || load.isWrite || !affine.sameValueMap(affine.composed(load.subscripts), subscripts)) return [];
    const others = all.filter(({ op }) => op !== load.operation && op !== store.operation);
    return others.some(({ memref }) => legality.mayAlias(memref, store.memref)) ? [] : { load, store, subscripts };
  });
}
