import {
  AllocatesOnStack,
  type AnyOpDefinition,
  type Builder,
  DYNAMIC,
  findOp,
  haveCompatibleShapes,
  MemRefType,
  type Operation,
  type OpView,
  type Pattern,
  pattern,
  splitMixed,
  type Value,
} from "@terrace-ir/ir-core";
import * as memref from "../../ir/memref/index.ts";
import { stridesOf } from "../../ir/memref/layouts.ts";
import {
  foldIndex,
  foldSlice,
  indexValue,
  mixedSizes,
  type Slice,
  sliceOf,
  sliceOverrun,
} from "../../ir/shaping/index.ts";
import { composeReassociations } from "../../ir/shaping/reassociation.ts";

function statedNumbers(type: MemRefType): number[] {
  const { strided } = type;
  return [...type.shape, ...(strided ? [strided.offset, ...strided.strides] : [])];
}

/** The source of a cast that only forgets. A user is better off with that. */
function uncast(value: Value): Value<MemRefType> | undefined {
  const source = memref.Cast.producing(value)?.source;
  if (!source?.is(MemRefType)) return undefined;
  if (!(value.type instanceof MemRefType)) return source;
  const [before, after] = [source.type, value.type].map(statedNumbers);
  return before.every((number, i) => number !== DYNAMIC || after[i] === DYNAMIC) ? source : undefined;
}

const TAKE_ANY_LAYOUT: readonly AnyOpDefinition[] = [
  memref.Load,
  memref.Store,
  memref.Copy,
  memref.Dealloc,
  memref.Prefetch,
  memref.AtomicRMW,
  memref.DmaStart,
  memref.DmaWait,
  memref.ExtractAlignedPointerAsIndex,
];

function skipCasts({ operation: op }: { readonly operation: Operation }): boolean {
  let changed = false;
  for (const use of op.operandUses.slice(memref.Store.is(op) ? 1 : 0)) {
    const source = uncast(use.value);
    // A copy may have wrong shapes on a path that never runs, and must stay valid.
    if (!source || (memref.Copy.is(op) && !haveCompatibleShapes(source.type, op.operand(1 - use.index).type))) continue;
    use.set(source);
    changed = true;
  }
  return changed;
}

/** A type and its dynamic sizes, with the constant ones in the type. Nothing if there are none. */
function withStaticSizes(type: MemRefType, dynamicSizes: readonly Value[]): [MemRefType, Value[]] | undefined {
  const [values, shape] = splitMixed(mixedSizes(type, dynamicSizes).map((size) => foldIndex(size, 0)));
  if (values.length === dynamicSizes.length) return undefined;
  return [MemRefType.get(shape, type.elementType, type.layout, type.memorySpace), values];
}

function allocationPatterns(kind: typeof memref.Alloc): Pattern[] {
  return [
    pattern(kind, ({ operation, memref: { type }, dynamicSizes, symbolOperands, alignment }, b) => {
      const [narrower, sizes] = withStaticSizes(type, dynamicSizes) ?? [];
      const attributes = operation.discardableAttributes;
      return (
        narrower &&
        memref.cast(
          b,
          b.create(kind, { memref: narrower, dynamicSizes: sizes, symbolOperands, alignment, attributes }).memref,
          type,
        )
      );
    }),
    pattern(kind, ({ operation, memref: buffer }) => {
      for (let use = buffer.firstUse; use; use = use.next) {
        if (!memref.Dealloc.is(use.owner) && !(memref.Store.is(use.owner) && use.index === 1)) return false;
      }
      for (const user of [...buffer.users, operation]) user.erase();
      return true;
    }),
  ];
}

/** The same subview of a source, or with a slice, that tells more. */
function refineSubView(b: Builder, view: OpView<typeof memref.SubView>, source: Value<MemRefType>, slice: Slice) {
  const kept = memref.subViewDimensions(view);
  const isValid =
    !sliceOverrun(slice, source.type.shape) &&
    memref.canCast(memref.subViewType(source.type, slice, kept), view.result.type);
  return isValid && memref.cast(b, memref.subview(b, source, slice, kept), view.result.type);
}

function replaceMetadata(view: OpView<typeof memref.ExtractStridedMetadata>, b: Builder): boolean {
  const { type } = view.source;
  const { offset, strides } = stridesOf(type);
  const stated = [offset, ...type.shape, ...strides];
  const known = view.operation.results
    .slice(1)
    .filter((result) => result.isUsed && stated[result.index - 1] !== DYNAMIC);
  for (const result of known) result.replaceAllUsesWith(indexValue(b, stated[result.index - 1]));
  return known.length > 0;
}

