// A workgroup runs in lockstep on one thread. Its code is cut at each barrier and each exchange between lanes, and each
// stretch between two cuts becomes a loop over the invocations:
//
//   scf.for k {                          scf.for k {
//     A                                    for each invocation { A; save what B needs }
//     gpu.barrier                 =>       for each invocation { restore; B }
//     B                                  }
//   }
//
// Where invocations may disagree about a condition around a cut, a mask says which of them take part.

import { arith, memref, scf } from "@terrace-ir/dialect-std";
import {
  AllocatesOnStack,
  type Block,
  type Builder,
  capturedValues,
  findOp,
  i1,
  isPure,
  Mapping,
  type Operation,
  type OpView,
  type Value,
} from "@terrace-ir/ir-core";
import type { Uniformity } from "../../analysis/uniformity.ts";
import * as gpu from "../../ir/index.ts";
import { checkBarrier } from "./checks.ts";
import { isExchange, Subgroup } from "./exchanges.ts";
import type { Mask, Workgroup } from "./workgroup.ts";

/** A value is computed again from the ids, instead of saved, if that takes at most this many ops. */
const MAX_RECOMPUTED = 24;

/** Values that a stretch leaves in arrays when it ends. */
type Handover = readonly (readonly [value: Value, array: Value])[];

function pairs(values: readonly Value[], arrays: readonly Value[]): Handover {
  return values.map((value, i) => [value, arrays[i]]);
}

export class Lockstep {
  /** The copies of uniform values, which stand outside the loops over invocations. */
  private readonly shared = new Mapping();
  /** Where each invocation's own values are kept from one stretch to another. */
  private readonly arrays = new Map<Value, Value>();
  /** How many ops it takes to compute a value again. */
  private readonly costs = new Map<Value, number>();
  private readonly offered = new Map<Operation, Value>();

  constructor(
    private readonly workgroup: Workgroup,
    /** The kernel. Its arguments are the three ids and the linear one. */
    private readonly kernel: Block,
    /** The cuts, and the ops that contain one. */
    private readonly cuts: ReadonlySet<Operation>,
    private readonly uniformity: Uniformity,
    private readonly check: boolean,
  ) {
    for (const id of kernel.arguments) this.costs.set(id, 0);
  }

  emit(b: Builder): void {
    this.block(b, this.kernel, undefined, []);
  }

  /** Emits a block, and leaves the operands of its terminator in `results`. */
  private block(outer: Builder, block: Block, mask: Mask, results: readonly Value[]): void {
    let stretch: Operation[] = [];
    for (const op of block.withoutTerminator) {
      const b = outer.withLocation(op.location);
      const isShared = op.results.length > 0 && op.results.every((result) => this.uniformity.isUniform(result));
      if (isShared) b.clone(op, this.shared);
      else if (!this.cuts.has(op)) stretch.push(op);
      else {
        const ending = stretch;
        stretch = isExchange(op) ? [op] : [];
        this.cut(b, op, mask, (handover) => this.stretch(b, ending, mask, handover, isExchange(op) ? undefined : op));
      }
    }
    this.stretch(outer, stretch, mask, pairs(block.terminator.operands, results), block.terminator);
  }

  private cut(b: Builder, op: Operation, mask: Mask, endStretch: (handover: Handover) => void): void {
    const [choice, counted, repeated] = [scf.If.match(op), scf.For.match(op), scf.While.match(op)];
    if (choice) this.choice(b, choice, mask, endStretch);
    else if (counted) this.countedLoop(b, counted, mask, endStretch);
    else if (repeated) this.whileLoop(b, repeated, mask, endStretch);
    else if (gpu.Barrier.is(op)) {
      endStretch([]);
      if (this.check) checkBarrier(b, this.workgroup, mask);
    } else {
      const array = this.workgroup.array(op.operand(0).type);
      this.offered.set(op, array);
      endStretch([[op.operand(0), array]]);
    }
  }

  /** New arrays for some values, which `aliases` share. */
  private keep(values: readonly Value[], aliases: readonly Value[] = []): Value[] {
    return values.map((value, i) => {
      const array = this.workgroup.array(value.type);
      for (const each of aliases[i] ? [value, aliases[i]] : [value]) this.arrays.set(each, array);
      return array;
    });
  }

  private choice(b: Builder, view: OpView<typeof scf.If>, mask: Mask, endStretch: (handover: Handover) => void): void {
    const { operation, condition, thenRegion, elseRegion } = view;
    const { workgroup } = this;
    const results = this.keep(operation.results);
    const arms = [thenRegion, elseRegion].flatMap((region) => region.blocks);
    if (this.uniformity.hasUniformControl(operation)) {
      endStretch([]);
      const [then, otherwise] = arms.map((arm) => (inner: Builder) => this.block(inner, arm, mask, results));
      scf.ifThen(b, this.shared.get(condition), then, otherwise);
      return;
    }
    const [conditions, taken] = [workgroup.array(i1), workgroup.array(i1)];
    endStretch([[condition, conditions]]);
    for (const arm of arms) {
      workgroup.narrow(b, taken, mask, (inner, i) => {
        const holds = memref.load(inner, conditions, [i]);
        return arm === arms[0] ? holds : arith.not(inner, holds);
      });
      scf.ifThen(b, workgroup.isAnyActive(b, taken), (inner) => this.block(inner, arm, taken, results));
    }
  }

