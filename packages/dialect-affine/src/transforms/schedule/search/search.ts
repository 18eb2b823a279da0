import type { Dependences } from "../model/dependences.ts";
import { heaviest, type Statement } from "../model/statement.ts";
import { freeOf, type Header, isJammed } from "../model/tree.ts";
import type { ScheduleOptions } from "../options.ts";
import { type Place, type Schedule, ScheduleBuilder } from "./builder.ts";
import { CostModel } from "./cost.ts";
import {
  PLAIN,
  REFINEMENTS,
  type Recipe,
  type Refinement,
  type Step,
  shapes,
  startingRecipes,
  stepsOf,
} from "./recipe.ts";
import { block, cutAtPivot, isTriangular, type Reshaping, skew } from "./reshaping.ts";
import { tileTime } from "./time-tiles.ts";

/** The share of all work below which a statement is not worth cutting up, and that below which few recipes are tried. */
const SHARE_TO_RESHAPE = 0.25;
const SHARE_TO_REFINE = 0.01;
/** The same two limits, in operations. */
const WORK_TO_RESHAPE = 200_000;
const WORK_TO_REFINE = 20_000;
/** What a later, and so more elaborate, candidate must save. */
const MARGIN = 0.97;
/** Cuts multiply the code, so they must save more. Time tiles do not. */
const MARGIN_TO_RESHAPE = 0.85;
/** The search takes time by the square of the number of pieces. */
const MAX_PIECES = 16;
/** How many recipes besides the best have their sizes varied. */
const RUNNERS_UP = 2;
/** A statement that does this share of the leader's work on the same memory is worth fusing with it. */
const SHARE_TO_FUSE = 0.25;

function workOf(statements: readonly Statement[]): number {
  return statements.reduce((total, { work }) => total + work, 0);
}

/** Keeps the cheapest of the schedules that it is shown. */
class Contest {
  winner: Schedule | undefined;
  private cycles = Infinity;

  constructor(private readonly cyclesOf: (schedule: Schedule) => number) {}

  /** Gives the schedule's cycles. */
  enter(schedule: Schedule | undefined, margin = MARGIN, correction = 1): number {
    const cycles = schedule ? this.cyclesOf(schedule) * correction : Infinity;
    if (cycles < this.cycles * margin) [this.winner, this.cycles] = [schedule, cycles];
    return cycles;
  }
}

/**
 * Looks for the fastest schedule of some statements. It takes the one that does the most work, tries recipes and
 * reshapings for that one, and does the same for the statements that each leaves aside.
 */
export class Search {
  readonly costs: CostModel;
  private readonly builder: ScheduleBuilder;
  private readonly found = new Map<string, Schedule | undefined>();
  private readonly mostWork: number;

  constructor(
    statements: readonly Statement[],
    private readonly dependences: Dependences,
    private readonly options: ScheduleOptions,
  ) {
    this.costs = new CostModel(options);
    this.builder = new ScheduleBuilder(dependences, options, (place) => this.best(place));
    this.mostWork = heaviest(statements).work;
  }

  best(place: Place): Schedule | undefined {
    if (place.statements.length === 0) return [];
    const loops = place.open.map((loop) => [
      loop.variable.id,
      loop.lanes,
      loop.copies,
      loop.isParallel,
      loop.hasOneStatement,
    ]);
    const key = `${place.statements.map(({ id }) => id)} ${loops}`;
    if (!this.found.has(key)) this.found.set(key, this.search(place));
    return this.found.get(key);
  }

  private search(place: Place): Schedule | undefined {
    const { statements, open } = place;
    const looping = statements.filter((statement) => freeOf(statement, open).length > 0);
    const leader = heaviest(looping.length > 0 ? looping : statements);
    if (looping.length === 0) return this.builder.follow([], leader, place, false);
    // The threads may well go to a loop further out.
    const isShared = open.some(({ isParallel }) => isParallel);
    const contest = new Contest((schedule) => this.costs.of(schedule, open)[isShared ? "serial" : "best"]);

    // A loop that must stay outermost and in order, such as that over time steps, leaves each statement inside it free.
    const [first] = freeOf(leader, open);
    const [cluster, header] = this.builder.clusterFor({ variable: first, copies: 1 }, leader, place, false) ?? [];
    const isSequential = !!cluster && cluster.length > 1 && header?.isParallel === false;
    const isCovered = ([step]: readonly Step[]): boolean =>
      isSequential && step.variable === first && !step.tile && !step.isVector && step.copies === 1;
    if (isSequential)
      contest.enter(
        this.builder.around(place, cluster, () => this.inLoops([header], { ...place, statements: cluster })),
      );

    this.tryRecipes(leader, place, contest, isCovered);
    if (!this.matters(leader, SHARE_TO_RESHAPE, WORK_TO_RESHAPE) || !open.every(({ isFixed }) => isFixed))
      return contest.winner;
    for (const [hull, { statements: pieces, loops }] of this.reshapings(leader, place)) {
      // The pieces do the same work as the whole, so a difference is an error of the estimates.
      contest.enter(
        this.builder.around(place, hull, () => this.inLoops(loops, { statements: pieces, open })),
        pieces.length > hull.length ? MARGIN_TO_RESHAPE : MARGIN,
        workOf(hull) / workOf(pieces),
      );
    }
    if (header?.isParallel === false && !isSequential && cluster && freeOf(leader, open).length > 2) {
      contest.enter(
        this.builder.around(place, cluster, () => this.inLoops([header], { ...place, statements: cluster })),
      );
    }
    return contest.winner;
  }

