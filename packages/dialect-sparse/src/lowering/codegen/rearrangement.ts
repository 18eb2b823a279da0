import * as bufferization from "@terrace-ir/dialect-linalg/bufferization";
import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { arith, mixedSizes, sliceOf } from "@terrace-ir/dialect-std";
import { type ConversionPattern, DYNAMIC, indexType, joinMixed, TensorType, type Value } from "@terrace-ir/ir-core";
import { isZeroConstant } from "../../analysis/sparsity.ts";
import { encodingOf, isSparse } from "../../ir/encoding.ts";
import { axesOf } from "../../ir/levels.ts";
import { sum, zero } from "../../ir/numbers.ts";
import { Concatenate, Convert, Load, ReinterpretMap, ReorderCOO } from "../../ir/tensor-ops.ts";
import { load, type Range } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import { functionalStrategy } from "../loops/functional.ts";
import type { Cursor } from "../loops/strategy.ts";
import { build } from "../storage/append.ts";
import { type Entries, entriesOf, moved, rowMajor, sameOrder, unblocked, withoutZeros } from "../storage/entries.ts";
import { pack } from "../storage/pack.ts";
import { axesOfType, levelCoordinates, sizesOf, storageOf, tensorOf } from "../storage/storage.ts";
import { lower } from "./lower.ts";

function convert(c: Code, source: Value, type: TensorType): Value {
  const from = source.as(TensorType).type;
  if (from.encoding === type.encoding && from.elementType === type.elementType)
    return tensorOf(c, { ...storageOf(c, source), type });
  const encoding = encodingOf(type);
  const entries = entriesOf(c, source, {
    order: encoding && axesOf(encoding.map),
    dropDenseZeros: encoding !== undefined,
  });
  return pack(c, type, sizesOf(c, source), entries);
}

function empty(c: Code, type: TensorType, dynamicSizes: readonly Value[]): Value {
  return tensorOf(
    c,
    build(
      c,
      type,
      mixedSizes(type, dynamicSizes).map((size) => c.index(size)),
      () => {},
    ),
  );
}

function concatenate(c: Code, inputs: readonly Value[], dimension: number, type: TensorType): Value {
  const offsets = [c.index(0)];
  for (const [i, input] of inputs.entries()) offsets.push(c.add(offsets[i], sizesOf(c, input)[dimension]));
  const order = isSparse(type) ? axesOfType(c, type) : undefined;
  const parts = inputs.map((input, i) => {
    const entries = entriesOf(c, input, { order });
    return moved(entries, (at) => at.with(dimension, c.add(at[dimension], offsets[i])), unblocked(entries));
  });
  const follow = order?.[0].dimension === dimension && parts.every((part) => sameOrder(part.order, order));
  const all: Entries = {
    order: follow ? order : undefined,
    areDistinct: parts.every(({ areDistinct }) => areDistinct),
    each(visit) {
      for (const part of parts) part.each(visit);
    },
  };
  return pack(
    c,
    type,
    sizesOf(c, inputs[0]).with(dimension, offsets[inputs.length]),
    order ? withoutZeros(c, all) : all,
  );
}

/** Dimensions of the source, and those of the result that hold the same elements in row-major order. */
type Regrouping = readonly { readonly from: readonly number[]; readonly to: readonly number[] }[];

function reshape(c: Code, source: Value, groups: Regrouping, sizes: readonly Value[], type: TensorType): Value {
  const old = sizesOf(c, source);
  const entries = entriesOf(c, source, { dropDenseZeros: true });
  const move = (at: readonly Value[]): Value[] => {
    const result = sizes.map(() => c.index(0));
    for (const { from, to } of groups) {
      let linear = from.reduce((outer, d) => c.add(c.mul(outer, old[d]), at[d]), c.index(0));
      for (const d of to.toReversed())
        [result[d], linear] = d === to[0] ? [linear, linear] : [c.rem(linear, sizes[d]), c.div(linear, sizes[d])];
    }
    return result;
  };
  return pack(
    c,
    type,
    sizes,
    moved(entries, move, sameOrder(entries.order, rowMajor(old.length)) ? rowMajor(sizes.length) : undefined),
  );
}

const extractSlice = lower(tensor.ExtractSlice, (op, c) => {
  const { source, result } = op;
  const slice = sliceOf(op);
  const [offsets, sizes, strides] = [slice.offsets, slice.sizes, slice.strides].map((list) =>
    list.map((each) => c.index(each)),
  );
  const kept = tensor.sliceDimensions(op, result.type);
  const entries = entriesOf(c, source, { dropDenseZeros: true });
  const each: Entries["each"] = (visit) =>
    entries.each((at, value) => {
      const distances = at.map((coordinate, d) => c.sub(coordinate, offsets[d]));
      const inner = distances.map((distance, d) => arith.divsi(c.b, distance, strides[d]));
      const isInside = inner.flatMap((i, d) => [
        c.le(0, i),
        c.lt(i, sizes[d]),
        c.eq(c.mul(i, strides[d]), distances[d]),
      ]);
      c.if(c.and(...isInside), () =>
        visit(
          kept.map((d) => inner[d]),
          value,
        ),
      );
    });
  const keepsOrder = kept.length === offsets.length && strides.every((stride) => c.known(c.lt(0, stride)) === true);
  const packed = pack(
    c,
    result.type,
    kept.map((d) => sizes[d]),
    { ...entries, order: keepsOrder ? unblocked(entries) : undefined, each },
  );
  if (!encodingOf(result.type)?.slices.length) return packed;
  return tensorOf(c, { ...storageOf(c, packed), origin: kept.flatMap((d) => [offsets[d], strides[d]]) });
});

