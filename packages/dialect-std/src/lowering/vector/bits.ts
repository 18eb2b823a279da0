import { type Builder, conversion, IntegerType, isScalar, type Value } from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { lanesOf } from "../../ir/vector/rearrangement.ts";
import { range } from "../../ir/vector/shapes.ts";
import { elementsOf, scalar, toParts } from "./lanes.ts";
import { isPacked } from "./parts.ts";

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
  const words = elementsOf(c, source).map((lane) => arith.reinterpret(b, scalar(b, lane), IntegerType.get(from.width)));
  const fields = range(result.type.elementCount).map((i) => bitField(b, words, from.width, i * to.width, to.width));
  return [toParts(b, result.type, fields.map((field) => arith.reinterpret(b, field, to)).flatMap(lanesOf))];
});
