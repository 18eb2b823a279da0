import { llvm, vector } from "@terrace-ir/dialect-std";
import { type Value, VectorType } from "@terrace-ir/ir-core";
import { type Code, select } from "../binary/code.ts";
import { i64 } from "../binary/instructions.ts";
import { type Rules, rule } from "./frame.ts";
import { extractLane, fromLanes, pickLanes, replaceLane, splat } from "./lanes.ts";
import { type Vector, vectorOf } from "./representation.ts";

/** Whether a scalar is loaded only to be broadcast. The load then does both, and its value is held as the vector. */
export function isLoadedAsSplat(scalar: Value): boolean {
  const broadcast = scalar.hasOneUse ? vector.Broadcast.match(scalar.firstUse?.owner) : undefined;
  const isPlainLoad = llvm.Load.producing(scalar)?.ordering === "not_atomic";
  return !!broadcast && isPlainLoad && !scalar.is(VectorType) && !vectorOf(broadcast.vector.type).isMask;
}

/** What `at` gives for the lane that an index names at run time. */
function atDynamicLane(index: Code, { length }: Vector, at: (lane: number) => Code): Code {
  let chosen = at(0);
  for (let lane = 1; lane < length; lane++) chosen = select(i64.eq(index, i64.const(lane)), at(lane), chosen);
  return chosen;
}

export const vectorRules: Rules = [
  rule(vector.Broadcast, ({ source, vector: result }, frame) => {
    const [value, type] = [frame.read(source), vectorOf(result.type)];
    if (source.type === result.type || isLoadedAsSplat(source)) return frame.define(result, value);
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
  rule(vector.FromElements, ({ elements, dest }, frame) =>
    frame.define(
      dest,
      fromLanes(vectorOf(dest.type), (lane) => frame.read(elements[lane])),
    ),
  ),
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
