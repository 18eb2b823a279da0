import {
  type Attribute,
  Commutative,
  ConditionallySpeculatable,
  type ConstantLookup,
  ceilDiv,
  defineOp,
  Elementwise,
  Flag,
  type FoldResult,
  floorDiv,
  type Implement,
  type Implementation,
  IntegerAttr,
  NoMemoryEffects,
  type Operation,
  Pure,
  type Value,
} from "@terrace-ir/ir-core";
import { constantInteger, integerOf, splatAttr } from "./constant.ts";
import { OVERFLOW_FORMAT, overflowFlags } from "./flags.ts";
import { foldIntegers } from "./fold-elements.ts";
import { I, leastSigned, widthOf } from "./types.ts";

interface Binary {
  readonly operation: Operation;
  readonly lhs: Value;
  readonly rhs: Value;
}

/** What an op of two integers means. */
interface Meaning {
  readonly summary: string;
  readonly commutes?: boolean;
  /** A division is undefined for a zero divisor, and a signed one for the least integer over -1. */
  readonly divides?: "signed" | "unsigned";
  /** The result before it wraps. Nothing where it is poison. */
  readonly compute: (x: IntegerAttr, y: IntegerAttr) => bigint | undefined;
  /** An identity. `known` is the constant that `y` is, if any; an integer result stands for that constant. */
  readonly simplify?: (x: Value, y: Value, known: bigint | undefined) => Value | bigint | undefined;
  readonly resultName?: (op: Binary) => string | undefined;
}

function traps({ divides }: Meaning, x: IntegerAttr, y: IntegerAttr): boolean {
  if (!divides) return false;
  return y.value === 0n || (divides === "signed" && y.value === -1n && x.value === leastSigned(x.type.width));
}

function foldBinary(meaning: Meaning, { lhs, rhs }: Binary, constant: ConstantLookup): FoldResult | undefined {
  const [left, right] = [constant(lhs), constant(rhs)];
  const folded = foldIntegers(lhs.type, [left, right], (x, y) => {
    const result = traps(meaning, x, y) ? undefined : meaning.compute(x, y);
    return result === undefined ? undefined : IntegerAttr.get(x.type, result);
  });
  if (folded) return folded;
  const simplify = (x: Value, y: Value, known: Attribute | undefined): Value | bigint | undefined =>
    meaning.simplify?.(x, y, integerOf(known));
  const simple = simplify(lhs, rhs, right) ?? (meaning.commutes ? simplify(rhs, lhs, left) : undefined);
  return typeof simple === "bigint" ? splatAttr(lhs.type, simple) : simple;
}

function declaration(meaning: Meaning, flags: string) {
  const { summary, commutes, divides, resultName } = meaning;
  const isSafe = ({ rhs }: Binary): boolean => {
    const divisor = constantInteger(rhs) ?? 0n;
    return divisor !== 0n && (divides === "unsigned" || divisor !== -1n);
  };
  return {
    summary,
    operands: { lhs: I, rhs: I },
    results: { result: I },
    traits: [Elementwise, divides ? NoMemoryEffects : Pure, ...(commutes ? [Commutative] : [])],
    format: `$lhs \`,\` $rhs ${flags} attr-dict \`:\` type($result)`,
    resultNames: resultName,
    fold: (op: Binary, constant: ConstantLookup) => foldBinary(meaning, op, constant),
    interfaces: (implement: Implement<Binary>): Implementation[] =>
      divides ? [implement(ConditionallySpeculatable, isSafe)] : [],
  };
}

function plain(mnemonic: string, meaning: Meaning) {
  return defineOp(`arith.${mnemonic}`, declaration(meaning, ""));
}

function wrapping(mnemonic: string, meaning: Meaning) {
  return defineOp(`arith.${mnemonic}`, { ...declaration(meaning, OVERFLOW_FORMAT), attributes: { overflowFlags } });
}

function exact(mnemonic: string, meaning: Meaning) {
  const attributes = { isExact: Flag };
  return defineOp(`arith.${mnemonic}`, { ...declaration(meaning, "(`exact` $isExact^)?"), attributes });
}

export type IntegerBinaryDefinition = ReturnType<typeof plain | typeof wrapping | typeof exact>;

/** The operand of a binary op that is not `one`. */
function other(op: Binary | undefined, one: Value): Value | undefined {
  return op?.rhs === one ? op.lhs : op?.lhs === one ? op.rhs : undefined;
}

/** `x` where `product` is `x * factor` and did not wrap. */
function cofactor(product: Value, factor: Value, flag: "nsw" | "nuw"): Value | undefined {
  const multiplication = MulI.producing(product);
  return multiplication?.overflowFlags.includes(flag) ? other(multiplication, factor) : undefined;
}

function shift(compute: (x: IntegerAttr, amount: bigint) => bigint): Pick<Meaning, "compute" | "simplify"> {
  return {
    compute: (x, y) => (y.unsigned < x.type.width ? compute(x, y.unsigned) : undefined),
    simplify: (x, _, known) => (known === 0n ? x : undefined),
  };
}

/** A minimum or maximum. `bounds` gives the constants that never and that always win. */
function extremum(summary: string, picksFirst: (x: IntegerAttr, y: IntegerAttr) => boolean, bounds: Bounds): Meaning {
  return {
    summary,
    commutes: true,
    compute: (x, y) => (picksFirst(x, y) ? x : y).value,
    simplify(x, y, known) {
      const [loser, winner] = bounds(leastSigned(widthOf(x.type)));
      return x === y || known === loser ? x : known === winner ? y : undefined;
    },
  };
}

