import { Commutative, defineOp, Elementwise, FloatAttr, Pure, type Value } from "@terrace-ir/ir-core";
import { splatOf } from "./constant.ts";
import { FASTMATH_FORMAT, type FastMathFlag, fastmath } from "./flags.ts";
import {
  arithmetic,
  compareFloats,
  difference,
  isNegative,
  product,
  quieted,
  quotient,
  remainder,
  sum,
  withSign,
} from "./float-arithmetic.ts";
import { foldFloats } from "./fold-elements.ts";
import { F } from "./types.ts";

/** What an op of two floats means. */
interface Meaning {
  readonly summary: string;
  readonly commutes?: boolean;
  /** Whether `x op x` is `x`. */
  readonly isIdempotent?: boolean;
  readonly compute: (x: FloatAttr, y: FloatAttr) => FloatAttr | undefined;
  /** Whether `x op y` is `x` for every `x`, signed zeros included. */
  readonly isIdentity?: (y: number, flags: readonly FastMathFlag[]) => boolean;
}

function floatBinary(mnemonic: string, { summary, commutes, isIdempotent, compute, isIdentity }: Meaning) {
  return defineOp(`arith.${mnemonic}`, {
    summary,
    operands: { lhs: F, rhs: F },
    attributes: { fastmath },
    results: { result: F },
    traits: commutes ? [Pure, Elementwise, Commutative] : [Pure, Elementwise],
    format: `$lhs \`,\` $rhs ${FASTMATH_FORMAT} attr-dict \`:\` type($result)`,
    fold(op, constant) {
      const { lhs, rhs } = op;
      const changesNothing = (operand: Value): boolean => {
        const y = splatOf(constant(operand));
        if (!(y instanceof FloatAttr) || !isIdentity?.(y.value, op.fastmath)) return false;
        return Number.isNaN(y.value) || y === FloatAttr.get(y.type, y.value);
      };
      if ((isIdempotent && lhs === rhs) || changesNothing(rhs)) return lhs;
      if (commutes && changesNothing(lhs)) return rhs;
      return foldFloats(lhs.type, [constant(lhs), constant(rhs)], compute);
    },
  });
}

export type FloatBinaryDefinition = ReturnType<typeof floatBinary>;

/** A minimum (`direction` -1) or a maximum (1), in which -0 is below +0. */
function extremum(summary: string, direction: 1 | -1, nan: "wins" | "loses"): Meaning {
  return {
    summary,
    commutes: true,
    isIdempotent: true,
    isIdentity: (y) => (nan === "wins" ? y === -direction * Infinity : Number.isNaN(y)),
    compute(x, y) {
      if (Number.isNaN(x.value)) return nan === "wins" ? quieted(x) : y;
      if (Number.isNaN(y.value)) return nan === "wins" ? quieted(y) : x;
      const order = compareFloats(x, y) || (isNegative(x) ? -1 : 1);
      return order * direction > 0 ? x : y;
    },
  };
}

export const AddF = floatBinary("addf", {
  summary: "Adds two floats.",
  commutes: true,
  compute: arithmetic((x, y) => x + y, sum),
  isIdentity: (y, flags) => Object.is(y, -0) || (y === 0 && flags.includes("nsz")),
});

export const SubF = floatBinary("subf", {
  summary: "Subtracts one float from another.",
  compute: arithmetic((x, y) => x - y, difference),
  isIdentity: (y, flags) => Object.is(y, 0) || (y === 0 && flags.includes("nsz")),
});

export const MulF = floatBinary("mulf", {
  summary: "Multiplies two floats.",
  commutes: true,
  compute: arithmetic((x, y) => x * y, product),
  isIdentity: (y) => y === 1,
});

export const DivF = floatBinary("divf", {
  summary: "Divides one float by another.",
  compute: arithmetic((x, y) => x / y, quotient),
  isIdentity: (y) => y === 1,
});

export const RemF = floatBinary("remf", {
  summary: "The exact remainder of a division toward zero, with the sign of the dividend.",
  compute: arithmetic((x, y) => x % y, remainder),
});

export const MaximumF = floatBinary("maximumf", extremum("The greater of two floats, or NaN if either is.", 1, "wins"));
export const MinimumF = floatBinary("minimumf", extremum("The lesser of two floats, or NaN if either is.", -1, "wins"));
export const MaxNumF = floatBinary("maxnumf", extremum("The greater of two floats, ignoring a NaN.", 1, "loses"));
export const MinNumF = floatBinary("minnumf", extremum("The lesser of two floats, ignoring a NaN.", -1, "loses"));

export const NegF = defineOp("arith.negf", {
  summary: "Flips the sign of a float.",
  operands: { operand: F },
  attributes: { fastmath },
  results: { result: F },
  traits: [Pure, Elementwise],
  format: `$operand ${FASTMATH_FORMAT} attr-dict \`:\` type($result)`,
  fold: ({ operation, operand }, constant) =>
    operand.definingOp?.definition === operation.definition
      ? operand.definingOp.operand(0)
      : foldFloats(operand.type, [constant(operand)], (x) => withSign(x, !isNegative(x))),
});
