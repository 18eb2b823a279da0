// A kernel has subgroups of one size. Where the device's are at least as large, exchanges between lanes are its own
// instructions. Elsewhere they go through workgroup memory, and a reduction is a tree there:
//
//   scratch[invocation] = value
//   for distance = half the invocations, a quarter, ... 1:
//     gpu.barrier
//     if invocation < distance: scratch[invocation] = combine(scratch[invocation], scratch[invocation + distance])
//   gpu.barrier
//   result = scratch[0]

import { Uniformity } from "@terrace-ir/dialect-gpu";
import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { combineByBody, combineByName, locateInvocation, lowerReductions } from "@terrace-ir/dialect-gpu/lowering";
import { arith, math, memref, scf } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  i1,
  i32,
  type Operation,
  type OpView,
  type Type,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as device from "../../ir/device.ts";
import type { Draft } from "./draft.ts";
import { assemble, takeApart } from "./scalars.ts";

const EXCHANGES = [gpu.Shuffle, gpu.Rotate, gpu.SubgroupBroadcast, gpu.SubgroupReduce];
const Exchanges = { match: (op: Operation | undefined) => (EXCHANGES.some((kind) => kind.is(op)) ? op : undefined) };

/** The device's size, unless the kernel was lowered for one or names more lanes than that. */
function chooseSubgroupSize({ operation, capabilities: { subgroupSize } }: Draft): number {
  let lanes = subgroupSize ?? gpu.DEFAULT_SUBGROUP_SIZE;
  walk(operation, (op) => {
    const [width, reduction] = [gpu.Shuffle.match(op)?.width, gpu.SubgroupReduce.match(op)];
    const cluster = reduction && (reduction.cluster_size ?? 1) * reduction.cluster_stride;
    const named = gpu.Rotate.match(op)?.width ?? cluster ?? (width && arith.constantInteger(width));
    if (Number(named ?? 0) > lanes) lanes = Math.max(lanes, gpu.DEFAULT_SUBGROUP_SIZE);
  });
  return gpu.recordedSubgroupSize(operation) ?? lanes;
}

function reduceInMemory(
  draft: Draft,
  scratch: Value,
  { operation, value, op, body }: OpView<typeof gpu.AllReduce>,
): Value {
  const b = Builder.before(operation);
  const combine = op ? combineByName(op) : combineByBody(body);
  const { invocation, invocations } = locateInvocation(b, 1, gpu.knownBlockSize(draft.operation));
  const most = Number(arith.constantInteger(invocations) ?? draft.capabilities.maxInvocations);
  const rounds = Math.ceil(Math.log2(most));
  memref.store(b, value, scratch, [invocation]);
  scf.forLoop(b, { from: 0, to: rounds }, (b, round) => {
    b.create(gpu.Barrier, {});
    const distance = arith.shrui(b, arith.index(b, (2 ** rounds) >> 1), round);
    const other = arith.addi(b, invocation, distance);
    const isPaired = arith.andi(
      b,
      arith.cmpi(b, "ult", invocation, distance),
      arith.cmpi(b, "ult", other, invocations),
    );
    scf.ifThen(b, isPaired, (b) => {
      const [own, theirs] = [invocation, other].map((index) => memref.load(b, scratch, [index]));
      memref.store(b, combine(b, own, theirs), scratch, [invocation]);
    });
  });
  b.create(gpu.Barrier, {});
  const result = memref.load(b, scratch, [0]);
  b.create(gpu.Barrier, {});
  return result;
}

/** An invocation's view of its subgroup, at one op. Lanes are counted in i32. */
class Subgroup {
  private readonly invocation: Value;
  private readonly lane: Value;
  private readonly present: Value;

  /** `scratch` gives the workgroup memory that stands in where the device has no such subgroups. */
  constructor(
    private readonly b: Builder,
    kernel: Operation,
    private readonly size: number,
    private readonly scratch: ((type: Type) => Value) | undefined,
  ) {
    const { invocation, lane, width } = locateInvocation(b, size, gpu.knownBlockSize(kernel));
    [this.invocation, this.lane, this.present] = [invocation, arith.indexCast(b, lane, i32), width];
  }

  /** `isConvergent` says that all lanes reach the op, though a device need not have them run it in step. */
  results(op: Operation, isConvergent: boolean): Value[] {
    const { b, lane } = this;
    const [shuffle, rotate, broadcast] = [gpu.Shuffle.match(op), gpu.Rotate.match(op), gpu.SubgroupBroadcast.match(op)];
    if (shuffle) {
      const step = { xor: arith.xori, down: arith.addi, up: arith.subi, idx: undefined }[shuffle.mode];
      return this.shuffle(shuffle.value, step ? step(b, lane, shuffle.offset) : shuffle.offset, shuffle.width);
    }
    if (rotate) {
      const width = this.number(rotate.width);
      return this.shuffle(rotate.value, arith.remui(b, arith.addi(b, lane, this.number(rotate.offset)), width), width);
    }
    const active = isConvergent ? this.firstLanes(b, this.present) : b.create(device.ActiveLanes, {}).lanes;
    if (broadcast) return [this.read(b, broadcast.src, broadcast.lane ?? this.lowest(active), active)];
    return [this.reduce(gpu.SubgroupReduce.view(op), active)];
  }

