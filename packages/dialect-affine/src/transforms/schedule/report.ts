import { defineFacet, type Facet, type Location, LoopLike, type Operation, walk } from "@terrace-ir/ir-core";
import type { Dependence } from "../../analysis/dependence.ts";
import { dependenceObstacle, type Obstacle } from "../../analysis/obstacle.ts";
import type { Interval } from "../../analysis/presburger/index.ts";
import type { Nest } from "./lift/lift.ts";
import type { Dependences } from "./model/dependences.ts";
import type { Edge } from "./model/edge.ts";
import type { Variable } from "./model/linear.ts";
import { commonDepth, heaviest, type Statement } from "./model/statement.ts";
import { type Plan, type PlannedLoop, placedIn } from "./plan/plan.ts";

/** One thing that the scheduler did to a loop. */
export type Action =
  | { readonly kind: "vectorized"; readonly lanes: number; readonly isReduction: boolean }
  /** `isJammed` if the copies go through the inner loops together. */
  | { readonly kind: "unrolled"; readonly copies: number; readonly isJammed: boolean }
  /** `packs` if operands are copied into a buffer for each tile. */
  | { readonly kind: "tiled"; readonly size: number; readonly packs: boolean }
  /** `depth` is the number of the source's loops that are now around it. */
  | { readonly kind: "interchanged"; readonly depth: number }
  | { readonly kind: "fused"; readonly others: readonly Location[] }
  | { readonly kind: "threaded"; readonly isWavefront: boolean }
  | { readonly kind: "distributed" | "skewed" };

/** Two accesses that a loop runs in an order which must be kept. */
export interface LoopDependence {
  readonly source: { readonly kind: "read" | "write"; readonly location: Location };
  readonly target: { readonly kind: "read" | "write"; readonly location: Location };
  /** For each loop around both, outermost first, how much greater its variable is at the target. */
  readonly distances: readonly Interval[];
  /** False if the dependence could only not be ruled out. */
  readonly isExact: boolean;
}

/** What the scheduler made of one loop of the source. */
export interface LoopReport {
  readonly location: Location;
  /** How many loops stand around it. */
  readonly depth: number;
  /** What was done to it where it holds the most work. */
  readonly actions: readonly Action[];
  /** Why it was not scheduled as a whole, if it was not. */
  readonly declined?: string;
  /** Why its iterations must keep their order, if they must. */
  readonly obstacle?: string;
  /** The dependences that it carries. */
  readonly dependences: readonly LoopDependence[];
}

/** Those who are told of each loop. Without any, no report is made. */
export const Observers: Facet<(report: LoopReport) => void> = defineFacet("ScheduleObservers");

function depthOf(op: Operation): number {
  let depth = 0;
  for (let parent = op.parentOp; parent; parent = parent.parentOp) depth += Number(!!LoopLike.match(parent));
  return depth;
}

function asData({ source, target, distances, isExact }: Dependence): LoopDependence {
  const [from, to] = [source, target].map(({ kind, op }) => ({ kind, location: op.location }));
  return { source: from, target: to, distances, isExact };
}

export function declinedReport(op: Operation, declined: string, isThreaded: boolean, obstacle?: Obstacle): LoopReport {
  return {
    location: op.location,
    depth: depthOf(op),
    actions: isThreaded ? [{ kind: "threaded", isWavefront: false }] : [],
    declined,
    obstacle: obstacle?.reason,
    dependences: obstacle?.dependence ? [asData(obstacle.dependence)] : [],
  };
}

function sourceCounters(counters: readonly Variable[]): Variable[] {
  return counters.filter(({ tile, isFront }) => !tile && !isFront);
}

