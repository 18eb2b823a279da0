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
/** A device's memory reaches its speed only with several loads under way in each invocation. */
const BATCH = 4;
/** A body with more ops than this, or with loops, is not worth its copies. */
const MAX_BATCHED_OPS = 32;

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

interface Phase {
  readonly count: Value;
  readonly workgroups: Value;
  readonly outputs: readonly Value[];
  /** How many shares an invocation computes before it combines them, so that their loads are under way together. */
  readonly batch: number;
}

/** One kernel: it reduces `count` shares into one cell of `outputs` for each workgroup. */
function launchPhase(
  host: Builder,
  reductions: readonly NestReduction[],
  { count, workgroups, outputs, batch }: Phase,
  share: (b: Builder, place: Value) => readonly Value[],
): void {
  const times = (b: Builder, value: Value, factor: number): Value => arith.muli(b, value, arith.index(b, factor));
  const stride = times(host, workgroups, WORKGROUP);
  const batched = arith.subi(host, count, arith.remui(host, count, times(host, stride, batch)));
  gpu.launch(host, { grid: [workgroups], block: [WORKGROUP] }, (b, { blockIds: [group], threadIds: [thread] }) => {
    const first = arith.addi(b, times(b, group, WORKGROUP), thread);
    const sweep = (from: Value, to: Value, length: number, inits: readonly Value[]): readonly Value[] =>
      scf.forLoop(b, { from, to, step: times(b, stride, length), inits }, (inner, place, carried) =>
        Array.from({ length }, (_, k) => share(inner, arith.addi(inner, place, times(inner, stride, k)))).reduce(
          (sums, values) => values.map((value, i) => arith.combine(inner, reductions[i].kind, sums[i], value)),
          carried,
        ),
      );
    const inits = reductions.map((each) => identity(b, each));
    const sums =
      batch > 1
        ? sweep(arith.addi(b, batched, first), count, 1, sweep(first, batched, batch, inits))
        : sweep(first, count, 1, inits);
    const totals = sums.map((value, i) =>
      b.value(gpu.AllReduce, { value, op: gpu.reductionNamed(reductions[i].kind), uniform: true }),
    );
    scf.ifThen(b, arith.cmpi(b, "eq", thread, arith.index(b, 0)), (first) => {
      for (const [i, total] of totals.entries()) memref.store(first, total, outputs[i], [group]);
    });
  });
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

  const isShort =
    body.operations.length <= MAX_BATCHED_OPS && body.withoutTerminator.every((op) => op.regions.length === 0);
  launchPhase(b, reductions, { count, workgroups, outputs: partials, batch: isShort ? BATCH : 1 }, (inner, place) => {
    const mapping = bind(inner, axes, delinearize(inner, axes, place));
    inner.cloneBody(body, mapping);
    return reductions.map(({ contribution }) => mapping.get(contribution));
  });
  launchPhase(b, reductions, { count: workgroups, workgroups: one, outputs: totals, batch: BATCH }, (inner, place) =>
    partials.map((buffer) => memref.load(inner, buffer, [place])),
  );
  const results = reductions.map(({ kind, init, contribution }, i) =>
    arith.combine(b, kind, init ?? arith.identity(b, kind, contribution.type), memref.load(b, totals[i], [0])),
  );
  for (const buffer of [...partials, ...totals]) memref.dealloc(b, buffer);
  return results;
}
