import { elementTypeOf } from "../builtin/shaped-types.ts";
import type { Type } from "../builtin/type.ts";
import { isIntegerOrIndex } from "../builtin/types.ts";
import { defineInterface, type OpInterface } from "../define/interface.ts";
import type { Value } from "../ir/value.ts";

const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);

/** The values that an integer may have, read as signed and read as unsigned. Bounds are inclusive. */
export class IntegerRange {
  private constructor(
    readonly width: number,
    readonly smin: bigint,
    readonly smax: bigint,
    readonly umin: bigint,
    readonly umax: bigint,
  ) {}

  static full(width: number): IntegerRange {
    const half = (1n << BigInt(width)) >> 1n;
    return new IntegerRange(width, -half, max(half - 1n, 0n), 0n, (1n << BigInt(width)) - 1n);
  }

  /** All values of an integer or index type, or of the elements of a vector or tensor of such. */
  static ofType(type: Type): IntegerRange | undefined {
    const element = elementTypeOf(type);
    return isIntegerOrIndex(element) ? IntegerRange.full(element.width) : undefined;
  }

  /** What the exact integers from `low` to `high` become when they wrap to a width. */
  static between(width: number, low: bigint, high: bigint = low): IntegerRange {
    const full = IntegerRange.full(width);
    const wrapped = (wrap: (width: number, value: bigint) => bigint, otherwise: [bigint, bigint]): [bigint, bigint] =>
      wrap(width, high) - wrap(width, low) === high - low ? [wrap(width, low), wrap(width, high)] : otherwise;
    const signed = wrapped(BigInt.asIntN, [full.smin, full.smax]);
    return new IntegerRange(width, ...signed, ...wrapped(BigInt.asUintN, [full.umin, full.umax]));
  }

  /** The one value of the range, read as signed. */
  get constant(): bigint | undefined {
    if (this.smin === this.smax) return this.smin;
    return this.umin === this.umax ? BigInt.asIntN(this.width, this.umin) : undefined;
  }

  union({ smin, smax, umin, umax }: IntegerRange): IntegerRange {
    return new IntegerRange(
      this.width,
      min(this.smin, smin),
      max(this.smax, smax),
      min(this.umin, umin),
      max(this.umax, umax),
    );
  }

  /** The values in both ranges, for two facts about one value. */
  intersection({ smin, smax, umin, umax }: IntegerRange): IntegerRange {
    const both = new IntegerRange(
      this.width,
      max(this.smin, smin),
      min(this.smax, smax),
      max(this.umin, umin),
      min(this.umax, umax),
    );
    return both.smin > both.smax || both.umin > both.umax ? this : both;
  }

  equals({ smin, smax, umin, umax }: IntegerRange): boolean {
    return this.smin === smin && this.smax === smax && this.umin === umin && this.umax === umax;
  }
}

/**
 * The range of a value that the op defines (a result, or an argument that it makes for its region, such as an induction
 * variable), given the ranges of its integer operands. Nothing means any value.
 */
export type RangeModel = (defined: Value, rangeOf: (operand: Value) => IntegerRange) => IntegerRange | undefined;

export const InfersRanges: OpInterface<RangeModel> = defineInterface("InfersRanges");
