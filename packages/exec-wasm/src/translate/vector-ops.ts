import { llvm, vector } from "@terrace-ir/dialect-std";
import { type Value, VectorType } from "@terrace-ir/ir-core";
import { type Code, select } from "../binary/code.ts";
import { i64 } from "../binary/instructions.ts";
import { partAccess, v128 } from "../binary/simd.ts";
import { type Address, type Frame, type Rules, rule } from "./frame.ts";
import { extractLane, fromLanes, pickLanes, replaceLane, splat } from "./lanes.ts";
import { type Vector, vectorOf } from "./representation.ts";

/** The vector that is all that a loaded scalar is for. The load then writes straight into it. */
function destinationOf(scalar: Value): Value | undefined {
  const user = scalar.hasOneUse ? scalar.firstUse?.owner : undefined;
  if (!user || llvm.Load.producing(scalar)?.ordering !== "not_atomic" || scalar.is(VectorType)) return undefined;
  const isLane = vector.FromElements.is(user) && user.block === scalar.block;
  return (isLane || vector.Broadcast.is(user)) && !vectorOf(user.results[0].type).isMask ? user.results[0] : undefined;
}

/** The code for a load that goes straight into a vector, if this one does. */
export function loadIntoVector(scalar: Value, { base, offset }: Address, frame: Frame): Code | undefined {
  const destination = destinationOf(scalar);
  if (!destination) return undefined;
  const { laneBytes } = vectorOf(destination.type);
  const lane = scalar.firstUse?.index ?? 0;
  const isStarted = frame.hasLocal(destination);
  const held = frame.local(destination);
  if (isStarted) return held.set(partAccess(laneBytes).load(base, offset, held, lane));
  const fillsLowLane = lane === 0 && laneBytes >= 4 && vector.FromElements.is(destination.definingOp);
  const lowLoad = laneBytes === 4 ? v128.load32_zero : v128.load64_zero;
  return held.set((fillsLowLane ? lowLoad : partAccess(laneBytes).loadSplat)(base, offset));
}

/** What `at` gives for the lane that an index names at run time. */
function atDynamicLane(index: Code, { length }: Vector, at: (lane: number) => Code): Code {
  let chosen = at(0);
  for (let lane = 1; lane < length; lane++) chosen = select(i64.eq(index, i64.const(lane)), at(lane), chosen);
  return chosen;
}

export const vectorRules: Rules = [
  rule(vector.Broadcast, ({ source, vector: result }, frame) => {
    if (destinationOf(source)) return [];
    const [value, type] = [frame.read(source), vectorOf(result.type)];
    if (source.type === result.type) return frame.define(result, value);
    return frame.define(
      result,
      splat(source.is(VectorType) ? extractLane(value, vectorOf(source.type), 0) : value, type),
    );
  }),
  rule(vector.Extract, ({ source, static_position: [lane], dynamic_position: [index], result }, frame) => {
    if (result.is(VectorType)) return frame.define(result, frame.read(source));
    const type = vectorOf(source.type);
    const at = (lane: number): Code => extractLane(frame.read(source), type, lane);
    return frame.define(result, index ? atDynamicLane(frame.read(index), type, at) : at(Math.max(lane, 0)));
  }),
  rule(vector.Insert, ({ valueToStore, dest, static_position: [lane], dynamic_position: [index], result }, frame) => {
    if (valueToStore.is(VectorType)) return frame.define(result, frame.read(valueToStore));
    const type = vectorOf(dest.type);
    const at = (lane: number): Code => replaceLane(frame.read(dest), type, lane, frame.read(valueToStore));
    return frame.define(result, index ? atDynamicLane(frame.read(index), type, at) : at(Math.max(lane, 0)));
  }),
  rule(vector.FromElements, ({ elements, dest }, frame) => {
    const type = vectorOf(dest.type);
    const inserted = (into: Code, element: Value, lane: number): Code =>
      destinationOf(element) ? into : replaceLane(into, type, lane, frame.read(element));
    const whole = frame.hasLocal(dest)
      ? elements.reduce(inserted, frame.local(dest))
      : fromLanes(type, (lane) => frame.read(elements[lane]));
    return frame.define(dest, whole);
  }),
  rule(vector.Shuffle, ({ v1, v2, mask, vector: result }, frame) => {
    const [first, second, to] = [v1, v2, result].map(({ type }) => vectorOf(type));
    const [x, y] = frame.readAll([v1, v2]);
    if (first.laneBytes === second.laneBytes) {
      const picks = mask.map((pick) => (pick < first.length ? pick : pick - first.length + 16 / first.laneBytes));
      return frame.define(result, pickLanes(x, y, picks, first.laneBytes, to.laneBytes));
    }
    const lane = (pick: number): Code =>
      pick < first.length ? extractLane(x, first, Math.max(pick, 0)) : extractLane(y, second, pick - first.length);
    return frame.define(
      result,
      fromLanes(to, (index) => lane(mask[index])),
    );
  }),
  rule(vector.BitCast, ({ source, result, operation }, frame) => {
    if (vectorOf(source.type).isMask !== vectorOf(result.type).isMask) throw operation.error("cannot run on a mask");
    return frame.define(result, frame.read(source));
  }),
];
