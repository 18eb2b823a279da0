import {
  AnyTensor,
  AnyUnrankedTensor,
  anyOf,
  type Operation,
  TensorType,
  type Type,
  UnrankedTensorType,
  type Value,
} from "@terrace-ir/ir-core";

/** A tensor with or without a rank. */
export const TensorLike = anyOf(AnyTensor, AnyUnrankedTensor);

export function isTensor(type: Type): type is TensorType | UnrankedTensorType {
  return type instanceof TensorType || type instanceof UnrankedTensorType;
}

/** Whether the value is a tensor with an encoding, whose meaning belongs to another dialect. */
export function isEncoded({ type }: Value): boolean {
  return type instanceof TensorType && type.encoding !== undefined;
}

export function touchesEncoded(op: Operation): boolean {
  return op.operands.some(isEncoded) || op.results.some(isEncoded);
}