  private number(value: number): Value {
    return arith.constant(this.b, i32, value);
  }

  private firstLanes(b: Builder, count: Value): Value {
    return arith.shrui(
      b,
      arith.constant(b, i32, -1),
      arith.subi(b, arith.constant(b, i32, 32), arith.minui(b, count, arith.constant(b, i32, 32))),
    );
  }

  private lowest(lanes: Value): Value {
    return this.b.value(math.CountTrailingZeros, { operand: lanes });
  }

  private read(b: Builder, value: Value, source: Value, lanes: Value): Value {
    const one = (scalar: Value): Value => {
      const scratch = this.scratch?.(scalar.type);
      if (!scratch) return b.create(device.Exchange, { value: scalar, source, lanes }).result;
      const distance = arith.indexCast(b, arith.subi(b, source, this.lane), this.invocation.type);
      memref.store(b, scalar, scratch, [this.invocation]);
      b.create(gpu.Barrier, {});
      const result = memref.load(b, scratch, [arith.addi(b, this.invocation, distance)]);
      b.create(gpu.Barrier, {});
      return result;
    };
    return assemble(b, value.type, takeApart(b, value).map(one));
  }

  /** Only the first `width` lanes take part, and only those that a partial subgroup has. */
  private shuffle(value: Value, wanted: Value, width: Value): Value[] {
    const { b, lane } = this;
    const count = arith.minui(b, width, this.present);
    const isWhole = arith.constantInteger(count) === BigInt(this.size);
    const takesPart = isWhole ? arith.constant(b, i1, 1) : arith.cmpi(b, "ult", lane, count);
    const valid = arith.andi(b, takesPart, arith.cmpi(b, "ult", wanted, count));
    const source = arith.select(b, valid, wanted, lane);
    if (this.scratch) return [this.read(b, value, source, count), valid];
    const exchange = (b: Builder): Value[] => [this.read(b, value, source, this.firstLanes(b, count))];
    return [...(isWhole ? exchange(b) : scf.ifThen(b, takesPart, exchange, () => [value])), valid];
  }

  /** For control flow that not all lanes take: each reads the active lanes of its cluster, one after another. */
  private reduce(reduction: OpView<typeof gpu.SubgroupReduce>, active: Value): Value {
    const { b, lane } = this;
    const { value, op, cluster_stride: stride, cluster_size: size = this.size } = reduction;
    gpu.verifyCluster(reduction, this.size);
    const first = arith.andi(b, lane, this.number(~((size - 1) * stride)));
    const loop = { from: 0, to: this.number(size * stride), step: stride, inits: [value, arith.constant(b, i1, 0)] };
    const [result] = scf.forLoop(b, loop, (b, offset, [sum, hasBegun]) => {
      const source = arith.addi(b, first, offset);
      const isActive = arith.trunci(b, arith.shrui(b, active, source), i1);
      const other = this.read(b, value, arith.select(b, isActive, source, lane), active);
      const next = arith.select(b, hasBegun, combineByName(op)(b, sum, other), other);
      return [arith.select(b, isActive, next, sum), arith.ori(b, hasBegun, isActive)];
    });
    return result;
  }
}

/** Lowers reductions and exchanges, and returns the size of the kernel's subgroups. */
export function lowerCollectives(draft: Draft): number {
  const { operation: kernel, capabilities } = draft;
  const size = chooseSubgroupSize(draft);
  const isNative = size <= (capabilities.subgroupSize ?? 0);
  const scratches = new Map<Type, Value>();
  const scratch = (type: Type): Value => {
    const buffer = scratches.get(type) ?? draft.scratch(draft.start, type);
    scratches.set(type, buffer);
    return buffer;
  };
  for (const reduction of isNative ? [] : collect(kernel, gpu.AllReduce)) {
    const current = gpu.AllReduce.view(reduction.operation);
    current.operation.replaceWith([reduceInMemory(draft, scratch(current.value.type), current)]);
  }
  lowerReductions(kernel, { subgroupSize: size, subgroupReductions: true });

  const uniformity = Uniformity.of(kernel);
  const exchanges = collect(kernel, Exchanges);
  const divergent = exchanges.filter((op) => !uniformity.isConvergent(op));
  if (!isNative && divergent.length > 0) {
    const has = capabilities.subgroupSize ? `subgroups of ${capabilities.subgroupSize}` : "no subgroups";
    throw divergent[0].error(
      `needs subgroups of ${size} where not the whole workgroup may reach it, but this ${capabilities.name} device has ${has}`,
    );
  }
  for (const op of exchanges) {
    const subgroup = new Subgroup(Builder.before(op), kernel, size, isNative ? undefined : scratch);
    op.replaceWith(subgroup.results(op, !divergent.includes(op)));
  }
  return size;
}
