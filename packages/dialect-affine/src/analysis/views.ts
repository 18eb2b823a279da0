import { arith, memref, sliceOf } from "@terrace-ir/dialect-std";
import { type AffineExpr, constantIndex, DYNAMIC, MemRefType, type MixedIndex, type Value } from "@terrace-ir/ir-core";
import type { Inputs } from "../ir/index.ts";

/** A box in a memref: `extents[d]` elements from `subscripts[d]` on, in each dimension. */
export interface Box {
  readonly memref: Value;
  readonly subscripts: readonly AffineExpr[];
  readonly extents: readonly number[];
}

function throughSubView(box: Box, inputs: Inputs): Box | undefined {
  const view = memref.SubView.producing(box.memref);
  if (!view) return undefined;
  const { offsets, strides } = sliceOf(view);
  const steps = strides.map(constantIndex).filter((step) => step !== undefined);
  const kept = memref.subViewDimensions(view);
  if (!kept || steps.length < strides.length) return undefined;
  if (kept.some((d, i) => steps[d] !== 1 && box.extents[i] > 1)) return undefined;
  return {
    memref: view.source,
    subscripts: offsets.map((offset, d) => inputs.of(offset).add(box.subscripts[kept.indexOf(d)]?.mul(steps[d]) ?? 0)),
    extents: offsets.map((_, d) => box.extents[kept.indexOf(d)] ?? 1),
  };
}

function throughReshape({ memref: value, subscripts, extents }: Box): Box | undefined {
  const expanded = memref.ExpandShape.producing(value);
  const view = expanded ?? memref.CollapseShape.producing(value);
  if (!view || extents.some((extent) => extent > 1) || view.reassociation.length === 0) return undefined;
  const { shape } = (expanded ? view.result : view.src).type;
  if (view.reassociation.some((group) => group.slice(1).some((d) => shape[d] <= 0))) return undefined;
  const inSource = view.reassociation.flatMap((group, g) => {
    if (expanded) {
      const [outer, ...inner] = group;
      return inner.reduce((linear, d) => linear.mul(shape[d]).add(subscripts[d]), subscripts[outer]);
    }
    const parts = [subscripts[g]];
    for (const d of group.slice(1).reverse()) parts.splice(0, 1, parts[0].floorDiv(shape[d]), parts[0].mod(shape[d]));
    return parts;
  });
  return { memref: view.src, subscripts: inSource, extents: inSource.map(() => 1) };
}

function throughTranspose(box: Box): Box | undefined {
  const view = memref.Transpose.producing(box.memref);
  const order = view?.permutation.inverse()?.projectedDims;
  if (!view || !order) return undefined;
  return {
    memref: view.in,
    subscripts: order.map((d) => box.subscripts[d]),
    extents: order.map((d) => box.extents[d]),
  };
}

function throughCast(box: Box): Box | undefined {
  const { memref: value } = box;
  const source =
    (memref.Cast.producing(value) ?? memref.MemorySpaceCast.producing(value))?.source ??
    memref.AssumeAlignment.producing(value)?.memref;
  return source && { ...box, memref: source };
}

/** How many views are followed to the memref that they show. */
const MAX_VIEWS = 32;

/** The same elements in terms of the earliest memref that affine subscripts can be followed to. */
export function resolveViews(box: Box, inputs: Inputs): Box {
  for (let i = 0; i < MAX_VIEWS; i++) {
    const source = throughCast(box) ?? throughSubView(box, inputs) ?? throughTranspose(box) ?? throughReshape(box);
    if (!source) break;
    box = source;
  }
  return box;
}

/** A product as a number and the values that it multiplies. */
interface Factors {
  scale: number;
  readonly values: Value[];
}

function factorsOf(indices: readonly MixedIndex[]): Factors {
  const rest = [...indices];
  const factors: Factors = { scale: 1, values: [] };
  for (let index = rest.pop(); index !== undefined; index = rest.pop()) {
    const product =
      typeof index !== "number" && factors.values.length + rest.length < 16 && arith.MulI.producing(index);
    const constant = constantIndex(index);
    if (constant !== undefined) factors.scale *= constant;
    else if (product) rest.push(product.lhs, product.rhs);
    else if (typeof index !== "number") factors.values.push(index);
  }
  return factors;
}

/** Whether each stride, from the smallest up, is at least the span of the dimension before it. */
function hasDistinctElements(sizes: readonly MixedIndex[], strides: readonly MixedIndex[]): boolean {
  const dimensions = sizes.flatMap((size, d) => (constantIndex(size) === 1 ? [] : { size, stride: strides[d] }));
  const sorted = dimensions
    .map(({ size, stride }) => ({ stride: factorsOf([stride]), span: factorsOf([stride, size]) }))
    .sort(
      (a, b) => a.stride.values.length - b.stride.values.length || Math.abs(a.stride.scale) - Math.abs(b.stride.scale),
    );
  let inner: Factors = { scale: 1, values: [] };
  for (const { stride, span } of sorted) {
    const left = [...stride.values];
    const sameValues = inner.values.every((value) => left.includes(value) && left.splice(left.indexOf(value), 1));
    if (!sameValues || left.length > 0 || Math.abs(stride.scale) < Math.abs(inner.scale)) return false;
    inner = span;
  }
  return true;
}

/** Whether the op or the type that makes this memref may give two subscripts one element, whatever its source does. */
export function foldsElements(value: Value): boolean {
  if (!value.is(MemRefType) || !value.type.layout) return false;
  const { shape, strided } = value.type;
  if (!strided) return true;
  const cast = memref.ReinterpretCast.producing(value);
  if (cast) return !hasDistinctElements(sliceOf(cast).sizes, sliceOf(cast).strides);
  const view = memref.SubView.producing(value);
  if (view) return sliceOf(view).strides.some((stride) => !constantIndex(stride));
  if (strided.strides.includes(DYNAMIC)) return strided.strides.some((stride, d) => stride === 0 && shape[d] !== 1);
  // A size that is not known is taken to fit the next stride, so only two of its elements need be apart.
  const leastSizes = shape.map((size) => (size === DYNAMIC ? 2 : size));
  return !hasDistinctElements(leastSizes, strided.strides);
}
