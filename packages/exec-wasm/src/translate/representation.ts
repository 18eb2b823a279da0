// How values are held. An integer is zero-extended to an i32 or an i64; so are addresses, function values, and the bits
// of an f16 or a bf16. A vector fills a v128 from its low end, and the rest holds anything. A mask has lanes of all ones
// or all zeros, as wide as they can be for its length.
import { llvm } from "@terrace-ir/dialect-std";
import { sizeOf } from "@terrace-ir/dialect-std/abi";
import { bf16, FloatType, FunctionType, f16, isIntegerOrIndex, type Type, VectorType } from "@terrace-ir/ir-core";
import { littleEndian } from "../binary/bytes.ts";
import type { Code, ValueType } from "../binary/code.ts";
import { f32, f64, i32, i64 } from "../binary/instructions.ts";
import type { Signature } from "../binary/module.ts";
import { f32x4, f64x2, i8x16, i16x8, i32x4, i64x2, type Shape, v128 } from "../binary/simd.ts";

export interface Scalar {
  readonly valueType: Exclude<ValueType, "v128">;
  readonly isFloat: boolean;
  readonly width: number;
  /** In memory. */
  readonly bytes: number;
}

export interface Vector {
  readonly valueType: "v128";
  readonly element: Scalar;
  readonly length: number;
  readonly isMask: boolean;
  readonly laneBytes: number;
  readonly shape: Shape;
}

export type Representation = Scalar | Vector;

export function integerShape(laneBytes: number): Shape {
  return [i8x16, i16x8, i32x4, i64x2][Math.log2(laneBytes)];
}

function findScalar(type: Type): Scalar | undefined {
  const isAddress = llvm.PointerType.is(type) || type instanceof FunctionType;
  const isBits = isIntegerOrIndex(type) || type === f16 || type === bf16;
  const width = isAddress ? 32 : isBits && "width" in type ? type.width : 0;
  if (width >= 1 && width <= 64)
    return { valueType: width > 32 ? "i64" : "i32", isFloat: false, width, bytes: sizeOf(type) };
  if (!(type instanceof FloatType) || (type.name !== "f32" && type.name !== "f64")) return undefined;
  return { valueType: type.name, isFloat: true, width: type.width, bytes: type.width / 8 };
}

function findVector(type: VectorType): Vector | undefined {
  const element = findScalar(type.elementType);
  const [length] = type.shape;
  if (!element || type.rank !== 1 || type.isScalable || length * element.bytes > 16) return undefined;
  const isMask = element.width === 1;
  if (!isMask && element.width !== 8 * element.bytes) return undefined;
  const laneBytes = isMask ? Math.min(8, 2 ** Math.floor(Math.log2(16 / length))) : element.bytes;
  const shape = element.isFloat ? (laneBytes === 4 ? f32x4 : f64x2) : integerShape(laneBytes);
  return { valueType: "v128", element, length, isMask, laneBytes, shape };
}

const known = new WeakMap<Type, Representation | undefined>();

/** Nothing for a type outside the target subset. */
export function findRepresentation(type: Type): Representation | undefined {
  if (!known.has(type)) known.set(type, type instanceof VectorType ? findVector(type) : findScalar(type));
  return known.get(type);
}

export function representationOf(type: Type): Representation {
  const representation = findRepresentation(type);
  if (!representation) throw new TypeError(`${type} is outside the target subset`);
  return representation;
}

/** The representation of a scalar, or of a vector's elements. */
export function scalarOf(type: Type): Scalar {
  const representation = representationOf(type);
  return representation.valueType === "v128" ? representation.element : representation;
}

export function vectorOf(type: Type): Vector {
  const representation = representationOf(type);
  if (representation.valueType !== "v128") throw new TypeError(`${type} is not a vector`);
  return representation;
}

export function signatureOf({ inputs, results }: FunctionType): Signature {
  const valueType = (type: Type): ValueType => representationOf(type).valueType;
  return { params: inputs.map(valueType), results: results.map(valueType) };
}

export function scalarConstant({ valueType, width }: Scalar, bits: bigint): Code {
  if (valueType === "f32") return f32.fromBits(bits);
  if (valueType === "f64") return f64.fromBits(bits);
  return (valueType === "i32" ? i32 : i64).const(BigInt.asUintN(width, bits));
}

export function vectorConstant({ length, laneBytes, isMask }: Vector, bits: (lane: number) => bigint): Code {
  const lanes = Array.from({ length }, (_, lane) => (isMask ? -(bits(lane) & 1n) : bits(lane)));
  return v128.const(lanes.flatMap((lane) => littleEndian(lane, laneBytes)));
}

export function zeroOf(type: Type): Code {
  const representation = representationOf(type);
  return representation.valueType === "v128" ? v128.const([]) : scalarConstant(representation, 0n);
}
