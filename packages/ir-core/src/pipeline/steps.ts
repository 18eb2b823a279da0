import { TerraceError } from "../diagnostics/diagnostic.ts";
import type { Context } from "../ir/context.ts";
import { definePass, type Pipeline } from "../passes/pass.ts";
import { applyPatterns } from "../rewrite/greedy.ts";

/**
 * The stages of compilation, in order.
 *
 * - `tensors`: fusion and sparsification, on values.
 * - `buffers`: bufferization and deallocation.
 * - `loops`: linalg, FIR and users' ops become affine loops and std.
 * - `device`: for a GPU target, parallel loops become kernels; for the CPU, kernels become loops.
 * - `schedule`: the loops that stay on the CPU are reordered, tiled, vectorized and threaded.
 * - `std`: what is left becomes the subset of std that targets translate.
 */
export const STAGES = ["tensors", "buffers", "loops", "device", "schedule", "std"] as const;
export type Stage = (typeof STAGES)[number];

/** What steps need to know of a compilation. */
export interface Settings {
  readonly optimize: 0 | 1 | 2 | 3;
  /** Allows reordered float reductions and fused multiply-adds. */
  readonly fastMath: boolean;
  /** Adds run-time checks of bounds and races. */
  readonly check: boolean;
  /** How many threads the program will have. */
  readonly threads: number;
  /** The width of the target's vector registers, or 0 where it has none. */
  readonly vectorBits: number;
  /** Whether parallel loops run on a device, which wants a thread for each iteration. */
  readonly offloads: boolean;
  /** Whether the program's callers outside the module may pass buffers that overlap. */
  readonly argumentsMayAlias: boolean;
  /** The name of the target. */
  readonly target: string;
}

/** A part of `compile`'s pipeline. */
export interface Step {
  readonly name: string;
  readonly stage: Stage;
  /** Steps that must run later, or earlier, if they are installed. A stage's lowering patterns are `lower-STAGE`. */
  readonly before?: readonly string[];
  readonly after?: readonly string[];
  /** The passes to run; none where the step does not apply. */
  passes(settings: Settings): Pipeline;
}

function loweringStep(context: Context, stage: Stage): Step {
  const name = `lower-${stage}`;
  const patterns = context.contributions.flatMap((each) => each.lowering?.[stage] ?? []);
  const pass = definePass({
    name,
    summary: `Applies the lowering patterns of the stage '${stage}'.`,
    run(op) {
      applyPatterns(op, patterns, { fold: false });
    },
  });
  return { name, stage, passes: () => (patterns.length > 0 ? [pass] : []) };
}

/**
 * The installed steps in order: by stage, then by `before` and `after`, then a stage's lowering patterns first, then by
 * name. So the order in which extensions are installed never matters.
 */
export function sortSteps(context: Context): Step[] {
  const installed = context.contributions
    .flatMap((each) => each.steps ?? [])
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const steps = STAGES.flatMap((stage) => [
    loweringStep(context, stage),
    ...installed.filter((step) => step.stage === stage),
  ]);
  const mustPrecede = (a: Step, b: Step): boolean =>
    STAGES.indexOf(a.stage) < STAGES.indexOf(b.stage) || !!a.before?.includes(b.name) || !!b.after?.includes(a.name);

  const sorted = new Set<Step>();
  const visit = (step: Step, path: readonly Step[]): void => {
    if (sorted.has(step)) return;
    if (path.includes(step)) {
      const cycle = [...path.slice(path.indexOf(step)), step].map(({ name }) => `'${name}'`);
      throw new TerraceError(`the steps of the pipeline form a cycle: ${cycle.join(" runs after ")}`);
    }
    for (const earlier of steps) if (mustPrecede(earlier, step)) visit(earlier, [...path, step]);
    sorted.add(step);
  };
  for (const step of steps) visit(step, []);
  return [...sorted];
}
