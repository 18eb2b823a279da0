import {
  foldIndex,
  foldSlice,
  indexValue,
  mixedSizes,
  sliceFields,
  sliceOf,
  sliceOverrun,
  staticIndex,
} from "@terrace-ir/dialect-std";
import {
  type AnyOpDefinition,
  Builder,
  constantIndex,
  constantOf,
  DenseElementsAttr,
  DYNAMIC,
  haveCompatibleShapes,
  isEffectFree,
  Mapping,
  MemRefType,
  type OpView,
  type Pattern,
  pattern,
  TensorType,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import { DestinationStyle, ResultSizes } from "../ir/destination.ts";
import * as linalg from "../ir/linalg/index.ts";
import { shapeFault } from "../ir/linalg/structured.ts";
import * as tensor from "../ir/tensor/index.ts";
import { onPlainTensors } from "./decompose/index.ts";

/** How many updates of a tensor a question about its size looks through. */
const MAX_UPDATES = 32;

/** Asks for a size where the shape was decided, so that the ops between are not kept alive for it. */
const resolveDim = pattern(tensor.Dim, ({ source, index }, b) => {
  let origin: Value = source;
  for (let steps = 0; ; steps++) {
    const { definingOp: op } = origin;
    const earlier = DestinationStyle.match(op)?.inits[origin.index] ?? tensor.Cast.match(op)?.source;
    if (!earlier?.is(TensorType) || tensor.isEncoded(earlier)) break;
    if (steps === MAX_UPDATES) return undefined;
    origin = earlier;
  }
  const dimension = constantIndex(index);
  if (dimension === undefined || !origin.is(TensorType) || !(dimension in origin.type.shape)) return undefined;
  const size = ResultSizes.match(origin.definingOp)?.(b, dimension);
  if (size !== undefined) return indexValue(b, size);
  return origin === source ? undefined : tensor.dim(b, origin, dimension);
});

/** Whether a cast only forgets sizes. */
function forgets({ source, dest }: { readonly source: Value; readonly dest: Value }): boolean {
  if (!source.is(TensorType) || tensor.isEncoded(source)) return false;
  return !dest.is(TensorType) || dest.type.shape.every((size, d) => size === DYNAMIC || size === source.type.shape[d]);
}

/** The tensor before a cast that only forgets sizes. */
function sharpest(value: Value): Value {
  const cast = tensor.Cast.producing(value);
  return cast && forgets(cast) ? cast.source : value;
}

const staticEmpty = pattern(tensor.Empty, ({ result, dynamicSizes }, b) => {
  const sizes = mixedSizes(result.type, dynamicSizes).map((size) => foldIndex(size, 0));
  if (sizes.filter((size) => typeof size !== "number").length === dynamicSizes.length) return undefined;
  return tensor.cast(b, tensor.emptyOfSizes(b, sizes, result.type.elementType), result.type);
});

const castOfCast = pattern(tensor.Cast, ({ source, dest }, b) => {
  const first = sharpest(source);
  return first !== source && haveCompatibleShapes(first.type, dest.type) && tensor.cast(b, first, dest.type);
});

const extractThrough = pattern(tensor.Extract, (op, b) => {
  const source = sharpest(op.tensor);
  if (source !== op.tensor) return tensor.extract(b, source, op.indices);
  const filled = linalg.Fill.match(source.definingOp)?.inputs[0];
  const generated = tensor.Generate.producing(source);
  if (filled || !generated || !isEffectFree(generated.operation) || !source.hasOneUse) return filled;
  const { entry } = generated.body;
  return source.block === op.operation.block && b.cloneBody(entry, new Mapping(entry.arguments, op.indices));
});

const staticExtractSlice = pattern(tensor.ExtractSlice, (op, b) => {
  const [source, folded] = [sharpest(op.source).as(TensorType), foldSlice(sliceOf(op))];
  const slice = folded ?? sliceOf(op);
  if ((!folded && source === op.source) || sliceOverrun(slice, source.type.shape)) return undefined;
  const part = tensor.extractSlice(b, source, slice, tensor.sliceDimensions(op, op.result.type));
  return tensor.cast(b, part, op.result.type);
});

function staticInsertion(definition: AnyOpDefinition): Pattern {
  return pattern(definition, (op: OpView<typeof tensor.ParallelInsertSlice>, b) => {
    const { operation, source, dest } = op;
    const slice = foldSlice(sliceOf(op));
    if (!slice || sliceOverrun(slice, dest.type.shape)) return undefined;
    const type = source.type.withShape(tensor.sliceDimensions(op, source.type).map((d) => staticIndex(slice.sizes[d])));
    const outside = operation.results.length > 0 ? b : Builder.before(operation.parentOp ?? operation);
    definition.update(operation, { ...sliceFields(slice), source: tensor.cast(outside, source, type) });
    return true;
  });
}

/** Gives a structured op on tensors its operands from before the casts that forgot their sizes. */
const sharpenOperands = pattern(linalg.Structured, (op, b) => {
  const { operation } = op;
  const operands = operation.operands.map(sharpest);
  if (operands.every((operand, i) => operand === operation.operand(i))) return undefined;
  const sharpened = { ...op, inputs: operands.slice(0, op.inputs.length), inits: operands.slice(op.inputs.length) };
  // map, reduce and their kin want their operands to state the same sizes.
  if (!operation.attribute("operandSegmentSizes") || shapeFault(sharpened)) return undefined;
  const { results } = b.recreate(operation, { operands, resultTypes: typesOf(sharpened.inits) });
  return results.map((result, i) => tensor.cast(b, result, operation.results[i].type));
});

/** A structured op that only hands its one input on. */
const identityCopy = pattern(linalg.Structured, ({ inputs, inits, indexingMaps, body, operation }, b) => {
  if (inputs.length !== 1 || inits.length !== 1 || body.first !== body.last) return undefined;
  const [from, to] = indexingMaps;
  if (from !== to || !to.isPermutation || body.terminator.operand(0) !== body.arguments[0]) return undefined;
  if (inits[0].is(MemRefType)) return inputs[0] === inits[0] && [];
  return inputs[0].is(TensorType) && tensor.cast(b, inputs[0], operation.results[0].type);
});

/** Drops the inputs of a generic that are unused or repeated, and takes splat constants into its body. */
const pruneInputs = pattern(linalg.Generic, ({ operation, region: { entry } }, b) => {
  const op = linalg.Structured.match(operation);
  if (!op) return false;
  for (const [i, input] of op.inputs.entries()) {
    const rest = { ...op, inputs: op.inputs.toSpliced(i, 1), indexingMaps: op.indexingMaps.toSpliced(i, 1) };
    const argument = entry.arguments[i];
    const twin = op.inputs.findIndex((each, j) => each === input && op.indexingMaps[j] === op.indexingMaps[i]);
    const elements = constantOf(input);
    const splat = input.is(TensorType) && elements instanceof DenseElementsAttr ? elements.splatValue : undefined;
    if (argument.isUsed && twin === i && !splat) continue;
    if (linalg.loopExtents(rest).some((extents) => extents.length === 0)) continue;
    argument.replaceAllUsesWith(splat ? b.constant(splat, splat.type) : entry.arguments[twin]);
    entry.eraseArguments((each) => each === argument);
    linalg.Generic.update(operation, { inputs: rest.inputs, indexing_maps: rest.indexingMaps });
    return true;
  }
  return false;
});

export const canonicalizations: readonly Pattern[] = onPlainTensors([
  resolveDim,
  staticEmpty,
  castOfCast,
  extractThrough,
  staticExtractSlice,
  staticInsertion(tensor.InsertSlice),
  staticInsertion(tensor.ParallelInsertSlice),
  pruneInputs,
  sharpenOperands,
  identityCopy,
]);