type Bounds = (least: bigint) => readonly [loser: bigint, winner: bigint];

const byOne: Meaning["simplify"] = (x, _, known) => (known === 1n ? x : undefined);
const noRemainder: Meaning["simplify"] = (_x, _y, known) => (known === 1n ? 0n : undefined);

export const AddI = wrapping("addi", {
  summary: "Adds two integers.",
  commutes: true,
  compute: (x, y) => x.value + y.value,
  simplify(x, y, known): Value | undefined {
    const difference = SubI.producing(x);
    return known === 0n ? x : difference?.rhs === y ? difference.lhs : undefined;
  },
});

export const SubI = wrapping("subi", {
  summary: "Subtracts one integer from another.",
  compute: (x, y) => x.value - y.value,
  simplify(x, y, known): Value | bigint | undefined {
    if (x === y) return 0n;
    const difference = SubI.producing(y);
    return known === 0n ? x : difference?.lhs === x ? difference.rhs : other(AddI.producing(x), y);
  },
});

export const MulI = wrapping("muli", {
  summary: "Multiplies two integers.",
  commutes: true,
  compute: (x, y) => x.value * y.value,
  simplify: (x, y, known) => (known === 1n ? x : known === 0n ? y : undefined),
  resultName(op) {
    const scale = [op.lhs, op.rhs].find((value) => value.definingOp?.name === "vector.vscale");
    const factor = scale && other(op, scale);
    const size = factor && constantInteger(factor);
    return size === undefined ? undefined : `c${size}_vscale`;
  },
});

export const DivUI = exact("divui", {
  summary: "Divides unsigned integers, rounding down.",
  divides: "unsigned",
  compute: (x, y) => x.unsigned / y.unsigned,
  simplify: (x, y, known) => (known === 1n ? x : cofactor(x, y, "nuw")),
});

export const DivSI = exact("divsi", {
  summary: "Divides signed integers, rounding toward zero.",
  divides: "signed",
  compute: (x, y) => x.value / y.value,
  simplify: (x, y, known) => (known === 1n ? x : cofactor(x, y, "nsw")),
});

export const CeilDivUI = plain("ceildivui", {
  summary: "Divides unsigned integers, rounding up.",
  divides: "unsigned",
  compute: (x, y) => ceilDiv(x.unsigned, y.unsigned),
  simplify: byOne,
});

export const CeilDivSI = plain("ceildivsi", {
  summary: "Divides signed integers, rounding up.",
  divides: "signed",
  compute: (x, y) => ceilDiv(x.value, y.value),
  simplify: byOne,
});

export const FloorDivSI = plain("floordivsi", {
  summary: "Divides signed integers, rounding down.",
  divides: "signed",
  compute: (x, y) => floorDiv(x.value, y.value),
  simplify: byOne,
});

export const RemUI = plain("remui", {
  summary: "The remainder of an unsigned division.",
  divides: "unsigned",
  compute: (x, y) => x.unsigned % y.unsigned,
  simplify: noRemainder,
});

export const RemSI = plain("remsi", {
  summary: "The remainder of a signed division, with the sign of the dividend.",
  divides: "signed",
  compute: (x, y) => x.value % y.value,
  simplify: noRemainder,
});

function isComplement(x: Value, y: Value): boolean {
  const mask = other(XOrI.producing(x), y);
  return mask !== undefined && constantInteger(mask) === -1n;
}

export const AndI = plain("andi", {
  summary: "The bits that are set in both integers.",
  commutes: true,
  compute: (x, y) => x.value & y.value,
  simplify(x, y, known): Value | bigint | undefined {
    if (known === -1n || x === y || other(AndI.producing(x), y)) return x;
    return known === 0n || isComplement(x, y) ? 0n : undefined;
  },
});

export const OrI = plain("ori", {
  summary: "The bits that are set in either integer.",
  commutes: true,
  compute: (x, y) => x.value | y.value,
  simplify(x, y, known): Value | bigint | undefined {
    if (known === 0n || x === y || other(OrI.producing(x), y)) return x;
    return known === -1n || isComplement(x, y) ? -1n : undefined;
  },
});

export const XOrI = plain("xori", {
  summary: "The bits in which two integers differ.",
  commutes: true,
  compute: (x, y) => x.value ^ y.value,
  simplify: (x, y, known): Value | bigint | undefined =>
    known === 0n ? x : x === y ? 0n : other(XOrI.producing(x), y),
});

export const ShLI = wrapping("shli", { summary: "Shifts left.", ...shift((x, n) => x.value << n) });
export const ShRUI = exact("shrui", {
  summary: "Shifts right, filling with zeros.",
  ...shift((x, n) => x.unsigned >> n),
});
export const ShRSI = exact("shrsi", { summary: "Shifts right, keeping the sign.", ...shift((x, n) => x.value >> n) });

export const MaxSI = plain(
  "maxsi",
  extremum(
    "The greater of two signed integers.",
    (x, y) => x.value > y.value,
    (least) => [least, ~least],
  ),
);
export const MinSI = plain(
  "minsi",
  extremum(
    "The lesser of two signed integers.",
    (x, y) => x.value < y.value,
    (least) => [~least, least],
  ),
);
export const MaxUI = plain(
  "maxui",
  extremum(
    "The greater of two unsigned integers.",
    (x, y) => x.unsigned > y.unsigned,
    () => [0n, -1n],
  ),
);
export const MinUI = plain(
  "minui",
  extremum(
    "The lesser of two unsigned integers.",
    (x, y) => x.unsigned < y.unsigned,
    () => [-1n, 0n],
  ),
);
