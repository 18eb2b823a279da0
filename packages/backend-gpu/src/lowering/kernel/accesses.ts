import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { arith, scf } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  FloatType,
  f32,
  f64,
  isScalar,
  RegionBranchLike,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as device from "../../ir/device.ts";
import type { Capabilities } from "../../ir/kernel.ts";
import type { Draft } from "./draft.ts";
import { bytesOn } from "./scalars.ts";

/** The constants that a buffer's number may be, as it passes through selections, conditions and loops. */
function candidates(buffer: Value): number[] {
  const numbers = new Set<number>();
  const seen = new Set([buffer]);
  for (const value of seen) {
    const [number, choice] = [arith.constantInteger(value), arith.Select.producing(value)];
    if (number !== undefined) numbers.add(Number(number));
    if (choice) seen.add(choice.true_value).add(choice.false_value);
    for (const { inputs, operands } of RegionBranchLike.match(value.definingOp ?? value.argumentOf?.parentOp)?.edges ??
      []) {
      if (inputs.includes(value)) seen.add(operands[inputs.indexOf(value)].value);
    }
  }
  return [...numbers];
}

/** Gives each access a buffer of its own, by a branch for each that a chosen memref may be. */
export function resolveBuffers({ operation: kernel }: Draft): void {
  for (const { operation, buffer } of collect(kernel, device.Access)) {
    if (arith.constantInteger(buffer) !== undefined) continue;
    const choose = (b: Builder, [first = 0, ...others]: readonly number[]): readonly Value[] => {
      const number = arith.index(b, first);
      const access = (inner: Builder): readonly Value[] => {
        const copy = inner.clone(operation);
        copy.operandUses[0].set(number);
        return copy.results;
      };
      if (others.length === 0) return access(b);
      return scf.ifThen(b, arith.cmpi(b, "eq", buffer, number), access, (inner) => choose(inner, others));
    };
    operation.replaceWith(choose(Builder.before(operation), candidates(buffer)));
  }
}

function isNativeAtomic(capabilities: Capabilities, kind: arith.AtomicRMWKind, type: Type): boolean {
  if (type instanceof FloatType) return capabilities.hasPointers && kind === "addf" && (type === f32 || type === f64);
  const isWhole = isScalar(type) && type.width >= 8 * bytesOn(capabilities, type);
  // An array of words is unsigned.
  const isSpelled = capabilities.hasPointers || (kind !== "maxs" && kind !== "mins");
  return kind !== "muli" && isSpelled && isWhole && bytesOn(capabilities, type) >= 4;
}

/** Spells out the arithmetic of the atomic ops that no instruction does, and of those on private memory. */
export function generalizeAtomics({ operation: kernel, capabilities, buffers }: Draft): void {
  const isPrivate = (place: device.Place): boolean => buffers[device.bufferNumber(place)].space === "private";
  for (const { operation } of collect(kernel, device.Atomic)) {
    const atomic = device.Atomic.view(operation);
    const { buffer, position, kind, value } = atomic;
    if (isNativeAtomic(capabilities, kind, value.type) && !isPrivate(atomic)) continue;
    const b = Builder.before(operation);
    const body = b.region([value.type], (b, [old]) =>
      b.create(gpu.Yield, { values: [arith.combine(b, kind, old, value)] }),
    );
    operation.replaceWith([b.create(device.Update, { buffer, position, old: value.type, body }).old]);
  }
  for (const { operation } of collect(kernel, device.Update).filter(isPrivate)) {
    const { buffer, position, old, body } = device.Update.view(operation);
    const b = Builder.before(operation);
    const seen = device.load(b, { buffer, position }, old.type);
    b.create(device.Store, { buffer, position, values: body.entry.inlineBefore(operation, [seen]) });
    operation.replaceWith([seen]);
  }
}