  /** Only a loop with uniform bounds is still counted. */
  private countedLoop(
    b: Builder,
    loop: OpView<typeof scf.For>,
    mask: Mask,
    endStretch: (handover: Handover) => void,
  ): void {
    const { operation, initArgs, region, unsignedCmp } = loop;
    const [counter, ...carried] = region.entry.arguments;
    const arrays = this.keep(carried, operation.results);
    endStretch(pairs(initArgs, arrays));
    const [lowerBound, upperBound, step] = this.shared.getAll([loop.lowerBound, loop.upperBound, loop.step]);
    const body = b.region([counter.type], (inner, [i]) => {
      this.shared.set(counter, i);
      this.block(inner, region.entry, mask, arrays);
      inner.create(scf.Yield, {});
    });
    b.create(scf.For, { lowerBound, upperBound, step, unsignedCmp, region: body });
  }

  /** The loop goes on while any invocation does. One that has left keeps what it passed on last. */
  private whileLoop(
    b: Builder,
    loop: OpView<typeof scf.While>,
    mask: Mask,
    endStretch: (handover: Handover) => void,
  ): void {
    const { workgroup } = this;
    const [before, after] = [loop.before.entry, loop.after.entry];
    const [tested, passed] = [this.keep(before.arguments), this.keep(after.arguments, loop.operation.results)];
    const [conditions, looping] = [workgroup.array(i1), workgroup.array(i1)];
    endStretch(pairs(loop.inits, tested));
    workgroup.narrow(b, looping, mask);
    const test = (inner: Builder): { condition: Value; args: Value[] } => {
      this.block(inner, before, looping, [conditions, ...passed]);
      workgroup.narrow(inner, looping, looping, (each, i) => memref.load(each, conditions, [i]));
      return { condition: workgroup.isAnyActive(inner, looping), args: [] };
    };
    scf.whileLoop(b, [], test, (inner) => this.block(inner, after, looping, tested));
  }

  /** Whether a value is cheap to compute again from the ids. Its operands have been asked before it. */
  private isRecomputed(op: Operation): boolean {
    if (op.regions.length > 0 || !isPure(op)) return false;
    const costOf = (value: Value): number =>
      this.uniformity.isUniform(value) ? 0 : (this.costs.get(value) ?? Infinity);
    const cost = op.operands.reduce((sum, operand) => sum + costOf(operand), 1);
    if (cost > MAX_RECOMPUTED) return false;
    for (const result of op.results) this.costs.set(result, cost);
    return true;
  }

  /** Runs some ops for each invocation. `receiver` is the op whose own operands the handover covers. */
  private stretch(
    outer: Builder,
    ops: readonly Operation[],
    mask: Mask,
    handover: Handover,
    receiver?: Operation,
  ): void {
    const members = new Set(ops);
    const isUsedLater = (value: Value): boolean =>
      value.users.some((user) => user !== receiver && !members.has(value.block?.ancestorOf(user) ?? user));
    const needed = ops.filter((op) => !this.isRecomputed(op));
    if (needed.length === 0 && handover.length === 0) return;
    const saved = needed.flatMap((op) => op.results.filter(isUsedLater));
    const kept = [...pairs(saved, this.keep(saved)), ...handover];

    const run = (b: Builder, ids: readonly Value[]): Value[] => {
      const invocation = ids[3];
      const own = new Mapping(this.kernel.arguments, ids);
      const copyOf = (value: Value): Value => {
        const array = this.arrays.get(value);
        if (own.has(value)) return own.get(value);
        if (this.uniformity.isUniform(value)) own.set(value, this.shared.get(value));
        else if (array) own.set(value, memref.load(b, array, [invocation]));
        else if (value.definingOp) clone(value.definingOp);
        return own.get(value);
      };
      const clone = (op: Operation): void => {
        for (const value of [...op.operands, ...capturedValues(op)]) copyOf(value);
        b.clone(op, own);
      };
      for (const op of needed) {
        const offered = this.offered.get(op);
        if (!offered) clone(op);
        else own.setAll(op.results, new Subgroup(b, this.workgroup, mask, offered, invocation).results(op, copyOf));
      }
      // All are read before any is written, since a loop may pass its values around.
      const values = kept.map(([value]) => copyOf(value));
      for (const [i, [, array]] of kept.entries()) memref.store(b, values[i], array, [invocation]);
      return [];
    };
    const usesStack = needed.some((op) => findOp(op, (nested) => nested.hasTrait(AllocatesOnStack)));
    this.workgroup.forEach(outer, mask, (b, ids) => {
      if (usesStack) memref.allocaScope(b, (inner) => run(inner, ids));
      else run(b, ids);
    });
  }
}
