import { type Builder, isScalar, type Type, type Value, VectorType } from "@terrace-ir/ir-core";
import * as vector from "../../ir/vector/index.ts";

/** Whether a type is a number or a vector of fixed size: what expansions that branch or loop can work on. */
export function hasLanes(type: Type): boolean {
  return isScalar(type) || (type instanceof VectorType && !type.isScalable);
}

/** Whether a condition holds in some lane. */
export function inAnyLane(b: Builder, mask: Value): Value {
  if (!mask.is(VectorType)) return mask;
  const { elementCount, elementType } = mask.type;
  return vector.reduction(b, "or", vector.shapeCast(b, mask, VectorType.get([elementCount], elementType)));
}
