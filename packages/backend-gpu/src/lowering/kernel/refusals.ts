import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { arith, memref } from "@terrace-ir/dialect-std";
import {
  bf16,
  FloatType,
  f16,
  f32,
  f64,
  IntegerType,
  indexType,
  type Operation,
  ownEffects,
  TerraceError,
  type Type,
  UnrealizedConversionCast,
  walk,
} from "@terrace-ir/ir-core";
import type { Capabilities } from "../../ir/kernel.ts";

const FLOATS: readonly Type[] = [f16, bf16, f32, f64];

function holds({ bits }: Capabilities, type: Type): boolean {
  const isNumber = type instanceof IntegerType || (type instanceof FloatType && FLOATS.includes(type));
  return type === indexType || (isNumber && type.width <= bits);
}

/** Throws at the first op that a device could run only by changing its meaning. */
export function refuseUnsupported(kernel: Operation, capabilities: Capabilities): void {
  const { name, bits } = capabilities;
  walk(kernel.regions[0], (op) => {
    if (!memref.Alloca.is(op) && ownEffects(op)?.some(({ kind }) => kind === "allocate" || kind === "free")) {
      throw op.error("cannot run in a kernel, which has no heap");
    }
    // A constant has lost its place in the source, so its user is named.
    if (arith.Constant.is(op) || UnrealizedConversionCast.is(op)) return;
    const values = [...op.operands, ...op.results];
    const type = values.find((value) => !holds(capabilities, value.type))?.type;
    if (type) {
      const advice = type === f64 || type === IntegerType.get(64) ? "; compute in 32 bits, or use the CUDA target" : "";
      throw new TerraceError(`${name} cannot run a kernel that uses ${type}${advice}`, op.location);
    }
    const large = values
      .filter((value) => value.type === indexType)
      .map(arith.constantInteger)
      .find((n) => n !== undefined && BigInt.asIntN(bits, n) !== n);
    if (large)
      throw new TerraceError(`the index ${large} does not fit in the ${bits} bits that it has in ${name}`, op.location);
    if (gpu.Printf.is(op) && !capabilities.hasPointers)
      throw op.error(`cannot run: ${name} cannot print from a kernel`);
  });
}
