import {
  type AffineExpr,
  AffineMapAttr,
  type Builder,
  DYNAMIC,
  i8,
  isScalar,
  type MemRefType,
  type MixedIndex,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { sizeOf } from "../../abi/index.ts";
import * as arith from "../../ir/arith/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import type { StridedShape } from "../../ir/memref/index.ts";
import { foldIndex, IndexMath } from "../../ir/shaping/index.ts";
import { contiguous, type Descriptor } from "./descriptor.ts";

// A memref whose layout map is not strided lies in a row-major buffer that is just large enough for all results of the
// map. Its descriptor has no use for an offset and strides, and keeps the map's symbols in their place.

function divide(b: Builder, kind: "mod" | "floordiv" | "ceildiv", x: MixedIndex, y: MixedIndex): MixedIndex {
  const math = new IndexMath(b);
  const dividend = math.value(kind === "ceildiv" ? math.add(x, math.sub(y, 1)) : x);
  const [quotient, remainder] = [arith.divsi, arith.remsi].map((build) => foldIndex(build(b, dividend, math.value(y))));
  const isNegative = math.compare("slt", remainder, 0);
  return kind === "mod"
    ? math.select(isNegative, math.add(remainder, y), remainder)
    : math.select(isNegative, math.sub(quotient, 1), quotient);
}

function evaluate(
  b: Builder,
  expr: AffineExpr,
  dims: readonly MixedIndex[],
  symbols: readonly MixedIndex[],
): MixedIndex {
  if (expr.kind === "constant") return Number(expr.value);
  if (!("lhs" in expr)) return (expr.kind === "dim" ? dims : symbols)[expr.position];
  const [x, y] = [expr.lhs, expr.rhs].map((side) => evaluate(b, side, dims, symbols));
  return expr.kind === "add" || expr.kind === "mul" ? new IndexMath(b)[expr.kind](x, y) : divide(b, expr.kind, x, y);
}

/** A bound on what an expression gives for any element: from above, or from below. */
function bound(
  b: Builder,
  expr: AffineExpr,
  sizes: readonly MixedIndex[],
  symbols: readonly MixedIndex[],
  above: boolean,
): MixedIndex {
  const math = new IndexMath(b);
  if (expr.isSymbolic) return evaluate(b, expr, [], symbols);
  if (expr.kind === "dim") return above ? math.sub(sizes[expr.position], 1) : 0;
  if (!("lhs" in expr)) throw new TypeError(`${expr} is neither symbolic nor a dimension`);
  const right = bound(b, expr.rhs, sizes, symbols, above);
  if (expr.kind === "mod") return above ? math.sub(right, 1) : 0;
  const flips = expr.kind === "mul" && typeof right === "number" && right < 0;
  const left = bound(b, expr.lhs, sizes, symbols, above !== flips);
  return expr.kind === "add" || expr.kind === "mul" ? math[expr.kind](left, right) : divide(b, expr.kind, left, right);
}

function layoutResults({ layout }: MemRefType): readonly AffineExpr[] {
  return layout instanceof AffineMapAttr ? layout.map.results : [];
}

/** The sizes of the row-major buffer that holds all elements. */
export function bufferExtents(
  b: Builder,
  type: MemRefType,
  { offset, sizes, strides }: StridedShape,
): readonly MixedIndex[] {
  const math = new IndexMath(b);
  if (!type.layout) return sizes;
  if (!type.strided) {
    return layoutResults(type).map((result) =>
      math.max(math.add(bound(b, result, sizes, [offset, ...strides], true), 1), 0),
    );
  }
  const reaches = sizes.map((size) => math.max(math.sub(size, 1), 0));
  return [
    math.dot(
      reaches,
      strides.map((stride) => math.max(stride, 0)),
      math.add(offset, 1),
    ),
  ];
}

/** The offset and strides of a new buffer, given the values that its layout leaves open. */
export function newShape(
  b: Builder,
  type: MemRefType,
  sizes: readonly MixedIndex[],
  symbols: readonly Value[],
): StridedShape {
  const { layout, strided } = type;
  if (!layout) return contiguous(b, sizes);
  if (!strided) {
    if (symbols.length > type.rank + 1) {
      throw new TerraceError(
        `a layout that is not strided has at most ${type.rank + 1} symbols at rank ${type.rank}`,
        b.location,
      );
    }
    return { offset: symbols[0] ?? 0, sizes, strides: sizes.map((_, d) => symbols[d + 1] ?? 0) };
  }
  if (layout instanceof AffineMapAttr) {
    const position = (unit: number): MixedIndex =>
      evaluate(
        b,
        layout.map.results[0],
        sizes.map((_, d) => Number(d === unit)),
        symbols,
      );
    const offset = position(-1);
    return { offset, sizes, strides: sizes.map((_, d) => new IndexMath(b).sub(position(d), offset)) };
  }
  let next = 0;
  const [offset, ...strides] = [strided.offset, ...strided.strides].map((each) =>
    each === DYNAMIC ? symbols[next++] : each,
  );
  return { offset, sizes, strides };
}

/** `base`, moved by a number of elements. */
export function advance(b: Builder, base: Value, count: MixedIndex, element: Type): Value {
  if (count === 0) return base;
  return llvm.gep(
    b,
    base,
    count,
    isScalar(element) ? element : llvm.ArrayType.get({ length: sizeOf(element), elementType: i8 }),
  );
}

export function elementAddress(b: Builder, memref: Descriptor, indices: readonly MixedIndex[]): Value {
  const { type, aligned, offset, strides } = memref;
  const math = new IndexMath(b);
  const position = type.strided
    ? math.dot(indices, strides, offset)
    : math.dot(
        layoutResults(type).map((result) => evaluate(b, result, indices, [offset, ...strides])),
        math.strides(bufferExtents(b, type, memref)),
      );
  return advance(b, aligned, position, type.elementType);
}
