import type { Dependences } from "../model/dependences.ts";
import type { Edge } from "../model/edge.ts";
import type { Expression } from "../model/expression.ts";
import { newVariable, type Variable } from "../model/linear.ts";
import { reductionOf } from "../model/reductions.ts";
import type { Statement } from "../model/statement.ts";
import { fixedOf, freeOf, type Header, isJammed, type Loop, type Node } from "../model/tree.ts";
import { lanesFor } from "../model/vectors.ts";
import type { ScheduleOptions } from "../options.ts";
import { canPart, growCluster, haveOneRange, isUniform, rejoinedIn } from "./clusters.ts";
import { Graph } from "./graph.ts";
import { type Packing, pack, replaceStatement } from "./packing.ts";
import type { Step } from "./recipe.ts";

export type Schedule = readonly Node[];

/** Some statements inside the loops that have been opened around them. */
export interface Place {
  readonly statements: readonly Statement[];
  readonly open: readonly Header[];
}

function idsOf(items: readonly { readonly id: number }[]): string {
  return items.map(({ id }) => id).join();
}

/**
 * Builds schedules from the outside in. A loop is opened around a group of statements only if no dependence among them
 * that is still unsettled runs against it, and groups are ordered along the dependences between them. So each schedule
 * that comes out is legal.
 */
export class ScheduleBuilder {
  private readonly graphs = new Map<string, Graph>();
  private readonly tiles = new Map<string, Variable>();
  private readonly packings = new Map<string, Packing | undefined>();

  constructor(
    private readonly dependences: Dependences,
    private readonly options: ScheduleOptions,
    /** Schedules the statements that the one which a recipe is for leaves aside. */
    private readonly others: (place: Place) => Schedule | undefined,
  ) {}

  graphOf({ statements, open }: Place): Graph {
    const fixed = fixedOf(open);
    const key = `${idsOf(statements)} ${fixed.map(({ id }) => id).sort()}`;
    const graph = this.graphs.get(key) ?? new Graph(statements, this.dependences.among(statements, fixed));
    this.graphs.set(key, graph);
    return graph;
  }

  /** The loop that a step asks for, if it is legal around a hull. */
  private headerFor(step: Step, hull: readonly Statement[], place: Place): Header | undefined {
    const { variable, tile, isVector, copies } = step;
    const { open } = place;
    if (!hull.every(({ loops }) => loops.includes(variable))) return undefined;
    const fixed = fixedOf(open);
    const carried: Edge[] = [];
    for (const edge of this.graphOf(place).edgesWithin(hull)) {
      const { min, max } = edge.distance(variable, fixed) ?? { min: 0, max: 0 };
      if (min < 0 && !edge.commutes) return undefined;
      if (min < 0 || max > 0) carried.push(edge);
    }
    const lanes = isVector ? lanesFor(hull, variable, this.options.vectorBits) : 1;
    return {
      variable: tile ? this.tileOf(variable, tile) : variable,
      lanes,
      copies,
      isFixed: !tile && lanes * copies === 1,
      isParallel: carried.length === 0,
      hasRecurrence: carried.some((edge) => edge.isFlow),
      hasOneStatement: hull.length === 1,
    };
  }

  /** The statements that go into a loop with `leader`, and that loop. */
  clusterFor(step: Step, leader: Statement, place: Place, fuses: boolean): [readonly Statement[], Header] | undefined {
    const graph = this.graphOf(place);
    const core = graph.hull([leader]);
    const own = this.headerFor(step, core, place);
    if (!own) return undefined;
    const cluster = growCluster(graph, core, fuses, (hull, sharesTemporary) => {
      const header = rejoinedIn(hull) === rejoinedIn(core) && this.headerFor(step, hull, place);
      if (!header || (header.lanes === 1) !== (own.lanes === 1)) return false;
      if (!fuses && header.isParallel !== own.isParallel) return false;
      if (isJammed(header)) return isUniform(hull, step.variable, place.open);
      return sharesTemporary || haveOneRange(hull, step.variable, place.open);
    });
    return [cluster, this.headerFor(step, cluster, place) ?? own];
  }

