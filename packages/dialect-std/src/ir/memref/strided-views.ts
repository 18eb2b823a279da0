import { DYNAMIC, joinMixed, type MemRefType, type MixedIndex, type Operation, type Value } from "@terrace-ir/ir-core";
import { type IndexMath, sliceOf } from "../shaping/index.ts";
import type { StridedShape } from "./builders.ts";
import { CollapseShape, ExpandShape } from "./reassociating.ts";
import { SubView, subViewDimensions, Transpose } from "./views.ts";

/** A shape with numbers wherever the type has them. */
export function refineShape(type: MemRefType, { offset, sizes, strides }: StridedShape): StridedShape {
  const { strided } = type;
  const refine = (index: MixedIndex, stated = DYNAMIC): MixedIndex => (stated === DYNAMIC ? index : stated);
  return {
    offset: refine(offset, strided?.offset),
    sizes: sizes.map((size, d) => refine(size, type.shape[d])),
    strides: strides.map((stride, d) => refine(stride, strided?.strides[d])),
  };
}

/** An op that sees the buffer of `source` in a shape that follows from the shape of `source`. */
export interface StridedView {
  readonly source: Value<MemRefType>;
  readonly result: Value<MemRefType>;
  derive(math: IndexMath, source: StridedShape): StridedShape;
}

function subView(op: Operation): StridedView {
  const view = SubView.view(op);
  const slice = sliceOf(view);
  const kept = subViewDimensions(view);
  return {
    source: view.source,
    result: view.result,
    derive: (math, { offset, strides }) => ({
      offset: math.dot(slice.offsets, strides, offset),
      sizes: kept.map((d) => slice.sizes[d]),
      strides: kept.map((d) => math.mul(strides[d], slice.strides[d])),
    }),
  };
}

function expansion(op: Operation): StridedView {
  const { src, result, reassociation, output_shape, static_output_shape } = ExpandShape.view(op);
  const sizes = joinMixed(output_shape, static_output_shape);
  return {
    source: src,
    result,
    derive(math, { offset, strides: outer }) {
      const strides = reassociation.flatMap((group, g) =>
        math.strides(
          group.map((d) => sizes[d]),
          outer[g],
        ),
      );
      return { offset, sizes, strides: sizes.map((_, d) => strides[d] ?? 1) };
    },
  };
}

function collapse(op: Operation): StridedView {
  const { src, result, reassociation } = CollapseShape.view(op);
  return {
    source: src,
    result,
    derive(math, { offset, sizes, strides }) {
      // The stride of a dimension of size 1 means nothing, so a group takes that of its last larger one.
      const later = (stride: MixedIndex, d: number): MixedIndex => {
        if (typeof sizes[d] === "number") return sizes[d] === 1 ? stride : strides[d];
        return src.type.layout ? math.select(math.compare("eq", sizes[d], 1), stride, strides[d]) : strides[d];
      };
      return {
        offset,
        sizes: reassociation.map((group) => math.product(group.map((d) => sizes[d]))),
        strides: reassociation.map(([first, ...rest]) => rest.reduce(later, strides[first])),
      };
    },
  };
}

function transposition(op: Operation): StridedView {
  const { in: source, result, permutation } = Transpose.view(op);
  const order = permutation.projectedDims ?? [];
  return {
    source,
    result,
    derive: (_, { offset, sizes, strides }) => ({
      offset,
      sizes: order.map((d) => sizes[d]),
      strides: order.map((d) => strides[d]),
    }),
  };
}

/** Selects subviews, transposes, and expansions and collapses of shapes, for `pattern` and its kin. */
export const StridedViews = {
  match(op: Operation | undefined): StridedView | undefined {
    if (!op) return undefined;
    if (SubView.is(op)) return subView(op);
    if (ExpandShape.is(op)) return expansion(op);
    if (CollapseShape.is(op)) return collapse(op);
    return Transpose.is(op) ? transposition(op) : undefined;
  },
};
