import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { AffineMap, Builder, isDead, Mapping, type Operation, TensorType, type Value } from "@terrace-ir/ir-core";
import { dependentsOf } from "../analysis/kernel.ts";
import { sum } from "../ir/numbers.ts";

// A kernel has one output, and a sparse one starts empty. These rewrites make it so, and return the ops that they make.

export function emptyLike(b: Builder, like: Value, type: TensorType): Value {
  return tensor.empty(b, type, tensor.dynamicSizes(b, type, tensor.sizes(b, like)));
}

function producersOf(values: readonly Value[]): Operation[] {
  return values.flatMap(({ definingOp }) => definingOp ?? []);
}

/** Makes the old contents of an output one more input, so that the result can have other entries. */
export function readInitAsInput(op: linalg.StructuredOp): Operation[] {
  const {
    operation,
    inputs,
    inits: [init],
    indexingMaps,
    iteratorTypes,
    body,
  } = op;
  const b = Builder.before(operation);
  const { type } = init.as(TensorType);
  body.addArgument(type.elementType, operation.location);
  const options = {
    inputs: [...inputs, init],
    inits: [emptyLike(b, init, type)],
    indexingMaps: [...indexingMaps, ...indexingMaps.slice(-1)],
    iteratorTypes,
  };
  const results = linalg.generic(b, options, operation.regions[0].take());
  operation.replaceWith(results);
  return producersOf(results);
}

/** For a kernel that only adds to its output: `C += A * B` becomes `T = A * B` and `C + T`. */
export function addInitAfterwards(op: linalg.StructuredOp): Operation[] {
  const {
    operation,
    inits: [init],
  } = op;
  const b = Builder.before(operation);
  const { type } = init.as(TensorType);
  const [addend] = linalg.generic(b, { ...op, inits: [emptyLike(b, init, type)] }, operation.regions[0].take());
  const indexingMaps = [init, addend, init].map(() => AffineMap.identity(type.rank));
  const results = linalg.generic(
    b,
    { inputs: [init, addend], inits: [emptyLike(b, init, type)], indexingMaps },
    (inner, [x, y]) => [sum(inner, x, y)],
  );
  operation.replaceWith(results);
  return producersOf([addend, ...results]);
}

/** One op for each output, unless one output reads another. The others stay as unread inputs, for their sizes. */
export function splitOutputs({
  operation,
  inputs,
  inits,
  indexingMaps,
  iteratorTypes,
  body,
}: linalg.StructuredOp): Operation[] | undefined {
  const yielded = body.terminator.operands;
  const readers = inits.map((_, i) => dependentsOf(body, body.arguments[inputs.length + i]));
  if (yielded.some((value, i) => readers.some((values, other) => other !== i && values.has(value)))) return undefined;
  const b = Builder.before(operation);
  const results = inits.map((init, i) => {
    const own = inputs.length + i;
    const order = [...[...indexingMaps.keys()].filter((t) => t !== own), own];
    const options = {
      inputs: [...inputs, ...inits].toSpliced(own, 1),
      inits: [init],
      indexingMaps: order.map((t) => indexingMaps[t]),
      iteratorTypes,
    };
    const [result] = linalg.generic(b, options, (inner, elements) => [
      inner.cloneBody(
        body,
        new Mapping(
          order.map((t) => body.arguments[t]),
          elements,
        ),
      )[i],
    ]);
    for (const op of result.definingOp?.regions[0].entry.withoutTerminator.reverse() ?? []) if (isDead(op)) op.erase();
    return result;
  });
  operation.replaceWith(results);
  return producersOf(results);
}
