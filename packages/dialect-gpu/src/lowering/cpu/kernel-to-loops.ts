// A kernel becomes a function of the host:
//
//   func.func private @module.kernel(grid sizes, workgroup sizes, cluster sizes, dynamic bytes, arguments) {
//     scf.parallel (each workgroup) {
//       allocate the workgroup's memory
//       run its invocations in lockstep
//       free the memory
//     }
//   }

import { arith, cf, func, memref, scf } from "@terrace-ir/dialect-std";
import { trap } from "@terrace-ir/dialect-std/abi";
import {
  Builder,
  collect,
  type FunctionModel,
  FunctionType,
  indexType,
  MemRefType,
  type Operation,
  type Region,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { Uniformity } from "../../analysis/uniformity.ts";
import * as gpu from "../../ir/index.ts";
import { checkAccesses, checkBarrier } from "./checks.ts";
import { prepareCuts } from "./cuts.ts";
import type { DeviceModule } from "./device-calls.ts";
import { type Grid, resolveIds } from "./ids.ts";
import { Lockstep } from "./lockstep.ts";
import { Workgroup } from "./workgroup.ts";

/** How many arguments of type index come before a kernel's own. */
const LAUNCH_ARGUMENTS = 10;

/** The buffers of workgroup memory, each allocated when it is first asked for. */
class SharedMemory {
  readonly buffers = new Map<unknown, Value>();

  constructor(private readonly workgroup: Workgroup) {}

  get(key: unknown, { type, location }: Value, sizes: readonly Value[] = []): Value {
    if (!(type instanceof MemRefType) || type.dynamicSizeCount !== sizes.length) {
      throw new TerraceError(`a buffer of workgroup memory needs a static shape, got ${type}`, location);
    }
    const buffer = this.buffers.get(key) ?? this.workgroup.allocate(type, sizes);
    this.buffers.set(key, buffer);
    return buffer;
  }

  /** Replaces the ops that name workgroup memory. */
  resolve(kernel: Region, dynamicBytes: Value): void {
    for (const { operation, resultMemref } of collect(kernel, gpu.DynamicSharedMemory)) {
      operation.replaceWith([this.get(dynamicBytes, resultMemref, [dynamicBytes])]);
    }
    for (const { operation, name, result } of collect(kernel, memref.GetGlobal)) {
      if (gpu.addressSpaceOf(result.type) === "workgroup") operation.replaceWith([this.get(name, result)]);
    }
  }
}

export interface KernelCall {
  readonly module: DeviceModule;
  readonly kernel: FunctionModel;
  readonly check: boolean;
}

function runWorkgroup(
  b: Builder,
  workgroup: Workgroup,
  grid: Grid,
  [dynamicBytes, ...args]: readonly Value[],
  call: KernelCall,
): void {
  const shared = new SharedMemory(workgroup);
  const body = b.region(Array<Type>(4).fill(indexType), (inner) => {
    call.module.instantiate(inner, call.kernel, args, (buffer) => shared.get(buffer, buffer));
    inner.create(scf.Yield, {});
  });
  shared.resolve(body, dynamicBytes);
  resolveIds(body, workgroup, grid);
  if (call.check) {
    checkAccesses(body, workgroup, new Set(shared.buffers.values()));
    checkBarrier(b, workgroup, undefined);
  }
  const cuts = prepareCuts(body, workgroup);
  new Lockstep(workgroup, body.entry, cuts, new Uniformity(body, body.entry.arguments), call.check).emit(b);
  body.entry.erase();
  workgroup.release(b);
}

/** Fills a function that `declareKernel` made. */
export function defineKernel(host: Operation, call: KernelCall): void {
  const { entry } = host.regions[0];
  const { operation } = call.kernel;
  const b = Builder.before(entry.terminator);
  const [sizes, given, clusterSizes] = [0, 3, 6].map((start) => entry.arguments.slice(start, start + 3));
  const block = gpu.knownBlockSize(operation)?.map((size) => arith.index(b, size)) ?? given;
  const subgroupSize = gpu.recordedSubgroupSize(operation) ?? gpu.DEFAULT_SUBGROUP_SIZE;

  const invocations = gpu.product(b, given);
  const limit = arith.index(b, gpu.MAX_WORKGROUP_SIZE);
  scf.ifThen(b, arith.cmpi(b, "ugt", invocations, limit), (inner) =>
    trap(inner, host, "a workgroup of {0} invocations is past the limit of {1}", [invocations, limit]),
  );
  for (const [axis, size] of block === given ? [] : block.entries()) {
    cf.assert(
      b,
      arith.cmpi(b, "eq", size, given[axis]),
      "the kernel is launched with other sizes than its 'known_block_size'",
    );
  }
  scf.parallelLoop(b, { to: sizes.toReversed() }, (inner, counters) => {
    const anchor = arith.index(inner, 0).definingOp ?? host;
    const workgroup = new Workgroup(Builder.before(anchor), host, block, subgroupSize);
    const grid = { blockIds: counters.toReversed(), sizes, clusterSizes };
    runWorkgroup(inner, workgroup, grid, entry.arguments.slice(LAUNCH_ARGUMENTS - 1), call);
  });
}

/** A detached, empty function for a kernel. */
export function declareKernel(name: string, { operation, type }: FunctionModel): Operation {
  const inputs = [...Array<Type>(LAUNCH_ARGUMENTS).fill(indexType), ...type.inputs];
  const head = { name, type: FunctionType.get(inputs, []), visibility: "private" } as const;
  return func.define(new Builder(operation.context, operation.location), head, () => []);
}
