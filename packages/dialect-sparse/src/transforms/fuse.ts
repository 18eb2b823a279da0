import { fuseProducer } from "@terrace-ir/dialect-linalg";
import * as linalg from "@terrace-ir/dialect-linalg/linalg";
import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { arith } from "@terrace-ir/dialect-std";
import {
  cloneRegion,
  constantOf,
  everyEffect,
  findOp,
  isEffectFree,
  Mapping,
  type Operation,
  type Pattern,
  pattern,
  TensorType,
  type Value,
} from "@terrace-ir/ir-core";
import { isEmpty } from "../analysis/kernel.ts";
import { isSemiringOp, isZeroConstant } from "../analysis/sparsity.ts";
import { isSparse, isZero } from "../ir/encoding.ts";
import { Convert } from "../ir/tensor-ops.ts";
import { emptyLike } from "./outputs.ts";

/** Whether all that a structured op does is to set its output to zero. */
function clears({ inputs, inits, indexingMaps, body }: linalg.StructuredOp): boolean {
  const [yielded] = body.terminator.operands;
  const value = yielded?.argumentOf === body ? inputs[yielded.index] : yielded;
  return (
    inits.length === 1 && indexingMaps[inputs.length].isPermutation && value !== undefined && isZeroConstant(value)
  );
}

function isAllZero(value: Value): boolean {
  const producer = linalg.Structured.match(value.definingOp);
  return isEmpty(value) || isZero(arith.splatOf(constantOf(value))) || (producer !== undefined && clears(producer));
}

/** Whether the work of `producer` may be done at `consumer`: nothing between them writes or calls, as a clock does. */
function canSink(producer: Operation, consumer: Operation): boolean {
  const isQuiet = (op: Operation): boolean => everyEffect(op, ({ kind }) => kind === "read" || kind === "allocate");
  let op: Operation | undefined = producer;
  for (let steps = 0; op && op !== consumer && steps < MAX_DISTANCE && isQuiet(op); steps++) op = op.next;
  return op === consumer;
}

const MAX_DISTANCE = 256;

/** The one producer of a value that nothing else uses. */
function soleProducer(value: Value, consumer: Operation): linalg.StructuredOp | undefined {
  const producer = value.hasOneUse ? linalg.Structured.match(value.definingOp) : undefined;
  return producer?.inits.length === 1 && canSink(producer.operation, consumer) ? producer : undefined;
}

/** A sparse tensor of zeros has no entries. */
const foldZeroFill = pattern(linalg.Structured, (op, b) => {
  const [init] = op.inits;
  return (
    clears(op) &&
    isSparse(init.type) &&
    op.body.withoutTerminator.every(({ results }) => results.every(isZeroConstant)) &&
    emptyLike(b, init, init.as(TensorType).type)
  );
});

/** A kernel whose dense result is only converted makes the sparse one itself. */
const fuseConversion = pattern(Convert, ({ operation, source, dest }, b) => {
  const producer = isSparse(dest.type) && !isSparse(source.type) ? soleProducer(source, operation) : undefined;
  if (!producer || !isEmpty(producer.inits[0]) || source.type.elementType !== dest.type.elementType) return undefined;
  const { inputs, indexingMaps, iteratorTypes } = producer;
  if (!indexingMaps[inputs.length].projectedDims) return undefined;
  const inits = [
    emptyLike(b, producer.inits[0], TensorType.get(source.type.shape, source.type.elementType, dest.type.encoding)),
  ];
  const results = linalg.generic(
    b,
    { inputs, inits, indexingMaps, iteratorTypes },
    cloneRegion(producer.operation.regions[0]),
  );
  return tensor.cast(b, results[0], dest.type);
});

/** For a body that yields `x + old`, that addition. */
function sumStep({ body }: linalg.StructuredOp): { readonly op: Operation; readonly term: Value } | undefined {
  const [[root], [old]] = [body.terminator.operands, body.arguments.slice(-1)];
  const op = root.definingOp;
  const term = op?.operands.find((operand) => operand !== old);
  const isSum = arith.AddF.is(op) || arith.AddI.is(op);
  return op && term && isSum && old.hasOneUse && op.operands.includes(old) ? { op, term } : undefined;
}

/**
 * `S * sum(A * B)` becomes `sum(S * (A * B))`, which the entries of `S` drive, so the dense product is never formed.
 * Upstream distributes the factor in the same way, so floats round as they do there.
 */
const fuseSampledSum = pattern(linalg.Structured, (consumer, b) => {
  const { operation, inputs, inits, indexingMaps, body } = consumer;
  const product = body.first;
  const isProduct = (arith.MulF.is(product) || arith.MulI.is(product)) && product?.next === body.last;
  if (
    !product ||
    !isProduct ||
    inputs.length !== 2 ||
    inits.length !== 1 ||
    body.terminator.operands[0] !== product.results[0]
  )
    return undefined;
  if (!body.arguments.slice(0, 2).every((argument) => product.operands.includes(argument))) return undefined;
  if (!indexingMaps.every((map) => map.isIdentity)) return undefined;
  const sample = inputs.find(({ type }) => isSparse(type));
  const summed = inputs.find(({ type }) => !isSparse(type));
  const producer = sample && summed && soleProducer(summed, operation);
  const step = producer && isAllZero(producer.inits[0]) ? sumStep(producer) : undefined;
  if (!sample || !producer || !step || findOp(producer.operation, isSemiringOp)) return undefined;
  const outputMap = producer.indexingMaps[producer.inputs.length];
  const options = {
    inputs: [...producer.inputs, sample],
    inits: [emptyLike(b, sample, inits[0].as(TensorType).type)],
    indexingMaps: [...producer.indexingMaps, outputMap],
    iteratorTypes: producer.iteratorTypes,
  };
  return linalg.generic(b, options, (inner, elements) => {
    const [factor, old] = elements.slice(-2);
    const mapping = new Mapping(producer.body.arguments, elements.toSpliced(-2, 1));
    for (const op of producer.body.withoutTerminator) if (op !== step.op) inner.clone(op, mapping);
    const [scaled] = inner.recreate(product, { operands: [mapping.get(step.term), factor] }).results;
    return inner.recreate(step.op, { operands: [old, scaled] }).results;
  });
});

/** A dense tensor that is computed element by element for one sparse kernel is computed only where that reads it. */
const fuseDenseProducer = pattern(linalg.Structured, ({ operation, inputs, indexingMaps }) => {
  const isSparseOp = (op: Operation): boolean => op.operands.some(({ type }) => isSparse(type));
  if (!isSparseOp(operation)) return false;
  return inputs.some((input, t) => {
    const producer = indexingMaps[t].isPermutation ? soleProducer(input, operation) : undefined;
    const isPlain =
      producer &&
      !isSparseOp(producer.operation) &&
      !clears(producer) &&
      isEffectFree(producer.operation) &&
      !findOp(producer.operation, isSemiringOp);
    return isPlain && fuseProducer(operation.operandUses[t]);
  });
});

/** What `--sparsification` does to kernels before it emits their loops. */
export const fusions: readonly Pattern[] = [foldZeroFill, fuseConversion, fuseSampledSum, fuseDenseProducer];
