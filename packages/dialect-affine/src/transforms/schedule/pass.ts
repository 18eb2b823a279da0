import {
  type Block,
  definePass,
  FunctionLike,
  findOp,
  LoopLike,
  loopInvariantCodeMotion,
  Module,
  type Operation,
  option,
  RegionBranchLike,
  type Step,
  walk,
} from "@terrace-ir/ir-core";
import { Legality } from "../../analysis/legality.ts";
import { Budget } from "../../analysis/presburger/index.ts";
import * as affine from "../../ir/index.ts";
import { toParallel } from "../parallelize.ts";
import { Declined } from "./declined.ts";
import { emitPlan } from "./emit/emit.ts";
import { alignLoops } from "./lift/align.ts";
import { liftNest, type Nest, Vocabulary } from "./lift/lift.ts";
import { countedLoop } from "./lift/scopes.ts";
import { Dependences } from "./model/dependences.ts";
import type { ScheduleOptions } from "./options.ts";
import { planFor, privatized } from "./planner.ts";
import { inlineIntoLoops, nameExtremes } from "./prepare.ts";
import { declinedReport, type LoopReport, Observers, plannedReports } from "./report.ts";

/** How many consecutive nests are looked at together for scratch buffers, and how many statements for fusion. */
const MAX_RUN_NESTS = 24;
const MAX_GROUP_STATEMENTS = 12;

function groupsOf(nests: readonly Nest[]): Nest[][] {
  const groups: Nest[][] = [];
  for (const nest of nests) {
    const last = groups.at(-1) ?? [];
    const size = [...last, nest].flatMap(({ statements }) => statements).length;
    if (last.length > 0 && size <= MAX_GROUP_STATEMENTS) last.push(nest);
    else groups.push([nest]);
  }
  return groups;
}

/** The result of `action`, or the reason why it declined. */
function attempt<T>(action: () => T): T | Declined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Declined) return error;
    throw error;
  }
}

/** Finds the groups of consecutive loop nests in a function, and replaces each with its schedule. */
class Scheduler {
  constructor(
    private readonly legality: Legality,
    private readonly budget: number,
    private readonly observers: readonly ((report: LoopReport) => void)[],
  ) {}

  block(block: Block, options: ScheduleOptions): void {
    let run: Nest[] = [];
    let vocabulary = new Vocabulary();
    const close = (): void => {
      if (run.length === 0) return;
      for (const group of groupsOf(privatized(run, this.legality))) this.group(group, options);
      [run, vocabulary] = [[], new Vocabulary()];
    };
    for (const op of block.operations) {
      const nest = countedLoop(op) && attempt(() => liftNest(op, this.legality, vocabulary));
      if (nest && !(nest instanceof Declined)) {
        run.push(nest);
        if (op.isUsed || run.length >= MAX_RUN_NESTS) close();
      } else if (
        op.regions.length > 0 ||
        !this.legality.aliasing.effectsOf(op)?.every(({ kind }) => kind === "allocate")
      ) {
        close();
        this.inside(op, nest?.message ?? "it does not count in steps that are known", options);
      }
    }
    close();
  }

  private group(nests: readonly Nest[], options: ScheduleOptions): void {
    const [{ operation: first }] = nests;
    const dependences = new Dependences(this.legality, first.parentOp ?? first, new Budget(this.budget), options);
    const statements = alignLoops(nests.flatMap((nest) => nest.statements));
    const plan = attempt(() => planFor(statements, dependences, options));
    if (plan instanceof Declined) {
      for (const { operation } of nests) this.inside(operation, plan.message, options);
      return;
    }
    this.report(() => plannedReports(nests, statements, plan, dependences));
    emitPlan(plan, nests, dependences);
  }

  /** Leaves an op as it is, but for running it on threads if it is a loop that allows that, and goes on inside it. */
  private inside(op: Operation, reason: string, options: ScheduleOptions): void {
    const loop = LoopLike.match(op);
    if (!loop && !RegionBranchLike.match(op)) return;
    const counted = affine.For.match(op);
    const obstacle = counted && (options.threads > 1 || this.observers.length > 0) && this.legality.parallel(counted);
    const isThreaded = options.threads > 1 && !!counted && !obstacle;
    if (loop) this.report(() => [declinedReport(op, reason, isThreaded || !!loop.isParallel, obstacle || undefined)]);
    const inner = isThreaded || loop?.isParallel ? { ...options, threads: 1 } : options;
    for (const { blocks } of op.regions) for (const block of blocks) this.block(block, inner);
    if (isThreaded) toParallel(counted);
  }

  private report(reports: () => readonly LoopReport[]): void {
    if (this.observers.length > 0)
      for (const report of reports()) for (const observe of this.observers) observe(report);
  }
}

/** The automatic scheduler: `--affine-schedule`. */
export const schedule = definePass({
  name: "affine-schedule",
  summary: "Fuses, reorders, tiles, vectorizes and threads loops, as their dependences and a cost model decide.",
  options: {
    threads: option.integer("The number of threads to plan for.", 1, 1),
    vectorBits: option.integer("The width of a vector register, or 0 for scalar code.", 128),
    fastMath: option.flag("Allows float reductions to be reordered."),
    argumentsMayAlias: option.flag("Assumes that callers outside the module may pass buffers that overlap."),
    scale: option.integer("Decides as if each loop were this many times as long.", 1, 1),
    budget: option.integer("The work, in constraints, after which the search for a group of nests ends.", 3_000_000),
  },
  run(root, { budget, argumentsMayAlias, ...options }, analyses) {
    const functions: Operation[] = [];
    walk(root, (op) => {
      if (FunctionLike.match(op) && findOp(op, (each) => !!LoopLike.match(each))) functions.push(op);
      return Module.is(op) ? undefined : "skip";
    });
    for (const op of functions) {
      loopInvariantCodeMotion.run(op, analyses);
      nameExtremes(op);
    }
    const scheduler = new Scheduler(new Legality(root, { argumentsMayAlias }), budget, root.context.facet(Observers));
    for (const { blocks } of functions.flatMap(({ regions }) => regions)) {
      for (const block of blocks) scheduler.block(block, options);
    }
  },
});

/** With run-time checks loops stay as they are, so that the first fault in the source's order is the one reported. */
export const scheduleStep: Step = {
  name: "schedule",
  stage: "schedule",
  passes: ({ optimize, check, threads, vectorBits, fastMath, argumentsMayAlias }) =>
    optimize < 3 || check ? [] : [inlineIntoLoops, schedule.with({ threads, vectorBits, fastMath, argumentsMayAlias })],
};
