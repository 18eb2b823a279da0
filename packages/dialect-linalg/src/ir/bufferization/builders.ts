import {
  type Builder,
  MemRefType,
  RankedType,
  ShapedType,
  TensorType,
  type Type,
  UnrankedMemRefType,
  UnrankedTensorType,
  type Value,
} from "@terrace-ir/ir-core";
import { ToBuffer, ToTensor } from "./ops.ts";

/** The contiguous memref of a shaped type's shape and elements. */
export function bufferType(type: ShapedType): MemRefType | UnrankedMemRefType {
  return type instanceof RankedType
    ? MemRefType.get(type.shape, type.elementType)
    : UnrankedMemRefType.get(type.elementType);
}

/** The tensor of a shaped type's shape and elements. */
export function tensorType(type: ShapedType): TensorType | UnrankedTensorType {
  return type instanceof RankedType
    ? TensorType.get(type.shape, type.elementType)
    : UnrankedTensorType.get(type.elementType);
}

/** A contiguous buffer with the contents of a tensor. Unless it is read only, it is the caller's to write. */
export function toBuffer(b: Builder, tensor: Value, { readOnly = false }: { readOnly?: boolean } = {}): Value {
  return b.create(ToBuffer, { tensor, read_only: readOnly, buffer: bufferType(tensor.as(ShapedType).type) }).buffer;
}

/** Gives up a buffer for a tensor of its contents. Later ops may update a writable one in place. */
export function toTensor(b: Builder, buffer: Value, options: { writable?: boolean; type?: Type } = {}): Value {
  const { writable = false, type = tensorType(buffer.as(ShapedType).type) } = options;
  return b.create(ToTensor, { buffer, restrict: true, writable, result: type }).result;
}
