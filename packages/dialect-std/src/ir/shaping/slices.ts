import {
  count,
  DenseI64Array,
  DYNAMIC,
  indexType,
  joinMixed,
  type MixedIndex,
  mixedIndices,
  type Operation,
  splitMixed,
  type Value,
  variadic,
  verifyMixed,
} from "@terrace-ir/ir-core";
import { foldIndex, staticIndex } from "./indices.ts";

/** A strided box inside a memref or a tensor. */
export interface Slice<Index = MixedIndex> {
  readonly offsets: readonly Index[];
  readonly sizes: readonly Index[];
  readonly strides: readonly Index[];
}

/** The fields in which an op stores a slice. */
export interface SliceFields extends Slice<Value> {
  readonly static_offsets: readonly number[];
  readonly static_sizes: readonly number[];
  readonly static_strides: readonly number[];
}

/** The parts of the declaration of an op with a slice. `format` spells `[offsets] [sizes] [strides]`. */
export const sliceDeclaration = {
  operands: { offsets: variadic(indexType), sizes: variadic(indexType), strides: variadic(indexType) },
  attributes: { static_offsets: DenseI64Array, static_sizes: DenseI64Array, static_strides: DenseI64Array },
  directives: { Indices: mixedIndices() },
  format: `custom<Indices>($offsets, $static_offsets) custom<Indices>($sizes, $static_sizes)
    custom<Indices>($strides, $static_strides)`,
};

/** The slice that an op's view holds. */
export function sliceOf(view: SliceFields): Slice {
  return {
    offsets: joinMixed(view.offsets, view.static_offsets),
    sizes: joinMixed(view.sizes, view.static_sizes),
    strides: joinMixed(view.strides, view.static_strides),
  };
}

/** The fields that give a slice to a builder. */
export function sliceFields(slice: Slice): SliceFields {
  const [offsets, static_offsets] = splitMixed(slice.offsets);
  const [sizes, static_sizes] = splitMixed(slice.sizes);
  const [strides, static_strides] = splitMixed(slice.strides);
  return { offsets, sizes, strides, static_offsets, static_sizes, static_strides };
}

/** What a type can state of a slice: numbers, with `DYNAMIC` for values. */
export function staticSlice({ offsets, sizes, strides }: Slice): Slice<number> {
  return { offsets: offsets.map(staticIndex), sizes: sizes.map(staticIndex), strides: strides.map(staticIndex) };
}

/** Checks that a slice has `rank` dimensions, an operand for each dynamic entry, and no negative offset or size. */
export function verifySlice(op: Operation, view: SliceFields, rank: number, offsetCount = rank): void {
  const check = (noun: string, values: readonly Value[], numbers: readonly number[], length: number): void => {
    if (numbers.length !== length) throw op.error(`expects ${count(length, noun)}, got ${numbers.length}`);
    verifyMixed(op, noun, values, numbers);
    const negative = numbers.find((number) => number < 0 && number !== DYNAMIC);
    if (negative && noun !== "stride") throw op.error(`expects no negative ${noun}, got ${negative}`);
  };
  check("offset", view.offsets, view.static_offsets, offsetCount);
  check("size", view.sizes, view.static_sizes, rank);
  check("stride", view.strides, view.static_strides, rank);
}

/** Says how a slice is known to leave a shape, if it is. */
export function sliceOverrun(slice: Slice, shape: readonly number[]): string | undefined {
  const { offsets, sizes, strides } = staticSlice(slice);
  for (const [d, extent] of shape.entries()) {
    if (extent === DYNAMIC || offsets[d] === DYNAMIC) continue;
    const isKnown = sizes[d] !== DYNAMIC && strides[d] !== DYNAMIC;
    const farthest = Math.max(offsets[d], isKnown ? offsets[d] + (sizes[d] - 1) * strides[d] : 0);
    if (farthest >= extent) return `reaches index ${farthest} in dimension ${d}, whose size is ${extent}`;
  }
  return undefined;
}

/** The slice with its constant operands as numbers, or nothing if it has none that can be. */
export function foldSlice(slice: Slice): Slice | undefined {
  const folded = {
    offsets: slice.offsets.map((offset) => foldIndex(offset, 0)),
    sizes: slice.sizes.map((size) => foldIndex(size, 0)),
    strides: slice.strides.map((stride) => foldIndex(stride)),
  };
  const [before, after] = [slice, folded].map(({ offsets, sizes, strides }) => [...offsets, ...sizes, ...strides]);
  return after.some((index, i) => index !== before[i]) ? folded : undefined;
}

/**
 * For each dimension of `reduced`, the one of `full` that it is, where `reduced` only leaves out sizes of 1.
 * `matches` can tell equal sizes apart. Of several choices, the earliest dimensions are kept.
 */
export function keptDimensions(
  full: readonly number[],
  reduced: readonly number[],
  matches: (fullDimension: number, reducedDimension: number) => boolean = () => true,
): number[] | undefined {
  const kept: number[] = [];
  for (const [d, size] of full.entries()) {
    if (size === reduced[kept.length] && matches(d, kept.length)) kept.push(d);
    else if (size !== 1) return undefined;
  }
  return kept.length === reduced.length ? kept : undefined;
}
