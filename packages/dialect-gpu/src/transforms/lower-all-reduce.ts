// With S lanes to a subgroup, `gpu.all_reduce` becomes
//
//   partial = reduce the subgroup by shuffles
//   if lane == 0: buffer[1 + subgroup] = partial
//   gpu.barrier
//   if invocation < min(subgroups, S):
//     total = reduce buffer[1 + invocation], buffer[1 + invocation + S], ... and then by shuffles
//     if invocation == 0: buffer[0] = total
//   gpu.barrier
//   result = buffer[0]
//
// The result has a cell of its own, so a barrier lies between each read and the next write, in a loop too.

import { arith, memref, scf } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  definePass,
  i32,
  type MemRefType,
  type Operation,
  type OpView,
  option,
  SymbolTables,
  TerraceError,
  UnitAttr,
  type Value,
} from "@terrace-ir/ir-core";
import { Uniformity } from "../analysis/uniformity.ts";
import * as gpu from "../ir/index.ts";
import { type Combine, combineByBody, combineByName, locateInvocation, reduceLanes } from "./lane-reduction.ts";

/** Workgroup memory: an attribution where the function has such, and a global otherwise. */
function workgroupBuffer(b: Builder, kernel: Operation, type: MemRefType, symbols: SymbolTables): Value {
  if (gpu.Launch.is(kernel) || gpu.Func.is(kernel)) return gpu.addWorkgroupBuffer(kernel, type);
  const fields = { sym_name: "reduction", sym_visibility: "private", type, initial_value: UnitAttr.instance };
  const name = symbols.nearest(kernel).insert(memref.Global.build(b.context, b.location, fields), kernel);
  return memref.getGlobal(b, name, type);
}

function reduceWorkgroup(
  b: Builder,
  value: Value,
  combine: Combine,
  kernel: Operation,
  size: number,
  symbols: SymbolTables,
): Value {
  const known = gpu.knownBlockSize(kernel);
  const most = Math.ceil(Math.min(known?.reduce((a, c) => a * c) ?? Infinity, gpu.MAX_WORKGROUP_SIZE) / size);
  const buffer = workgroupBuffer(b, kernel, gpu.workgroupBufferType([1 + most], value.type), symbols);
  const { invocation, invocations, lane, width } = locateInvocation(b, size, known);
  const [zero, one, lanes] = [0, 1, size].map((number) => arith.index(b, number));
  const cell = (inner: Builder, subgroup: Value): Value[] => [arith.addi(inner, subgroup, one)];

  const partial = reduceLanes(b, value, { size, width }, combine);
  scf.ifThen(b, arith.cmpi(b, "eq", lane, zero), (inner) => {
    memref.store(inner, partial, buffer, cell(inner, arith.divui(inner, invocation, lanes)));
  });
  b.create(gpu.Barrier, {});

  const subgroups = arith.divui(b, arith.addi(b, invocations, arith.index(b, size - 1)), lanes);
  const readers = arith.minui(b, subgroups, lanes);
  scf.ifThen(b, arith.cmpi(b, "ult", invocation, readers), (inner) => {
    const inits = [memref.load(inner, buffer, cell(inner, invocation))];
    const further = { from: arith.addi(inner, invocation, lanes), to: subgroups, step: lanes, inits };
    const [own] =
      most <= size
        ? inits
        : scf.forLoop(inner, further, (loop, i, [sum]) => [
            combine(loop, sum, memref.load(loop, buffer, cell(loop, i))),
          ]);
    const span = Math.min(size, 2 ** Math.ceil(Math.log2(most)));
    const total = reduceLanes(inner, own, { size: span, width: arith.indexCast(inner, readers, i32) }, combine);
    scf.ifThen(inner, arith.cmpi(inner, "eq", invocation, zero), (first) => memref.store(first, total, buffer, [zero]));
  });
  b.create(gpu.Barrier, {});
  return memref.load(b, buffer, [zero]);
}

