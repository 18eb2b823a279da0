import { memref, vector } from "@terrace-ir/dialect-std";
import {
  type AffineExpr,
  type Effect,
  MemRefType,
  type Operation,
  ownEffects,
  type Scope,
  type Type,
  type Value,
  VectorType,
  walk,
} from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";
import { IndexInputs } from "./index-arithmetic.ts";
import { resolveViews } from "./views.ts";

/** One way in which an op touches memory. Freeing a buffer counts as writing all of it. */
export interface Access {
  readonly op: Operation;
  readonly kind: "read" | "write";
  /** The memref behind any views that the subscripts could be followed through. Without one, it is any memory. */
  readonly memref?: Value;
  /** The first element, where that is known. The operands need not be valid affine dimensions. */
  readonly subscripts?: affine.ValueMap;
  /** How many elements are touched in each dimension, from the subscripts on. */
  readonly extents: readonly number[];
}

/** Where an op accesses the memref that it names. */
interface Indexing {
  readonly memref: Value;
  readonly subscripts: readonly AffineExpr[];
  readonly extents: readonly number[] | undefined;
}

/** A vector covers the last dimensions of a memref. */
function trailingExtents(base: Value, accessed: Type): number[] | undefined {
  if (!base.is(MemRefType)) return undefined;
  const { rank, elementType } = base.type;
  if (accessed === elementType) return base.type.shape.map(() => 1);
  if (!(accessed instanceof VectorType) || accessed.isScalable || accessed.elementType !== elementType)
    return undefined;
  return accessed.rank > rank
    ? undefined
    : base.type.shape.map((_, d) => accessed.shape[d - rank + accessed.rank] ?? 1);
}

function indexingOf(op: Operation, inputs: affine.Inputs): Indexing | undefined {
  const at = (base: Value, indices: readonly Value[], extents: readonly number[] | undefined): Indexing => ({
    memref: base,
    subscripts: indices.map((index) => inputs.of(index)),
    extents,
  });
  const access = affine.MemoryAccess.match(op);
  if (access) {
    const extents = trailingExtents(access.memref, access.value.type);
    return { memref: access.memref, subscripts: inputs.results(access.subscripts), extents };
  }
  const scalar = memref.Load.match(op) ?? memref.Store.match(op) ?? memref.AtomicRMW.match(op);
  if (scalar) return at(scalar.memref, scalar.indices, trailingExtents(scalar.memref, scalar.memref.type.elementType));
  const load = vector.Load.match(op) ?? vector.MaskedLoad.match(op);
  if (load) return at(load.base, load.indices, trailingExtents(load.base, load.result.type));
  const store = vector.Store.match(op) ?? vector.MaskedStore.match(op);
  if (store) return at(store.base, store.indices, trailingExtents(store.base, store.valueToStore.type));
  const transfer = vector.TransferRead.match(op) ?? vector.TransferWrite.match(op);
  if (!transfer) return undefined;
  const { base, indices, permutation_map: map } = transfer;
  const { shape, isScalable } = ("vector" in transfer ? transfer.vector : transfer.valueToStore).type;
  const extents = indices.map((_, d) => shape[map.results.findIndex((r) => r.kind === "dim" && r.position === d)] ?? 1);
  return at(base, indices, isScalable ? undefined : extents);
}

function accessesOf(op: Operation, effects: readonly Effect[] | undefined): Access[] {
  if (!effects) return [{ op, kind: "write", extents: [] }];
  const inputs = new IndexInputs();
  const indexing = effects.length > 0 ? indexingOf(op, inputs) : undefined;
  return effects.flatMap(({ kind: effect, value }): Access | [] => {
    if (effect === "allocate") return [];
    const kind = effect === "read" ? effect : "write";
    if (!indexing?.extents || indexing.memref !== value) return { op, kind, memref: value, extents: [] };
    const box = resolveViews({ ...indexing, extents: indexing.extents }, inputs);
    return { op, kind, memref: box.memref, subscripts: inputs.map(box.subscripts), extents: box.extents };
  });
}

/**
 * All accesses of the ops in a scope, in the order of the text. An op whose effects are not known writes any memory.
 * `Legality.accessesIn` also knows what calls do.
 */
export function accessesIn(
  scope: Scope,
  effectsOf: (op: Operation) => readonly Effect[] | undefined = ownEffects,
): Access[] {
  const accesses: Access[] = [];
  walk(scope, (op) => {
    accesses.push(...accessesOf(op, effectsOf(op)));
  });
  return accesses;
}
