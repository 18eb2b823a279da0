import {
  keptDimensions,
  type Slice,
  type SliceFields,
  scf,
  sliceDeclaration,
  sliceOf,
  sliceOverrun,
  verifySlice,
} from "@terrace-ir/dialect-std";
import {
  AnyTensor,
  type Attribute,
  constantIndex,
  DenseElementsAttr,
  defineOp,
  hasParent,
  type MixedIndex,
  NoMemoryEffects,
  type Operation,
  Pure,
  type TensorType,
  typeVariable,
  type Value,
  writes,
} from "@terrace-ir/ir-core";
import { DestinationStyle, ResultSizes } from "../destination.ts";

const { operands, attributes, directives, format } = sliceDeclaration;

function verifyPart(op: Operation, view: SliceFields, whole: TensorType, part: TensorType): void {
  verifySlice(op, view, whole.rank);
  if (!keptDimensions(view.static_sizes, part.shape) || part.elementType !== whole.elementType) {
    throw op.error(`expects ${whole.withShape(view.static_sizes)}, or that without dimensions of size 1, got ${part}`);
  }
  const overrun = sliceOverrun(sliceOf(view), whole.shape);
  if (overrun) throw op.error(overrun);
}

/** For each dimension of the part, the dimension of the whole that it runs along. */
export function sliceDimensions(view: SliceFields, part: TensorType): number[] {
  return keptDimensions(view.static_sizes, part.shape) ?? [];
}

/** Whether two slices are known to be the same box. */
export function sameSlice(a: Slice, b: Slice): boolean {
  const [first, second] = [a, b].map(({ offsets, sizes, strides }): MixedIndex[] =>
    [...offsets, ...sizes, ...strides].map((index) => constantIndex(index) ?? index),
  );
  return first.length === second.length && first.every((index, i) => index === second[i]);
}

function isWhole(view: SliceFields, whole: TensorType, part: TensorType): boolean {
  const everything = { offsets: whole.shape.map(() => 0), sizes: whole.shape, strides: whole.shape.map(() => 1) };
  return whole === part && whole.hasStaticShape && sameSlice(sliceOf(view), everything);
}

export const ExtractSlice = defineOp("tensor.extract_slice", {
  summary: "A strided box of a tensor, perhaps without some dimensions of size 1.",
  operands: { source: AnyTensor, ...operands },
  results: { result: AnyTensor },
  attributes,
  traits: [Pure],
  format: `$source \`\` ${format} attr-dict \`:\` type($source) \`to\` type($result)`,
  directives,
  resultNames: "extracted_slice",
  verify: (view, op) => verifyPart(op, view, view.source.type, view.result.type),
  fold(view, constant): Attribute | Value | undefined {
    const { source, result } = view;
    if (isWhole(view, source.type, result.type)) return source;
    if (source.type.encoding || result.type.encoding) return undefined;
    const elements = constant(source);
    if (elements instanceof DenseElementsAttr && elements.isSplat && result.type.elementCount > 0) {
      return elements.reshape(result.type);
    }
    const insert = InsertSlice.producing(source);
    return insert && sameSlice(sliceOf(insert), sliceOf(view)) ? insert.source : undefined;
  },
  interfaces: (implement) => [
    implement(ResultSizes, (op) => (_, d) => sliceOf(op).sizes[sliceDimensions(op, op.result.type)[d]]),
  ],
});

const Dest = typeVariable(AnyTensor);
const INSERTION = `$source \`into\` $dest \`\` ${format} attr-dict \`:\` type($source) \`into\` type($dest)`;

export const InsertSlice = defineOp("tensor.insert_slice", {
  summary: "A tensor with a strided box replaced.",
  operands: { source: AnyTensor, dest: Dest, ...operands },
  results: { result: Dest },
  attributes,
  traits: [NoMemoryEffects],
  format: INSERTION,
  directives,
  resultNames: "inserted_slice",
  verify: (view, op) => verifyPart(op, view, view.dest.type, view.source.type),
  fold(view): Value | undefined {
    const { source, dest } = view;
    if (isWhole(view, dest.type, source.type)) return source;
    const extract = ExtractSlice.producing(source);
    const changesNothing = extract?.source === dest && sameSlice(sliceOf(extract), sliceOf(view));
    return changesNothing || view.static_sizes.includes(0) ? dest : undefined;
  },
  interfaces: (implement) => [implement(DestinationStyle, ({ dest }) => ({ inits: [dest] }))],
});

export const ParallelInsertSlice = defineOp("tensor.parallel_insert_slice", {
  summary: "Writes one iteration's box of a shared output of an `scf.forall`.",
  operands: { source: AnyTensor, dest: AnyTensor, ...operands },
  attributes,
  traits: [hasParent("scf.forall.in_parallel")],
  format: INSERTION,
  directives,
  effects: ({ dest }) => [writes(dest)],
  verify: (view, op) => verifyPart(op, view, view.dest.type, view.source.type),
  interfaces: (implement) => [implement(scf.ParallelCombining, ({ dest }) => ({ destination: dest }))],
});
