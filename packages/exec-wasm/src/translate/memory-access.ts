import type { Type } from "@terrace-ir/ir-core";
import type { Code } from "../binary/code.ts";
import { type Access, f32, f64, integerAccess } from "../binary/instructions.ts";
import { partAccess, v128 } from "../binary/simd.ts";
import type { Address } from "./frame.ts";
import { truncated } from "./integers.ts";
import { extractLane, fromLanes } from "./lanes.ts";
import { representationOf, type Scalar } from "./representation.ts";

function accessOf({ valueType, bytes }: Scalar): { readonly load: Access; readonly store: Access } {
  return valueType === "f32" ? f32 : valueType === "f64" ? f64 : integerAccess[bytes];
}

function loadScalar(type: Scalar, base: Code, offset: number): Code {
  const value = accessOf(type).load(base, offset);
  return type.width === 8 * type.bytes ? value : truncated(value, type);
}

/** Cuts the bytes of a short vector into powers of two, so that nothing past its end is touched. */
function partsOf(bytes: number): { readonly size: number; readonly start: number }[] {
  return [8, 4, 2, 1].filter((size) => bytes & size).map((size) => ({ size, start: bytes & -(2 * size) }));
}

export function load(type: Type, { base, offset }: Address): Code {
  const held = representationOf(type);
  if (held.valueType !== "v128") return loadScalar(held, base, offset);
  if (held.isMask) return fromLanes(held, (lane) => loadScalar(held.element, base, offset + lane));
  const bytes = held.length * held.laneBytes;
  if (bytes === 16) return v128.load(base, offset);
  return partsOf(bytes).reduce((vector, { size, start }): Code => {
    if (start === 0 && size >= 4) return (size === 8 ? v128.load64_zero : v128.load32_zero)(base, offset);
    return partAccess(size).load(base, offset + start, vector, start / size);
  }, v128.const([]));
}

export function store(type: Type, { base, offset }: Address, value: Code): Code {
  const held = representationOf(type);
  if (held.valueType !== "v128") return accessOf(held).store(base, offset, value);
  if (held.isMask) {
    const { store } = accessOf(held.element);
    return Array.from({ length: held.length }, (_, lane) => store(base, offset + lane, extractLane(value, held, lane)));
  }
  const bytes = held.length * held.laneBytes;
  if (bytes === 16) return v128.store(base, offset, value);
  return partsOf(bytes).map(({ size, start }) => partAccess(size).store(base, offset + start, value, start / size));
}