function actionsOn(operation: Operation, plan: Plan): Action[] {
  const indexIn = ({ nest }: Statement): number => nest.findIndex((loop) => loop.operation === operation);
  const all = [...placedIn(plan.nodes)];
  const placed = new Map(all.filter(([statement]) => indexIn(statement) >= 0));
  if (placed.size === 0) return [];
  const leader = heaviest([...placed.keys()]);
  const path = placed.get(leader) ?? [];
  const counter = sourceCounters(leader.loops)[indexIn(leader)];
  const loopOf = (loops: readonly PlannedLoop[]) => loops.find(({ variable }) => variable === counter);
  const loop = loopOf(path);
  if (!loop) return [];
  const tiles = path.filter(({ variable }) => variable.tile?.of === counter);
  const depth = sourceCounters(path.map(({ variable }) => variable)).indexOf(counter);
  const partners = [...placedIn([loop])].flatMap(
    ([{ loops, nest }]) => nest[sourceCounters(loops).indexOf(counter)]?.operation ?? [],
  );
  const others = [...new Set(partners)].filter((other) => other !== operation).map(({ location }) => location);
  const isFill = ([{ nest }, inner]: [Statement, readonly PlannedLoop[]]): boolean =>
    nest.length === 0 && inner.some(({ variable }) => variable.tile?.of === counter) && !!loopOf(inner);
  const isInBands =
    tiles.length === 0 &&
    leader.constraints.some((each) => each.coefficient(counter) !== 0 && each.variables.some(({ isFront }) => isFront));
  const actions: (Action | false)[] = [
    [...placed.values()].some((other) => loopOf(other) !== loop) && { kind: "distributed" },
    others.length > 0 && { kind: "fused", others },
    (!!counter.isSkewed || isInBands) && { kind: "skewed" },
    depth !== indexIn(leader) && { kind: "interchanged", depth: depthOf(leader.nest[0].operation) + depth },
    ...tiles.map((tile): Action => {
      const packs = !leader.loops.includes(tile.variable) && [...placedIn([tile])].some(isFill) && loop.lanes > 1;
      return { kind: "tiled", size: tile.variable.tile?.size ?? 0, packs };
    }),
    loop.lanes > 1 && { kind: "vectorized", lanes: loop.lanes, isReduction: !!loop.reduction },
    loop.copies > 1 && { kind: "unrolled", copies: loop.copies, isJammed: loop !== path.at(-1) },
    [loop, ...tiles].some(({ isThreaded }) => isThreaded) && {
      kind: "threaded",
      isWavefront: path.some(
        ({ variable }, i) => variable.isFront && tiles.includes(path[i + 1]) && path[i + 1].isThreaded,
      ),
    },
  ];
  return actions.filter((action) => action !== false);
}

function dependenceOf({ source, target, depth }: Edge, dependences: Dependences): Dependence | undefined {
  const conflict = dependences.conflictOf(source.reference, target.reference);
  const carrier = source.statement.nest[depth].inductionVariable;
  const at = conflict?.loops.findIndex(({ variable }) => variable === carrier) ?? -1;
  return at < 0 ? undefined : conflict?.dependence(at, conflict.carriedAt(at), dependences.budget);
}

/** A report for each loop of some nests. `statements` are those that the plan was made for. */
export function plannedReports(
  nests: readonly Nest[],
  statements: readonly Statement[],
  plan: Plan,
  dependences: Dependences,
): LoopReport[] {
  const carried = dependences
    .among(statements, [])
    .filter(({ source, target, depth }) => depth < commonDepth(source.statement, target.statement))
    .sort((a, b) => Number(b.isFlow) - Number(a.isFlow));
  const reports: LoopReport[] = [];
  const report = (op: Operation): void => {
    if (!LoopLike.match(op)) return;
    const edges = carried.filter(({ source, depth }) => source.statement.nest[depth].operation === op);
    const found = edges.flatMap((edge) => dependenceOf(edge, dependences) ?? []);
    const unique = found.filter((each, i) =>
      found.slice(0, i).every(({ source, target }) => source.op !== each.source.op || target.op !== each.target.op),
    );
    const byValue = edges.length > 0 ? "it carries a value from each iteration to the next" : undefined;
    reports.push({
      location: op.location,
      depth: depthOf(op),
      actions: actionsOn(op, plan),
      obstacle: unique.length > 0 ? dependenceObstacle(unique[0]).reason : byValue,
      dependences: unique.map(asData),
    });
  };
  for (const { operation } of nests) walk(operation, report);
  return reports;
}