function foldReinterpretCast(view: OpView<typeof memref.ReinterpretCast>, b: Builder) {
  const { operation, source, result } = view;
  const inner = (
    memref.ReinterpretCast.producing(source) ??
    memref.Cast.producing(source) ??
    memref.SubView.producing(source)
  )?.source;
  if (inner) {
    memref.ReinterpretCast.update(operation, { source: inner });
    return true;
  }
  const slice = foldSlice(sliceOf(view));
  if (!slice || !source.is(MemRefType)) return false;
  return memref.cast(b, memref.reinterpretCast(b, source, { ...slice, offset: slice.offsets[0] }), result.type);
}

export const canonicalizations: readonly Pattern[] = [
  ...TAKE_ANY_LAYOUT.map((kind) => pattern(kind, skipCasts)),
  ...[memref.Alloc, memref.Alloca].flatMap(allocationPatterns),
  pattern(memref.AllocaScope, ({ operation, bodyRegion }) => {
    const mayUseStack = (op: Operation): boolean => op.hasTrait(AllocatesOnStack) || !op.definition.isRegistered;
    return !findOp(bodyRegion, mayUseStack) && bodyRegion.entry.inlineBefore(operation);
  }),
  pattern(memref.Copy, ({ source, target }) => {
    const isEmpty = [source, target].some(({ type }) => type instanceof MemRefType && type.shape.includes(0));
    return (source === target || isEmpty) && [];
  }),
  pattern(memref.Cast, ({ source, dest }, b) => {
    const inner = uncast(source);
    return inner && memref.canCast(inner.type, dest.type) && memref.cast(b, inner, dest.type);
  }),
  pattern(memref.MemorySpaceCast, ({ source, dest }, b) => {
    const inner = memref.MemorySpaceCast.producing(source);
    return inner && b.value(memref.MemorySpaceCast, { source: inner.source, dest: dest.type });
  }),
  pattern(memref.SubView, (view, b) => {
    const [source, slice] = [uncast(view.source), foldSlice(sliceOf(view))];
    return (source || slice) && refineSubView(b, view, source ?? view.source, slice ?? sliceOf(view));
  }),
  pattern(memref.ReinterpretCast, foldReinterpretCast),
  pattern(memref.View, ({ source, byte_shift, sizes, result: { type } }, b) => {
    const bytes = uncast(source);
    const [result = type, rest = sizes] = withStaticSizes(type, sizes) ?? [];
    const better = bytes && !bytes.type.layout ? bytes : source;
    return (
      (better !== source || result !== type) &&
      memref.cast(b, b.value(memref.View, { source: better, byte_shift, sizes: rest, result }), type)
    );
  }),
  pattern(memref.Transpose, ({ in: source, permutation, result }, b) => {
    const inner = memref.Transpose.producing(source);
    return (
      inner &&
      b.value(memref.Transpose, {
        in: inner.in,
        permutation: permutation.compose(inner.permutation),
        result: result.type,
      })
    );
  }),
  pattern(memref.CollapseShape, ({ src, reassociation, result }, b) => {
    const inner = memref.CollapseShape.producing(src);
    const [source, groups] = inner
      ? [inner.src, composeReassociations(reassociation, inner.reassociation)]
      : [uncast(src), reassociation];
    if (!source || source.type.layout || (groups.length === 0 && !source.type.hasStaticShape)) return false;
    return memref.cast(b, memref.collapseShape(b, source, groups), result.type);
  }),
  pattern(memref.ExpandShape, (view, b) => {
    const inner = memref.ExpandShape.producing(view.src);
    if (!inner || inner.src.type.layout) return false;
    const reassociation = composeReassociations(inner.reassociation, view.reassociation);
    const { output_shape, static_output_shape } = view;
    return b.value(memref.ExpandShape, {
      src: inner.src,
      reassociation,
      output_shape,
      static_output_shape,
      result: view.result.type,
    });
  }),
  pattern(memref.ExtractStridedMetadata, replaceMetadata),
  pattern(memref.ExtractStridedMetadata, ({ source }, b) => {
    const inner = uncast(source);
    return inner && b.create(memref.ExtractStridedMetadata, { source: inner }).operation.results;
  }),
];
