import type { Attribute } from "../builtin/attribute.ts";
import { Block } from "../ir/block.ts";
import { isGraphRegion } from "../ir/dominance.ts";
import type { Operation } from "../ir/operation.ts";
import { SymbolScope } from "../ir/symbols.ts";
import type { Value } from "../ir/value.ts";
import { type FlowEdge, FlowGraph, receivedBy } from "./flow-graph.ts";

/** The facts of a forward analysis, and how ops make them. */
export interface Lattice<Fact> {
  /** The fact that says nothing. */
  unknown(value: Value): Fact;
  /** What holds where either holds. */
  join(a: Fact, b: Fact): Fact;
  equals(a: Fact, b: Fact): boolean;
  /** The facts of values that `op` makes itself: its results, or arguments such as an induction variable. */
  transfer(op: Operation, values: readonly Value[], factOf: (operand: Value) => Fact): readonly Fact[];
  /** The constant that a fact pins a value to, which rules branches out. */
  constant(fact: Fact, value: Value): Attribute | undefined;
}

/** A fact that has changed this often is given up, so that loops over tall lattices end. */
const MAX_CHANGES = 12;

/**
 * Finds a fact for each value under `root`, optimistically: code counts only once it is shown to be reachable. It goes
 * through branches, region ops and the calls of private functions.
 */
export class ForwardAnalysis<Fact> {
  private readonly graph: FlowGraph;
  private readonly states = new Map<Value, { fact: Fact; changes: number }>();
  private readonly reached = new Set<Block>();
  private readonly worklist = new Set<Operation>();

  constructor(
    private readonly root: Operation,
    private readonly lattice: Lattice<Fact>,
  ) {
    this.graph = new FlowGraph(root);
    this.enterRegions(root);
    for (const op of this.worklist) {
      this.worklist.delete(op);
      this.visit(op);
    }
  }

  /** What is known of a value. Nothing is known in code that never runs. */
  of(value: Value): Fact {
    return this.states.get(value)?.fact ?? this.lattice.unknown(value);
  }

  constantOf(value: Value): Attribute | undefined {
    return this.lattice.constant(this.of(value), value);
  }

  isReachable(block: Block): boolean {
    return this.reached.has(block);
  }

  private visit(op: Operation): void {
    const { parentRegion, parentOp } = op;
    const isOrdered = parentOp!.hasTrait(SymbolScope) || !isGraphRegion(parentRegion!);
    if (isOrdered && !op.operandUses.every(({ value }) => this.states.has(value) || !this.root.defines(value))) return;
    if (!this.graph.isTarget(op)) this.define(op, op.results);
    for (const edge of this.graph.edgesFrom(op)) {
      if (edge.isPossible?.((value) => this.constantOf(value)) ?? true) this.follow(edge);
    }
    if (op.regions.length > 0) this.enterRegions(op);
  }

  /** Enters the regions that no edge leads to. The others' exits may depend on the op's operands, so they run again. */
  private enterRegions(op: Operation): void {
    for (const { blocks } of op.regions) {
      if (blocks.length > 0 && !this.graph.isTarget(blocks[0]))
        this.follow({ kind: "region", to: blocks[0], operands: [], inputs: [] });
      for (const block of blocks) if (block.last && this.reached.has(block)) this.worklist.add(block.last);
    }
  }

  private follow({ to, operands, inputs }: FlowEdge): void {
    for (let i = 0; i < inputs.length; i++) this.merge(inputs[i], this.of(operands[i].value));
    const received = receivedBy(to);
    if (inputs.length < received.length) {
      const made = received.filter((value) => !inputs.includes(value));
      if (!(to instanceof Block) || to.isEntry) this.define(to instanceof Block ? to.parentOp! : to, made);
      else for (const value of made) this.merge(value, this.lattice.unknown(value));
    }
    if (!(to instanceof Block) || this.reached.has(to)) return;
    this.reached.add(to);
    for (let op = to.first; op; op = op.next) this.worklist.add(op);
  }

  private define(op: Operation, values: readonly Value[]): void {
    if (values.length === 0) return;
    const facts = this.lattice.transfer(op, values, (operand) => this.of(operand));
    for (let i = 0; i < values.length; i++) this.merge(values[i], facts[i]);
  }

  private merge(value: Value, fact: Fact): void {
    const { lattice } = this;
    const state = this.states.get(value);
    if (state) {
      const joined = lattice.join(state.fact, fact);
      if (lattice.equals(joined, state.fact)) return;
      state.fact = ++state.changes < MAX_CHANGES ? joined : lattice.unknown(value);
    } else this.states.set(value, { fact, changes: 0 });
    for (let use = value.firstUse; use; use = use.next)
      if (this.reached.has(use.owner.block!)) this.worklist.add(use.owner);
  }
}
