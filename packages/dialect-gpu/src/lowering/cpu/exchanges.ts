import { arith, memref, scf } from "@terrace-ir/dialect-std";
import { type Builder, i1, indexType, type Operation, type OpView, type Value } from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { combineByName } from "../../transforms/lane-reduction.ts";
import type { Mask, Workgroup } from "./workgroup.ts";

const EXCHANGES = [gpu.Shuffle, gpu.Rotate, gpu.SubgroupBroadcast, gpu.SubgroupReduce];

/** Whether an op gives a lane what other lanes passed as its first operand. */
export function isExchange(op: Operation): boolean {
  return EXCHANGES.some((definition) => definition.is(op));
}

/** An invocation's view of its subgroup, once every active lane has put its value in `offered`. */
export class Subgroup {
  private readonly lane: Value;
  private readonly first: Value;
  /** How many lanes are there, active or not. */
  private readonly lanes: Value;

  constructor(
    private readonly b: Builder,
    private readonly workgroup: Workgroup,
    private readonly mask: Mask,
    private readonly offered: Value,
    invocation: Value,
  ) {
    const size = arith.index(b, workgroup.subgroupSize);
    this.lane = arith.remui(b, invocation, size);
    this.first = arith.subi(b, invocation, this.lane);
    this.lanes = arith.minui(b, arith.subi(b, workgroup.invocations, this.first), size);
  }

  /** The results of an exchange. `operand` gives this invocation's value of one of its operands. */
  results(op: Operation, operand: (value: Value) => Value): Value[] {
    const { b, lane } = this;
    const number = (value: Value): Value => arith.indexCastUI(b, operand(value), indexType);
    const [shuffle, rotate, broadcast] = [gpu.Shuffle.match(op), gpu.Rotate.match(op), gpu.SubgroupBroadcast.match(op)];
    if (shuffle) {
      const step = { xor: arith.xori, down: arith.addi, up: arith.subi, idx: undefined }[shuffle.mode];
      const source = step ? step(b, lane, number(shuffle.offset)) : number(shuffle.offset);
      const width = number(shuffle.width);
      return this.read(source, arith.andi(b, arith.cmpi(b, "ult", source, width), arith.cmpi(b, "ult", lane, width)));
    }
    if (rotate) {
      const [offset, width] = [rotate.offset, rotate.width].map((each) => arith.index(b, each));
      return this.read(arith.remui(b, arith.addi(b, lane, offset), width), arith.cmpi(b, "ult", lane, width));
    }
    if (broadcast?.lane) return this.read(number(broadcast.lane), arith.constant(b, i1, 1)).slice(0, 1);
    if (broadcast) return [this.fold(arith.index(b, 0), this.lanes, 1, (_, earlier) => earlier)];
    return [this.reduce(gpu.SubgroupReduce.view(op))];
  }

  private valueOf(b: Builder, lane: Value): Value {
    return memref.load(b, this.offered, [arith.addi(b, this.first, lane)]);
  }

  private isActive(b: Builder, lane: Value): Value {
    return this.workgroup.isActive(b, this.mask, arith.addi(b, this.first, lane));
  }

  /** A lane's value and true, or the invocation's own and false where that lane takes no part. */
  private read(source: Value, isWanted: Value): Value[] {
    const { b, lane } = this;
    const exists = arith.andi(b, isWanted, arith.cmpi(b, "ult", source, this.lanes));
    const valid = arith.andi(b, exists, this.isActive(b, arith.select(b, exists, source, lane)));
    return [this.valueOf(b, arith.select(b, valid, source, lane)), valid];
  }

  private reduce(reduction: OpView<typeof gpu.SubgroupReduce>): Value {
    const { b, workgroup } = this;
    const { op, cluster_stride: stride, cluster_size: size = workgroup.subgroupSize } = reduction;
    gpu.verifyCluster(reduction, workgroup.subgroupSize);
    const from = arith.andi(b, this.lane, arith.index(b, ~((size - 1) * stride)));
    const to = arith.minui(b, arith.addi(b, from, arith.index(b, size * stride)), this.lanes);
    return this.fold(from, to, stride, combineByName(op));
  }

  /** Combines the values of the active lanes in a range, from the first on. */
  private fold(
    from: Value,
    to: Value,
    step: number,
    combine: (b: Builder, earlier: Value, later: Value) => Value,
  ): Value {
    const inits = [this.valueOf(this.b, this.lane), arith.constant(this.b, i1, 0)];
    const [result] = scf.forLoop(this.b, { from, to, step, inits }, (b, lane, [sum, hasBegun]) => {
      const [value, isActive] = [this.valueOf(b, lane), this.isActive(b, lane)];
      const next = arith.select(b, hasBegun, combine(b, sum, value), value);
      return [arith.select(b, isActive, next, sum), arith.ori(b, hasBegun, isActive)];
    });
    return result;
  }
}