function reduceSubgroup(
  b: Builder,
  reduction: OpView<typeof gpu.SubgroupReduce>,
  kernel: Operation,
  subgroupSize: number,
): Value {
  const { value, op, cluster_stride: stride, cluster_size: size = subgroupSize } = reduction;
  gpu.verifyCluster(reduction, subgroupSize);
  const { lane, width } = locateInvocation(b, subgroupSize, gpu.knownBlockSize(kernel));
  const reduced = reduceLanes(b, value, { size, stride, width }, combineByName(op));
  if (arith.constantInteger(width) === BigInt(subgroupSize)) return reduced;
  const offset = arith.andi(b, arith.indexCast(b, lane, i32), arith.constant(b, i32, ~((size - 1) * stride)));
  return b.create(gpu.Shuffle, { mode: "idx", value: reduced, offset, width }).shuffleResult;
}

/** The entry points that may run an op's code: its own, or all those of the module that its function is in. */
function entryPoints(kernel: Operation, symbols: SymbolTables): Operation[] {
  if (gpu.isEntryPoint(kernel)) return [kernel];
  return collect(symbols.nearest(kernel).scope, { match: (op) => (op && gpu.isEntryPoint(op) ? op : undefined) });
}

export interface ReductionOptions {
  /** For the kernels that have none recorded. */
  readonly subgroupSize: number;
  /** Whether `gpu.subgroup_reduce` is lowered too, where all lanes take part. */
  readonly subgroupReductions: boolean;
}

/** Rewrites the reductions under `root` into shuffles, workgroup memory and barriers. */
export function lowerReductions(root: Operation, { subgroupSize, subgroupReductions }: ReductionOptions): void {
  const symbols = new SymbolTables();
  const uniformities = new Map<Operation, Uniformity>();
  const isConvergent = (op: Operation, kernel: Operation): boolean => {
    if (!gpu.isEntryPoint(kernel)) return false;
    const uniformity = uniformities.get(kernel) ?? Uniformity.of(kernel);
    uniformities.set(kernel, uniformity);
    return uniformity.isConvergent(op);
  };
  const rewrite = (op: Operation, reduce: (b: Builder, kernel: Operation, size: number) => Value | undefined): void => {
    const kernel = gpu.enclosingKernel(op);
    if (!kernel) return;
    const entries = entryPoints(kernel, symbols);
    const [size = subgroupSize, other] = new Set(entries.flatMap((entry) => gpu.recordedSubgroupSize(entry) ?? []));
    if (other) throw op.error(`is shared by kernels with subgroups of ${size} and of ${other}`);
    const result = reduce(Builder.before(op), kernel, size);
    if (!result) return;
    op.replaceWith([result]);
    for (const entry of entries) gpu.recordSubgroupSize(entry, size);
  };

  for (const reduction of subgroupReductions ? collect(root, gpu.SubgroupReduce) : []) {
    const { operation, uniform } = reduction;
    rewrite(operation, (b, kernel, size) =>
      uniform || isConvergent(operation, kernel) ? reduceSubgroup(b, reduction, kernel, size) : undefined,
    );
  }
  for (const { operation, op, body } of collect(root, gpu.AllReduce)) {
    const combine = op ? combineByName(op) : combineByBody(body);
    rewrite(operation, (b, kernel, size) =>
      reduceWorkgroup(b, gpu.AllReduce.view(operation).value, combine, kernel, size, symbols),
    );
  }
}

export const lowerAllReduce = definePass({
  name: "gpu-lower-all-reduce",
  summary: "Rewrites workgroup and subgroup reductions into shuffles, workgroup memory and barriers.",
  options: {
    subgroupSize: option.integer("The lanes of a subgroup: a power of two from 4 to 128.", gpu.DEFAULT_SUBGROUP_SIZE),
  },
  run(root, { subgroupSize }) {
    if (!gpu.SUBGROUP_SIZES.includes(subgroupSize)) {
      throw new TerraceError(
        `the option 'subgroup-size' expects one of ${gpu.SUBGROUP_SIZES.join(", ")}, got ${subgroupSize}`,
      );
    }
    lowerReductions(root, { subgroupSize, subgroupReductions: true });
  },
});
