import type { arith } from "@terrace-ir/dialect-std";
import {
  AnyFloat,
  AnySignlessInteger,
  AnyType,
  AnyVector,
  anyOf,
  confined,
  containerOf,
  defineOp,
  elementTypeOf,
  Flag,
  FloatType,
  I32,
  IsolatedFromAbove,
  i1,
  i32,
  NoMemoryEffects,
  type Operation,
  type OpView,
  optional,
  Pure,
  ReturnLike,
  reads,
  sameItems,
  type Type,
  typesOf,
  typeVariable,
  variadic,
  where,
  withDefault,
} from "@terrace-ir/ir-core";
import { keywords } from "./attributes.ts";

/** For each named reduction, what it is on integers and on floats. */
const REDUCTIONS = {
  add: ["addi", "addf"],
  mul: ["muli", "mulf"],
  minui: ["minu"],
  minsi: ["mins"],
  minnumf: [undefined, "minnumf"],
  maxui: ["maxu"],
  maxsi: ["maxs"],
  maxnumf: [undefined, "maxnumf"],
  and: ["andi"],
  or: ["ori"],
  xor: ["xori"],
  minimumf: [undefined, "minimumf"],
  maximumf: [undefined, "maximumf"],
} as const;

export type Reduction = keyof typeof REDUCTIONS;
const REDUCTION_NAMES = Object.keys(REDUCTIONS).filter((name): name is Reduction => name in REDUCTIONS);
export const Reduction = keywords("gpu.all_reduce_op", "How a reduction combines two values.", REDUCTION_NAMES);

/** The arithmetic of a named reduction on a type, if it has any. */
export function reductionKind(name: Reduction, type: Type): arith.ReductionKind | undefined {
  return REDUCTIONS[name].at(elementTypeOf(type) instanceof FloatType ? 1 : 0);
}

/** The named reduction with an arithmetic. */
export function reductionNamed(kind: arith.ReductionKind): Reduction | undefined {
  return REDUCTION_NAMES.find((name) => REDUCTIONS[name].some((each) => each === kind));
}

function verifyReduction(op: Operation, name: Reduction, type: Type): void {
  if (!reductionKind(name, type)) throw op.error(`cannot reduce ${type} with '${name}'`);
}

const AnyNumber = anyOf(AnySignlessInteger, AnyFloat);
const Scalar = typeVariable(AnyNumber);
const Lanes = typeVariable(
  anyOf(
    AnyNumber,
    where(
      containerOf(AnyVector, AnyNumber),
      "a fixed 1-D vector of such",
      (vector) => vector.rank === 1 && !vector.isScalable,
    ),
  ),
);
const PowerOfTwo = confined(I32, "an i32 that is a power of two", (n) => n > 0 && (n & (n - 1)) === 0);

export const Barrier = defineOp("gpu.barrier", {
  summary: "Waits for all invocations of the workgroup, and lets each see what the others wrote.",
  format: "attr-dict",
});

export const Yield = defineOp("gpu.yield", {
  summary: "Gives the results of a region.",
  operands: { values: variadic(AnyType) },
  traits: [Pure, ReturnLike],
  format: "attr-dict ($values^ `:` type($values))?",
});

export const AllReduce = defineOp("gpu.all_reduce", {
  summary: "Combines a value from each invocation of the workgroup, by name or by its body, and gives all the result.",
  operands: { value: Scalar },
  results: { result: Scalar },
  attributes: { op: optional(Reduction), uniform: Flag },
  regions: { body: "any" },
  traits: [IsolatedFromAbove],
  format: "$op $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)",
  verify({ value: { type }, op: name, body }, op) {
    if (body.isEmpty === (name === undefined)) throw op.error("expects either the name of a reduction or a body");
    if (name) return verifyReduction(op, name, type);
    if (!sameItems(typesOf(body.entry.arguments), [type, type]))
      throw op.error(`expects its body to take two of ${type}`);
    const yields = body.blocks.flatMap((block) => Yield.match(block.last) ?? []);
    if (yields.length === 0 || !yields.every(({ values }) => sameItems(typesOf(values), [type]))) {
      throw op.error(`expects its body to yield one ${type} with 'gpu.yield'`);
    }
  },
});