const pad = lower(tensor.Pad, ({ source, result, region, low, high, static_low, static_high }, c) => {
  if (!isZeroConstant(region.entry.terminator.operands[0])) return undefined;
  const [before, after] = [joinMixed(low, static_low), joinMixed(high, static_high)];
  const entries = entriesOf(c, source, { dropDenseZeros: true });
  const sizes = sizesOf(c, source).map((size, d) => c.add(c.add(size, before[d]), after[d]));
  return pack(
    c,
    result.type,
    sizes,
    moved(entries, (at) => at.map((each, d) => c.add(each, before[d])), unblocked(entries)),
  );
});

/** A binary search in each sparse level, or a look at every entry where they are not sorted. */
const extract = lower(tensor.Extract, ({ tensor: source, indices, result }, c) => {
  const storage = storageOf(c, source);
  const entries = entriesOf(c, source);
  const { root, locate } = functionalStrategy(c, () => storage);
  if (!entries.order || !locate) {
    const found = c.variable(zero(c.b, result.type));
    entries.each((at, value) => {
      found.value = c.select(
        c.and(...at.map((each, d) => c.eq(each, indices[d]))),
        sum(c.b, found.value, value),
        found.value,
      );
    });
    return found.value;
  }
  const start: Cursor<Range> = { depth: 0, at: root, present: true };
  const { at, present } = levelCoordinates(c, entries.order, indices).reduce(
    (cursor, each) => locate(0, cursor, each),
    start,
  );
  return c.guarded(present, () => load(c, storage.values, at.begin), zero(c.b, result.type));
});

/** The ops that make a tensor of the entries of others. */
export const rearrangementPatterns: readonly ConversionPattern[] = [
  lower(Convert, ({ source, dest }, c) =>
    !isSparse(source.type) && source.type.elementType === dest.type.elementType && !isSparse(dest.type)
      ? tensor.cast(c.b, source, dest.type)
      : convert(c, source, dest.type),
  ),
  lower(tensor.Cast, ({ source, dest }, c) =>
    source.is(TensorType) && dest.is(TensorType) ? convert(c, source, dest.type) : undefined,
  ),
  lower(ReorderCOO, ({ input_coo, result_coo }, c) => convert(c, input_coo, result_coo.type)),
  lower(Load, ({ tensor: source }) => source),
  lower(ReinterpretMap, ({ source, dest: { type } }, c) => {
    const storage = storageOf(c, source);
    const sizes = type.shape.map(() => c.index(1));
    for (const [l, { dimension: d }] of axesOfType(c, type).entries())
      sizes[d] = c.mul(sizes[d], storage.levels[l].size);
    return tensorOf(c, { ...storage, type, sizes });
  }),
  lower(tensor.Empty, ({ result, dynamicSizes }, c) => empty(c, result.type, dynamicSizes)),
  lower(
    bufferization.AllocTensor,
    ({ result, dynamic_sizes, copy }, c) => copy ?? empty(c, result.as(TensorType).type, dynamic_sizes),
  ),
  lower(bufferization.MaterializeInDestination, ({ source, result }) =>
    result?.type === source.type ? source : undefined,
  ),
  lower(Concatenate, ({ inputs, dimension, result }, c) => concatenate(c, inputs, dimension, result.type)),
  lower(tensor.Concat, ({ inputs, dim, result }, c) => concatenate(c, inputs, dim, result.type)),
  lower(tensor.CollapseShape, ({ src, reassociation, result }, c) => {
    const old = sizesOf(c, src);
    const sizes = reassociation.map((group) => group.reduce((product, d) => c.mul(product, old[d]), c.index(1)));
    return reshape(
      c,
      src,
      reassociation.map((from, d) => ({ from, to: [d] })),
      sizes,
      result.type,
    );
  }),
  lower(tensor.ExpandShape, ({ src, reassociation, output_shape, static_output_shape, result }, c) => {
    const sizes = joinMixed(output_shape, static_output_shape).map((size) => c.index(size));
    return reshape(
      c,
      src,
      reassociation.map((to, d) => ({ from: [d], to })),
      sizes,
      result.type,
    );
  }),
  lower(tensor.Reshape, ({ source, shape, result }, c) => {
    if (!source.is(TensorType) || !result.is(TensorType)) return undefined;
    const given = (d: number): Value => arith.indexCast(c.b, tensor.extract(c.b, shape, [d]), indexType);
    const sizes = result.type.shape.map((size, d) => (size === DYNAMIC ? given(d) : c.index(size)));
    return reshape(c, source, [{ from: [...source.type.shape.keys()], to: [...sizes.keys()] }], sizes, result.type);
  }),
  extractSlice,
  pad,
  extract,
];
