import {
  type ConstantLookup,
  DenseElementsAttr,
  defineInterface,
  FloatAttr,
  type FoldResult,
  IntegerAttr,
  type Operation,
  type OpInterface,
  type ScalarAttr,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import { isScalable, lengthOf, range } from "./shapes.ts";

/** One element of a vector, by its row-major position. A scalar is its own element 0. */
export interface Lane {
  readonly value: Value;
  readonly position: number;
}

/** Which element of which operand stands at a position of a result. Nothing stands for poison. */
export type Origin = (position: number, result: number) => Lane | undefined;

/** An op that only moves elements. One answer serves to fold it, to look through it and to lower it. */
export const Rearranges: OpInterface<Origin> = defineInterface("Rearranges");

/** Folding looks at no more elements than this, and through no more ops, so it takes constant time. */
export const LARGEST_FOLDED = 256;
const DEEPEST_TRACE = 16;

export function lanesOf(value: Value): Lane[] {
  return range(lengthOf(value.type)).map((position) => ({ value, position }));
}

/** The value of a type that has just these lanes, in this order. */
export function wholeValue(lanes: readonly (Lane | undefined)[], type: Type): Value | undefined {
  const value = lanes.find((lane) => lane)?.value;
  const isWhole =
    value?.type === type && lanes.every((lane, i) => !lane || (lane.value === value && lane.position === i));
  return isWhole ? value : undefined;
}

/** The number in a lane of a constant. */
export function constantLane({ value, position }: Lane, constant: ConstantLookup): ScalarAttr | undefined {
  const attribute = constant(value);
  if (attribute instanceof DenseElementsAttr) return attribute.at(position);
  return attribute instanceof IntegerAttr || attribute instanceof FloatAttr ? attribute : undefined;
}

/** The constant of a type that has these lanes. Poison takes the value of another lane. */
export function constantValue(
  lanes: readonly (Lane | undefined)[],
  type: Type,
  constant: ConstantLookup,
): DenseElementsAttr | ScalarAttr | undefined {
  const first = lanes.find((lane) => lane);
  const scalars: ScalarAttr[] = [];
  for (const lane of lanes) {
    const scalar = first && constantLane(lane ?? first, constant);
    if (!scalar) return undefined;
    scalars.push(scalar);
  }
  return type instanceof VectorType ? DenseElementsAttr.get(type, scalars) : scalars[0];
}

function originOf(op: Operation | undefined): Origin | undefined {
  const origin = Rearranges.match(op);
  const isFixed = origin && !op?.operands.concat(op.results).some(({ type }) => isScalable(type));
  return isFixed ? origin : undefined;
}

/** The same lanes one op earlier, or nothing if none of them was only moved. */
export function traceLanes(lanes: readonly (Lane | undefined)[]): (Lane | undefined)[] | undefined {
  const origins = new Map<Value, Origin | undefined>();
  let isMoved = false;
  const earlier = lanes.map((lane) => {
    if (lane && !origins.has(lane.value)) origins.set(lane.value, originOf(lane.value.definingOp));
    const origin = lane && origins.get(lane.value);
    if (!lane || !origin) return lane;
    isMoved = true;
    return origin(lane.position, lane.value.index);
  });
  return isMoved ? earlier : undefined;
}

function foldResult(result: Value, constant: ConstantLookup): FoldResult | undefined {
  const { type } = result;
  if (lengthOf(type) > LARGEST_FOLDED) return undefined;
  let lanes = traceLanes(lanesOf(result));
  for (let depth = 0; lanes && depth < DEEPEST_TRACE; depth++, lanes = traceLanes(lanes)) {
    const folded = wholeValue(lanes, type) ?? constantValue(lanes, type, constant);
    if (folded) return folded;
  }
  return undefined;
}

/** Whatever is made of the elements of one splat is that splat, at any size. */
function foldSplat(source: Value, type: Type, constant: ConstantLookup): FoldResult | undefined {
  const attribute = constant(source);
  if (attribute instanceof DenseElementsAttr && !attribute.isSplat) return undefined;
  return constantValue([{ value: source, position: 0 }], type, constant);
}

/** Folds a rearrangement of constants, and a chain of rearrangements that ends where it began. */
export function foldRearrangement(
  { operation }: { readonly operation: Operation },
  constant: ConstantLookup,
): FoldResult[] | undefined {
  const folded: FoldResult[] = [];
  for (const result of operation.results) {
    const splat =
      operation.operandUses.length === 1 ? foldSplat(operation.operand(0), result.type, constant) : undefined;
    const each = splat ?? foldResult(result, constant);
    if (!each) return undefined;
    folded.push(each);
  }
  return folded;
}
