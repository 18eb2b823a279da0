import { FloatAttr, FloatType, type ScalarType } from "@terrace-ir/ir-core";
import type { Random } from "../random.ts";

function integerBits(random: Random, width: number): bigint {
  const power = 1n << BigInt(random.integer(0, width - 1));
  const top = 1n << BigInt(width - 1);
  const small = BigInt(random.integer(-9, 9));
  return random.pick([
    0n,
    1n,
    -1n,
    top,
    top - 1n,
    power,
    power - 1n,
    -power,
    small,
    small,
    random.bits(64),
    random.bits(64),
  ]);
}

function floatBits(random: Random, type: FloatType): bigint {
  const { format, width } = type;
  const of = (value: number): bigint => FloatAttr.get(type, value).bits;
  const leastNormal = 1n << BigInt(format.precision - 1);
  const edges = [0n, 1n, leastNormal, leastNormal - 1n, format.largest(), of(Infinity), of(NaN), of(1), of(0.5) - 1n];
  const magnitude = random.pick([
    random.pick(edges),
    random.bits(width - 1) % of(Infinity),
    random.bits(format.precision),
    of(random.integer(0, 20) / 2),
    of(random.next()),
    of(random.next() * 4),
    of(2 ** (random.next() * 24 - 12)),
    // Near where a narrower format must break a tie.
    of(1 + random.integer(1, 7) * 2 ** -random.pick([8, 11, 24]) + random.integer(-1, 1) * 2 ** -random.pick([20, 40])),
    of(2 ** random.pick([7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64])) - BigInt(random.integer(0, 1)),
  ]);
  return magnitude === of(NaN) ? magnitude : magnitude | (random.bits(1) << BigInt(width - 1));
}

/** The text of a number that is likely to be at an edge of its type. */
export function edgeValue(random: Random, type: ScalarType): string {
  if (type instanceof FloatType) return `0x${floatBits(random, type).toString(16).toUpperCase()}`;
  const value = BigInt.asIntN(type.width, integerBits(random, type.width));
  return String(type.width === 1 ? value !== 0n : value);
}
