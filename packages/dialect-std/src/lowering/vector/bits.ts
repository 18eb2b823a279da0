import {
  type Builder,
  conversion,
  IntegerType,
  i64,
  indexType,
  isScalar,
  type Type,
  UnrealizedConversionCast,
  type Value,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { lanesOf } from "../../ir/vector/rearrangement.ts";
import { range } from "../../ir/vector/shapes.ts";
import { elementsOf, scalar, toParts } from "./lanes.ts";
import { isPacked } from "./parts.ts";

/** The type in which `arith` computes on a type: integers lose their sign. */
export function signless(type: Type): Type {
  return type instanceof IntegerType ? IntegerType.get(type.width) : type;
}

/** The same bits as a scalar of another type of that width. */
export function reinterpret(b: Builder, value: Value, type: Type): Value {
  const [from, to] = [signless(value.type), signless(type)];
  const changeSign = (input: Value, output: Type): Value =>
    b.value(UnrealizedConversionCast, { inputs: [input], outputs: [output] });
  if (value.type === type) return value;
  if (from !== value.type) return reinterpret(b, changeSign(value, from), type);
  if (to !== type) return changeSign(reinterpret(b, value, to), type);
  if (from === indexType) return reinterpret(b, arith.indexCast(b, value, i64), type);
  if (to === indexType) return arith.indexCast(b, reinterpret(b, value, i64), type);
  return arith.bitcast(b, value, type);
}

/** Bits `start` to `start + width` of integers laid end to end, the lowest bits of the first one first. */
function bitField(b: Builder, words: readonly Value[], wordWidth: number, start: number, width: number): Value {
  const type = IntegerType.get(width);
  const first = Math.floor(start / wordWidth);
  const pieces = words.slice(first, Math.ceil((start + width) / wordWidth)).map((word, i) => {
    const offset = (first + i) * wordWidth - start;
    const low = arith.shrui(b, word, arith.constant(b, word.type, Math.max(-offset, 0)));
    return arith.shli(b, arith.convert(b, low, type, { unsigned: true }), arith.constant(b, type, Math.max(offset, 0)));
  });
  return pieces.reduce((field, piece) => arith.ori(b, field, piece));
}

export const lowerBitCast = conversion(vector.BitCast, ({ source, result }, b, c) => {
  const [parts, types] = [c.parts(source), c.types(result.type)];
  if (parts.every(({ type }) => isPacked(type)) && types.every(isPacked)) {
    return [parts.map((part, i) => vector.bitcast(b, part, types[i]))];
  }
  const [from, to] = [source.type.elementType, result.type.elementType];
  if (!isScalar(from) || !isScalar(to)) return false;
  const words = elementsOf(c, source).map((lane) => reinterpret(b, scalar(b, lane), IntegerType.get(from.width)));
  const fields = range(result.type.elementCount).map((i) => bitField(b, words, from.width, i * to.width, to.width));
  return [toParts(b, result.type, fields.map((field) => reinterpret(b, field, to)).flatMap(lanesOf))];
});
