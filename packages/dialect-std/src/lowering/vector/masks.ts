import {
  type Builder,
  type ConversionPattern,
  type Converter,
  conversion,
  DenseElementsAttr,
  IntegerAttr,
  i1,
  i32,
  type Operation,
  type OpMatcher,
  type Parts,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { maskedOp } from "../../ir/vector/mask-ops.ts";
import { lanesOf } from "../../ir/vector/rearrangement.ts";
import { coordinatesOf, range } from "../../ir/vector/shapes.ts";
import { choose, elementsOf, type Lanes, repeated, toParts, zip } from "./lanes.ts";
import { rowOf } from "./parts.ts";

/** What a `vector.mask` around an op adds to it. */
export interface Masking {
  readonly mask?: Lanes;
  readonly passthru?: Lanes;
}

type MaskedLowering<View> = (view: View, b: Builder, c: Converter, masking: Masking) => readonly Parts[] | false;

/** The patterns for an op that may stand alone or inside a `vector.mask`. */
export function maskable<View>(kind: OpMatcher<View>, lower: MaskedLowering<View>): ConversionPattern[] {
  return [
    conversion(kind, (view, b, c) => lower(view, b, c, {})),
    conversion(vector.Mask, (masking, b, c) => {
      const inner: Operation | undefined = maskedOp(masking);
      const view = kind.match(inner);
      if (!inner || !view) return false;
      const [mask, passthru] = [masking.mask, masking.passthru].map((value) => value && elementsOf(c, value));
      return lower(view, b.withLocation(inner.location), c, { mask, passthru });
    }),
  ];
}

/** The lanes that two masks both select. A mask that is absent selects all. */
export function intersect(b: Builder, row: number, first?: Lanes, second?: Lanes): Lanes | undefined {
  return first && second ? zip(b, row, [first, second], (x, y) => arith.andi(b, x, y)) : (first ?? second);
}

const unwrapEmptyMask = conversion(vector.Mask, (view, b) => {
  if (maskedOp(view)) return false;
  const { mask, passthru, maskRegion } = view;
  return maskRegion.entry.terminator.operands.map((value) =>
    passthru ? arith.select(b, mask, value, passthru) : value,
  );
});

const lowerConstantMask = conversion(vector.ConstantMask, ({ mask_dim_sizes: sizes, result: { type } }, b) => {
  const bits = range(type.elementCount).map((position) => {
    const coordinates = coordinatesOf(position, type.shape);
    return IntegerAttr.bool(sizes.every((size, d) => (coordinates[d] ?? 0) < size));
  });
  return b.constant(DenseElementsAttr.get(type, bits), type);
});

/** One row is `[0, 1, 2, ...] < size`, in 32 bits for the sake of more lanes. Each other dimension keeps or clears it. */
const lowerCreateMask = conversion(vector.CreateMask, ({ operands: sizes, result: { type } }, b) => {
  const row = rowOf(type);
  const clamped = arith.minsi(b, arith.maxsi(b, sizes[sizes.length - 1], arith.index(b, 0)), arith.index(b, row));
  const steps = range(row).flatMap((i) => lanesOf(arith.constant(b, i32, i)));
  let lanes = zip(b, row, [steps, repeated(arith.indexCast(b, clamped, i32), row)], (x, y) =>
    arith.cmpi(b, "slt", x, y),
  );
  for (let d = type.rank - 2; d >= 0; d--) {
    const [inner, cleared] = [lanes, repeated(arith.constant(b, i1, false), lanes.length)];
    lanes = range(type.shape[d]).flatMap((i) =>
      choose(b, row, arith.cmpi(b, "sgt", sizes[d], arith.index(b, i)), inner, cleared),
    );
  }
  return [toParts(b, type, lanes)];
});

export const maskPatterns: readonly ConversionPattern[] = [unwrapEmptyMask, lowerConstantMask, lowerCreateMask];
