import { memref } from "@terrace-ir/dialect-std";
import { Builder, collect, definePass, type Operation, type Value } from "@terrace-ir/ir-core";
import { IndexInputs } from "../analysis/index-arithmetic.ts";
import * as affine from "../ir/index.ts";
import { affineScopeOf } from "../ir/scope.ts";

/** Indices as affine subscripts that are valid at `op`, if their arithmetic is affine. */
function raised(op: Operation, indices: readonly Value[]): affine.ValueMap | undefined {
  const scope = affineScopeOf(op);
  const inputs = new IndexInputs();
  const subscripts = inputs.map(indices.map((index) => inputs.of(index)));
  return subscripts.operands.every((value) => affine.isValidDim(value, scope)) ? subscripts : undefined;
}

/** Turns each `memref.load` and `memref.store` whose indices are affine into its affine counterpart. */
export function raiseAccesses(root: Operation): void {
  for (const load of collect(root, memref.Load)) {
    const { operation } = load;
    const subscripts = raised(operation, load.indices);
    if (subscripts) operation.replaceWith([affine.load(Builder.before(operation), load.memref, subscripts)]);
  }
  for (const store of collect(root, memref.Store)) {
    const { operation } = store;
    const subscripts = raised(operation, store.indices);
    if (!subscripts) continue;
    affine.store(Builder.before(operation), store.value, store.memref, subscripts);
    operation.erase();
  }
}

export const raiseFromMemRef = definePass({
  name: "affine-raise-from-memref",
  summary: "Turns memref.load and memref.store into affine ops where their indices are affine.",
  run: raiseAccesses,
});
