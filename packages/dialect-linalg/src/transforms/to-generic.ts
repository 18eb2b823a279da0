import { arith } from "@terrace-ir/dialect-std";
import {
  AffineMap,
  Builder,
  collect,
  definePass,
  Elementwise,
  elementTypeOf,
  i1,
  type Operation,
  TensorType,
  type Value,
  walk,
  withTrait,
} from "@terrace-ir/ir-core";
import * as linalg from "../ir/linalg/index.ts";
import * as tensor from "../ir/tensor/index.ts";
import { emptyAs } from "./decompose/tensor-ops.ts";

export const generalizeNamedOps = definePass({
  name: "linalg-generalize-named-ops",
  summary: "Rewrites each named linalg op as the `linalg.generic` that it stands for.",
  run(root) {
    walk(root, (op) => {
      const named = linalg.Generic.is(op) ? undefined : linalg.Structured.match(op);
      if (named) op.replaceWith(linalg.generic(Builder.before(op), named, op.regions[0].take()));
    });
  },
});

function toGeneric(op: Operation): void {
  const like = op.operands.find((operand) => operand.is(TensorType));
  const types = op.resultTypes.filter((type) => type instanceof TensorType);
  const isUnranked = op.operands.some(({ type }) => tensor.isTensor(type) && !(type instanceof TensorType));
  const choosesWhole = arith.Select.match(op)?.condition.type === i1;
  if (!like || types.length === 0 || types.length < op.results.length || isUnranked || choosesWhole) return;

  const b = Builder.before(op);
  const { rank } = like.type;
  const inputs = op.operands;
  const inits = types.map((type) => emptyAs(b, type, tensor.sizes(b, like)));
  const indexingMaps = [...inputs, ...inits].map((operand) =>
    operand.is(TensorType) ? AffineMap.identity(rank) : AffineMap.get(rank, 0, []),
  );
  const body = (b: Builder, elements: readonly Value[]): readonly Value[] =>
    b.recreate(op, { operands: elements.slice(0, inputs.length), resultTypes: types.map(elementTypeOf) }).results;
  op.replaceWith(linalg.generic(b, { inputs, inits, indexingMaps }, body));
}

export const convertElementwiseToLinalg = definePass({
  name: "convert-elementwise-to-linalg",
  summary: "Rewrites each elementwise op on tensors as a `linalg.generic` around the same op on scalars.",
  run(root) {
    for (const op of collect(root, withTrait(Elementwise))) toGeneric(op);
  },
});