  /** A schedule in which `inside` runs a hull, and the other statements run before or after it. */
  around(place: Place, hull: readonly Statement[], inside: () => Schedule | undefined): Schedule | undefined {
    if (hull.length === place.statements.length) return inside();
    const [before, after] = this.graphOf(place).around(hull);
    const middle = canPart([before, hull, after], place.open) ? inside() : undefined;
    const first = middle && this.others({ ...place, statements: before });
    const last = first && this.others({ ...place, statements: after });
    return first && middle && last && [...first, ...middle, ...last];
  }

  /** A schedule in which the leader has the loops `steps`, in that order as far as it is legal. */
  follow(steps: readonly Step[], leader: Statement, place: Place, fuses: boolean): Schedule | undefined {
    const { open } = place;
    if (!this.dependences.budget.spend(20)) return undefined;
    if (steps.length === 0)
      return this.canRun(leader, place) ? this.around(place, [leader], () => [leader]) : undefined;
    for (const step of steps) {
      const [cluster, header] = this.clusterFor(step, leader, place, fuses) ?? [];
      if (!cluster || !header) continue;
      const rest = steps.filter((other) => other !== step);
      if (isJammed(header) && !isUniform(cluster, step.variable, open)) return undefined;
      if (step.tile && (open.some(isJammed) || !freeOf(leader, open).includes(step.variable))) return undefined;
      return this.around(place, cluster, () => {
        const body = this.follow(rest, leader, { statements: cluster, open: [...open, header] }, fuses);
        const loop = body && { ...header, kind: "loop" as const, body };
        return (
          loop &&
          (step.packs && step.packs !== "none"
            ? this.packed(loop, step, leader, { statements: cluster, open })
            : [loop])
        );
      });
    }
    return undefined;
  }

  /** Whether a statement that has all its loops can run as one piece for all the iterations that are jammed. */
  private canRun(statement: Statement, place: Place): boolean {
    const graph = this.graphOf(place);
    if (graph.hull([statement]).length > 1) return false;
    const vector = place.open.find(({ lanes }) => lanes > 1);
    if (!vector) return true;
    // Copies run one after another, so only the lanes of one vector can get in each other's way.
    const oneCopy = place.open.filter((loop) => loop !== vector && !loop.variable.tile).map(({ variable }) => variable);
    const sum =
      place.open.at(-1) === vector && vector.hasOneStatement
        ? reductionOf(statement, vector.variable, this.options)
        : undefined;
    return graph.edgesWithin([statement]).every((edge) => {
      if (sum) return [edge.source, edge.target].every(({ reference }) => sum.references.includes(reference));
      const { min, max } = edge.distance(vector.variable, [...fixedOf(place.open), ...oneCopy]) ?? { min: 0, max: 0 };
      return max === 0 || min >= vector.lanes || !edge.source.isWrite;
    });
  }

  /** Packs the leader's vector operands for each tile of a loop, and its other operands before the loop. */
  private packed(loop: Loop, step: Step, leader: Statement, place: Place): Schedule | undefined {
    const edges = this.graphOf(place).edgesWithin(place.statements);
    const take = (statement: Statement, open: readonly Header[], wants: (part: Expression) => boolean) => {
      const key = `${statement.id} ${step.variable.id} ${idsOf(place.statements)} ${idsOf(open.map(({ variable }) => variable))}`;
      if (!this.packings.has(key)) this.packings.set(key, pack(statement, open, step.variable, edges, wants));
      const packing = this.packings.get(key);
      const fills = packing && this.others({ statements: packing.fills, open });
      return fills && packing && { fills, packed: packing.packed };
    };
    const vectors = take(leader, [...place.open, loop], ({ variables }) => variables.has(step.variable));
    if (!vectors) return undefined;
    const scalars =
      step.packs === "all"
        ? take(vectors.packed, place.open, ({ kind, variables }) => kind === "op" && !variables.has(step.variable))
        : { fills: [], packed: vectors.packed };
    if (!scalars) return undefined;
    return [
      ...scalars.fills,
      { ...loop, body: [...vectors.fills, ...replaceStatement(loop.body, leader, scalars.packed)] },
    ];
  }

  private tileOf(of: Variable, size: number): Variable {
    const key = `${of.id} ${size}`;
    const tile = this.tiles.get(key) ?? newVariable({ tile: { of, size } });
    this.tiles.set(key, tile);
    return tile;
  }
}
