import { expandMax, expandMin } from "@terrace-ir/dialect-affine";
import * as affine from "@terrace-ir/dialect-affine/affine";
import { arith, indexValue, scf } from "@terrace-ir/dialect-std";
import { type Block, Builder, type MixedIndex, type Operation, type Value } from "@terrace-ir/ir-core";
import { axisOf, type Nest } from "./nest.ts";
import { canReduce, type NestReduction } from "./reduction.ts";

/** A loop that the source marks as parallel. */
export interface MarkedLoop {
  readonly reductions: readonly NestReduction[];
  /** Builds its bounds before it. */
  nest(): Nest;
}

/** The reduction that a region of `scf.reduce` is, if it is one op on its two arguments. */
function kindOfCombiner({ first, terminator, arguments: args }: Block): arith.ReductionKind | undefined {
  const isPlain =
    first?.next === terminator &&
    terminator.operand(0).definingOp === first &&
    args.every((each) => first.operands.includes(each));
  return isPlain ? arith.reductionKindOf(first) : undefined;
}

type Bounds = (b: Builder, dimension: number) => readonly [from: MixedIndex, to: MixedIndex, step: MixedIndex];

function marked(
  operation: Operation,
  bounds: Bounds,
  kinds: readonly (arith.AtomicRMWKind | undefined)[] = [],
  inits: readonly Value[] = [],
): MarkedLoop | undefined {
  const body = operation.regions[0].entry;
  const reductions = kinds.flatMap((kind, i) => {
    const contribution = body.terminator.operand(i);
    return kind && kind !== "assign" && canReduce(contribution.type) ? { kind, init: inits.at(i), contribution } : [];
  });
  if (reductions.length < operation.results.length || body.arguments.length === 0) return undefined;
  const nest = (): Nest => {
    const b = Builder.before(operation);
    const axes = body.arguments.map((variable, d) => {
      const [from, to, step] = bounds(b, d).map((bound) => indexValue(b, bound));
      return axisOf(b, variable, from, to, step);
    });
    return { operation, axes, body, dependent: [] };
  };
  return { reductions, nest };
}

/** An `scf.parallel`, `scf.forall` or `affine.parallel` whose reductions, if any, a device has. */
export function markedLoop(op: Operation): MarkedLoop | undefined {
  const [parallel, forall, affineParallel] = [scf.Parallel.match(op), scf.Forall.match(op), affine.Parallel.match(op)];
  if (parallel) {
    const { lowerBound, upperBound, step, region, initVals } = parallel;
    const kinds = region.entry.terminator.regions.map(({ entry }) => kindOfCombiner(entry));
    return marked(op, (_, d) => [lowerBound[d], upperBound[d], step[d]], kinds, initVals);
  }
  if (forall) {
    const { from, to, step } = scf.forallGrid(op);
    return marked(op, (_, d) => [from[d], to[d], step[d]]);
  }
  if (!affineParallel) return undefined;
  const ranges = affine.rangesOf(affineParallel);
  return marked(
    op,
    (b, d) => [expandMax(b, ranges[d].from), expandMin(b, ranges[d].to), ranges[d].step],
    affineParallel.reductions,
  );
}
