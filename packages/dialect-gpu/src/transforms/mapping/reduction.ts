// A reduction takes two kernels:
//
//   each invocation combines every (invocations in the grid)th iteration;  partials[workgroup] = gpu.all_reduce
//   one workgroup:                                                          total = gpu.all_reduce of the partials

import { arith, memref, scf } from "@terrace-ir/dialect-std";
import { type Builder, FloatType, IntegerType, MemRefType, type Type, type Value } from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { bind, delinearize, groupsOf, type Nest } from "./nest.ts";

const WORKGROUP = 256;
/** Enough workgroups to fill a large device, and few enough that the second kernel is short. */
const MAX_WORKGROUPS = 1024;

export interface NestReduction {
  readonly kind: arith.ReductionKind;
  /** What the result starts from, unless that is the kind's identity. */
  readonly init: Value | undefined;
  /** What one iteration adds: a value of the nest's body. */
  readonly contribution: Value;
}

export function canReduce(type: Type): boolean {
  return type instanceof FloatType || type instanceof IntegerType;
}

/** A sum starts from -0, so that an invocation with no iterations changes nothing. */
function identity(b: Builder, { kind, contribution: { type } }: NestReduction): Value {
  return kind === "addf" ? arith.constant(b, type, -0) : arith.identity(b, kind, type);
}

/** One kernel: it reduces `count` shares into one cell of `outputs` for each workgroup. */
function launchPhase(
  host: Builder,
  reductions: readonly NestReduction[],
  { count, workgroups, outputs }: { count: Value; workgroups: Value; outputs: readonly Value[] },
  share: (b: Builder, place: Value) => readonly Value[],
): void {
  gpu.launch(
    host,
    { grid: [workgroups], block: [WORKGROUP] },
    (b, { blockIds: [group], threadIds: [thread], gridSizes }) => {
      const size = arith.index(b, WORKGROUP);
      const range = {
        from: arith.addi(b, arith.muli(b, group, size), thread),
        to: count,
        step: arith.muli(b, gridSizes[0], size),
      };
      const sums = scf.forLoop(
        b,
        { ...range, inits: reductions.map((each) => identity(b, each)) },
        (inner, place, carried) =>
          share(inner, place).map((value, i) => arith.combine(inner, reductions[i].kind, carried[i], value)),
      );
      const totals = sums.map((value, i) =>
        b.value(gpu.AllReduce, { value, op: gpu.reductionNamed(reductions[i].kind), uniform: true }),
      );
      scf.ifThen(b, arith.cmpi(b, "eq", thread, arith.index(b, 0)), (first) => {
        for (const [i, total] of totals.entries()) memref.store(first, total, outputs[i], [group]);
      });
    },
  );
}

/** Runs a nest that has reductions and no dependent bounds, and returns their results. */
export function launchReduction(b: Builder, { axes, body }: Nest, reductions: readonly NestReduction[]): Value[] {
  const one = arith.index(b, 1);
  const count = gpu.product(
    b,
    axes.map((axis) => axis.count),
  );
  const workgroups = arith.maxui(b, arith.minui(b, groupsOf(b, count, WORKGROUP), arith.index(b, MAX_WORKGROUPS)), one);
  const [partials, totals] = [MAX_WORKGROUPS, 1].map((size) =>
    reductions.map(({ contribution }) => memref.alloc(b, MemRefType.get([size], contribution.type))),
  );

  launchPhase(b, reductions, { count, workgroups, outputs: partials }, (inner, place) => {
    const mapping = bind(inner, axes, delinearize(inner, axes, place));
    inner.cloneBody(body, mapping);
    return reductions.map(({ contribution }) => mapping.get(contribution));
  });
  launchPhase(b, reductions, { count: workgroups, workgroups: one, outputs: totals }, (inner, place) =>
    partials.map((buffer) => memref.load(inner, buffer, [place])),
  );
  const results = reductions.map(({ kind, init, contribution }, i) =>
    arith.combine(b, kind, init ?? arith.identity(b, kind, contribution.type), memref.load(b, totals[i], [0])),
  );
  for (const buffer of [...partials, ...totals]) memref.dealloc(b, buffer);
  return results;
}
