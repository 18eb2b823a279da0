import type { Code } from "../binary/code.ts";
import { i32, i64 } from "../binary/instructions.ts";
import { v128 } from "../binary/simd.ts";
import type { Vector } from "./representation.ts";

function toLane(value: Code, { isMask, laneBytes }: Vector): Code {
  if (!isMask) return value;
  const filled = i32.sub(i32.const(0), value);
  return laneBytes === 8 ? i64.extend_i32_s(filled) : filled;
}

export function extractLane(vector: Code, type: Vector, lane: number): Code {
  const value = type.shape.extract(vector, lane);
  return type.isMask ? i32.and(type.laneBytes === 8 ? i32.wrap(value) : value, i32.const(1)) : value;
}

export function replaceLane(vector: Code, type: Vector, lane: number, value: Code): Code {
  return type.shape.replace(vector, lane, toLane(value, type));
}

export function splat(value: Code, type: Vector): Code {
  return type.shape.splat(toLane(value, type));
}

export function fromLanes(type: Vector, lane: (index: number) => Code): Code {
  let vector = splat(lane(0), type);
  for (let index = 1; index < type.length; index++) vector = replaceLane(vector, type, index, lane(index));
  return vector;
}

/**
 * Picks lanes of `from` bytes out of two vectors, and makes each a lane of `to` bytes: its low end where that is
 * narrower, and its bytes over again where that is wider. The lanes of `second` count on from `16 / from`.
 */
export function pickLanes(first: Code, second: Code, picks: readonly number[], from: number, to: number): Code {
  // Lanes that mean nothing follow the same pattern, which helps engines to find a short instruction.
  const bytes = Array.from({ length: 16 }, (_, byte) => {
    const lane = Math.floor(byte / to);
    const pick = picks[lane] >= 0 ? picks[lane] : lane % (16 / from);
    return pick * from + ((byte % to) % from);
  });
  return v128.shuffle(first, second, bytes);
}

/** Narrows the lanes of any vector, or widens those of a mask. */
export function resizeLanes(vector: Code, from: number, to: number): Code {
  return from === to ? vector : pickLanes(vector, v128.const([]), [], from, to);
}