  private tryRecipes(
    leader: Statement,
    place: Place,
    contest: Contest,
    skips: (steps: readonly Step[]) => boolean,
  ): void {
    const { open } = place;
    const canTile = open.every(({ isFixed }) => isFixed);
    const tried = new Set<string>();
    const results: { recipe: Recipe; cycles: number }[] = [];
    let best = PLAIN;
    const attempt = (recipe: Recipe): void => {
      const steps = stepsOf(recipe, leader, open);
      const key = `${steps.map(({ variable, ...rest }) => [variable.id, ...Object.values(rest)])} ${recipe.fuses && place.statements.length > 1}`;
      const fits = ({ variable, tile, copies }: Step): boolean =>
        (!tile || canTile) &&
        (tile && recipe.packs !== "none" ? 1 : (tile ?? copies)) <= leader.extent(variable) * this.options.scale;
      if (tried.has(key) || skips(steps) || !steps.every(fits)) return;
      tried.add(key);
      const schedule = this.builder.follow(steps, leader, place, recipe.fuses);
      if (!schedule) return;
      results.push({ recipe, cycles: contest.enter(schedule) });
      if (contest.winner === schedule) best = recipe;
    };
    const isWorthIt = this.matters(leader, SHARE_TO_REFINE, WORK_TO_REFINE);
    const hasPeer = place.statements.some(
      ({ work, reads }, i) =>
        place.statements[i] !== leader &&
        work >= SHARE_TO_FUSE * leader.work &&
        reads.some(({ buffer }) =>
          leader.references.some(
            (own) => own.buffer === buffer && own.subscripts.length >= freeOf(leader, open).length,
          ),
        ),
    );
    for (const recipe of startingRecipes(leader, open, this.options.threads)) {
      if (isWorthIt) for (const fuses of hasPeer ? [false, true] : [false]) attempt({ ...recipe, fuses });
      else if (!recipe.unrolled && !recipe.vectorTile) attempt({ ...recipe, vectorCopies: 1 });
    }
    if (!contest.winner) attempt({ ...PLAIN, fuses: true });
    const refinements = isWorthIt && !open.some(isJammed) ? REFINEMENTS : REFINEMENTS.slice(0, isWorthIt ? 2 : 1);
    const refine = (base: Recipe, refinement: Refinement): void => {
      for (const change of refinement(base)) attempt({ ...base, ...change });
    };
    // The usual sizes may hide which order is best, so the statements that matter most get a second look.
    if (this.matters(leader, SHARE_TO_RESHAPE, WORK_TO_RESHAPE)) {
      const ranked = results.toSorted((a, b) => a.cycles - b.cycles).slice(0, RUNNERS_UP + 1);
      for (const { recipe, cycles } of ranked) if (cycles < 2 * ranked[0].cycles) refine(recipe, shapes);
    }
    for (const refinement of refinements) refine(best, refinement);
  }

  /** Reshapings that suit a statement, each with the statements that it replaces. */
  private *reshapings(leader: Statement, place: Place): Generator<[readonly Statement[], Reshaping]> {
    const { open } = place;
    const free = freeOf(leader, open);
    const graph = this.builder.graphOf(place);
    for (const variable of free.filter((each) => isTriangular(leader, each, open))) {
      const [cluster, loop] = this.builder.clusterFor({ variable, copies: 1 }, leader, place, false) ?? [];
      if (!cluster || !loop) continue;
      const blocks = block(cluster, loop, open);
      if (blocks.statements.length <= MAX_PIECES) yield [cluster, blocks];
      return;
    }
    const [cluster, loop] = this.builder.clusterFor({ variable: free[0], copies: 1 }, leader, place, false) ?? [];
    if (!cluster || !loop) return;
    const isWhole = !loop.isParallel && leader.blocks.length === 0;
    const bands = isWhole && tileTime(cluster, loop, open, this.dependences, this.options);
    if (bands) yield [cluster, bands];
    if (free.length > 2) return;
    const edges = graph.edgesWithin(cluster);
    const pivoted = edges.length > 0 && cluster.length === 1 ? cutAtPivot(cluster, leader, open) : undefined;
    if (pivoted) yield [cluster, pivoted];
    if (free.length < 2 || cluster.length > 4 || !cluster.every(({ loops }) => loops.includes(free[1]))) return;
    const wantsThreads = this.options.threads > 1 && !open.some(({ isParallel }) => isParallel);
    for (const wavefront of wantsThreads ? [false, true] : [false]) {
      const skewed = skew(cluster, edges, loop, free[1], open, wavefront);
      if (skewed) yield [cluster, skewed];
    }
  }

  /** The best schedule that has some loops around all the statements. */
  private inLoops(loops: readonly Header[], { statements, open }: Place): Schedule | undefined {
    const body = this.best({ statements, open: [...open, ...loops] });
    return (
      body && loops.reduceRight((inner: Schedule, loop): Schedule => [{ ...loop, kind: "loop", body: inner }], body)
    );
  }

  private matters({ work, loops }: Statement, share: number, least: number): boolean {
    return work >= share * this.mostWork && work * this.options.scale ** loops.length >= least;
  }
}