export const SubgroupReduce = defineOp("gpu.subgroup_reduce", {
  summary: "Combines a value from each active lane of the subgroup, or of each cluster of its lanes.",
  operands: { value: Lanes },
  results: { result: Lanes },
  attributes: {
    op: Reduction,
    uniform: Flag,
    cluster_size: optional(PowerOfTwo),
    cluster_stride: withDefault(PowerOfTwo, 1),
  },
  format:
    "$op $value (`uniform` $uniform^)? (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)? attr-dict `:` functional-type(operands, results)",
  verify({ value, op: name, cluster_size, cluster_stride }, op) {
    verifyReduction(op, name, value.type);
    if (cluster_stride !== 1 && cluster_size === undefined) throw op.error("has a cluster stride, but no cluster size");
  },
  fold: ({ value, cluster_size }) => (cluster_size === 1 ? value : undefined),
});

/** Checks that a reduction's clusters fit in a subgroup, once its size is known. */
export function verifyCluster(
  { operation, cluster_size = 1, cluster_stride }: OpView<typeof SubgroupReduce>,
  subgroupSize: number,
): void {
  const span = cluster_size * cluster_stride;
  if (span > subgroupSize)
    throw operation.error(`has clusters that span ${span} lanes, but a subgroup has ${subgroupSize}`);
}

export const ShuffleMode = keywords("gpu.shuffle_mode", "Which lane a shuffle reads.", ["xor", "down", "up", "idx"]);
export type ShuffleMode = "xor" | "down" | "up" | "idx";

// The exchanges between lanes are not speculatable, since moving one changes which lanes take part.

export const Shuffle = defineOp("gpu.shuffle", {
  summary: "Reads a value from another of the subgroup's first `width` lanes, and says whether there is such a lane.",
  operands: { value: Lanes, offset: i32, width: i32 },
  results: { shuffleResult: Lanes, valid: i1 },
  attributes: { mode: ShuffleMode },
  traits: [NoMemoryEffects],
  format: "$mode $value `,` $offset `,` $width attr-dict `:` type($value)",
  resultNames: () => ["shuffleResult", "valid"],
});

export const Rotate = defineOp("gpu.rotate", {
  summary: "Reads a value from the lane `offset` further on, in a ring of `width` lanes.",
  operands: { value: Lanes },
  results: { rotateResult: Lanes, valid: i1 },
  attributes: { offset: confined(I32, "an i32 that is not negative", (n) => n >= 0), width: PowerOfTwo },
  traits: [NoMemoryEffects],
  format: "$value `,` $offset `,` $width attr-dict `:` type($value)",
  resultNames: () => ["rotateResult", "valid"],
  verify({ offset, width }, op) {
    if (offset >= width) throw op.error(`expects an offset below its width ${width}, got ${offset}`);
  },
});

export const BroadcastType = keywords("gpu.broadcast", "Which lane a broadcast reads.", [
  "first_active_lane",
  "specific_lane",
]);
const Any = typeVariable(AnyType);

export const SubgroupBroadcast = defineOp("gpu.subgroup_broadcast", {
  summary: "Gives all active lanes of the subgroup the value of one.",
  operands: { src: Any, lane: optional(i32) },
  results: { result: Any },
  attributes: { broadcast_type: BroadcastType },
  format: "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)",
  // It reads which lanes are active, so only one in the same block can stand for it.
  effects: () => [reads()],
  verify({ lane, broadcast_type }, op) {
    if (!lane === (broadcast_type === "specific_lane"))
      throw op.error("expects a lane with 'specific_lane', and only with it");
  },
});
