import { type Operation, resolveLocation } from "@terrace-ir/ir-core";
import type { Access } from "./access.ts";
import { type Dependence, intervalText } from "./dependence.ts";

/** Why a transformation is not proved to keep the results. */
export interface Obstacle {
  /** A clause for a person to read. */
  readonly reason: string;
  /** The two accesses and their distance, where a dependence is the reason. */
  readonly dependence?: Dependence;
}

/** `'affine.load' at 12:7` */
export function opText(op: Operation): string {
  const position = resolveLocation(op.location);
  return `'${op.name}'${position ? ` at ${position.line}:${position.column}` : ""}`;
}

function accessText({ op, kind }: Access, hedge: boolean): string {
  return `${opText(op)} ${hedge ? `may ${kind}` : `${kind}s`}`;
}

export function dependenceObstacle(dependence: Dependence): Obstacle {
  const { source, target, distances, isExact } = dependence;
  const parts = distances.map((distance) => (distance.min === distance.max ? distance.min : intervalText(distance)));
  const distance = parts.length > 0 ? `, at distance (${parts.join(", ")})` : "";
  return { reason: `${accessText(target, !isExact)} what ${accessText(source, false)}${distance}`, dependence };
}

export const OVER_BUDGET: Obstacle = { reason: "the dependence analysis ran out of its budget" };
