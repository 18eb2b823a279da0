import type { AffineMapAttr } from "./affine-attributes.ts";
import type { AffineExpr } from "./affine-expr.ts";
import { Attribute } from "./attribute.ts";
import { Uniquer } from "./uniquer.ts";

/** A size, stride or offset that is known only at run time. It is the number that upstream stores for `?`. */
export const DYNAMIC: number = -(2 ** 63);

/** A size, stride or offset as text: its digits, or `?`. */
export function sizeText(size: number): string {
  if (size === DYNAMIC) return "?";
  return String(Number.isSafeInteger(size) || !Number.isInteger(size) ? size : BigInt(size));
}

/** The sum of two sizes, dynamic if either is. */
export function addSizes(a: number, b: number): number {
  return a !== DYNAMIC && b !== DYNAMIC && Number.isSafeInteger(a + b) ? a + b : DYNAMIC;
}

/** The product of two sizes: zero if either is, or else dynamic if either is. */
export function multiplySizes(a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  return a !== DYNAMIC && b !== DYNAMIC && Number.isSafeInteger(a * b) ? a * b : DYNAMIC;
}

/** Element `[i, j]` is at `offset + i * strides[0] + j * strides[1]`. */
export interface Strides {
  readonly strides: readonly number[];
  readonly offset: number;
}

export class StridedLayoutAttr extends Attribute implements Strides {
  private static readonly table = new Uniquer<StridedLayoutAttr>();

  private constructor(
    readonly strides: readonly number[],
    readonly offset: number,
  ) {
    super();
  }

  static get(strides: readonly number[], offset = 0): StridedLayoutAttr {
    const key = `${strides} ${offset}`;
    const table = StridedLayoutAttr.table;
    return table.find(key) ?? table.add(key, new StridedLayoutAttr([...strides], offset));
  }

  print(): string {
    const offset = this.offset === 0 ? "" : `, offset: ${sizeText(this.offset)}`;
    return `strided<[${this.strides.map(sizeText).join(", ")}]${offset}>`;
  }
}

/** The strides of a contiguous buffer in row-major order. */
export function contiguousStrides(shape: readonly number[]): number[] {
  const strides = shape.map(() => 1);
  for (let i = shape.length - 1; i > 0; i--) {
    strides[i - 1] = shape[i] > 0 ? multiplySizes(strides[i], shape[i]) : DYNAMIC;
  }
  return strides;
}

export function stridesOf(shape: readonly number[], layout?: StridedLayoutAttr | AffineMapAttr): Strides | undefined {
  if (!layout) return { strides: contiguousStrides(shape), offset: 0 };
  if (layout instanceof StridedLayoutAttr) return layout;
  if (layout.map.results.length !== 1) return undefined;

  const strides = shape.map(() => 0);
  let offset = 0;
  const size = (expr: AffineExpr): number => (expr.kind === "constant" ? Number(expr.value) : DYNAMIC);
  const gather = (expr: AffineExpr, factor: number): boolean => {
    if (expr.isSymbolic) offset = addSizes(offset, multiplySizes(size(expr), factor));
    else if (expr.kind === "dim") strides[expr.position] = addSizes(strides[expr.position], factor);
    else if (expr.kind === "add") return gather(expr.lhs, factor) && gather(expr.rhs, factor);
    else return expr.kind === "mul" && gather(expr.lhs, multiplySizes(size(expr.rhs), factor));
    return true;
  };
  return gather(layout.map.results[0], 1) ? { strides, offset } : undefined;
}
