import { ReturnLike } from "../define/traits.ts";
import { BranchLike, RegionBranchLike } from "../interfaces/control-flow.ts";
import type { Block } from "../ir/block.ts";
import { Operation } from "../ir/operation.ts";
import type { Use, Value } from "../ir/value.ts";
import { walk } from "../ir/walk.ts";
import type { ConstantLookup } from "../rewrite/fold.ts";
import { CallGraph } from "./call-graph.ts";

/** One way for control to go, with the values that it takes along. */
export interface FlowEdge {
  readonly kind: "branch" | "region" | "call";
  /** A block that is entered, or an op whose results are set. */
  readonly to: Block | Operation;
  /** Each becomes the input at the same place. The target's other arguments or results come from no operand. */
  readonly operands: readonly Use[];
  readonly inputs: readonly Value[];
  isPossible?(constant: ConstantLookup): boolean;
}

const NO_EDGES: readonly FlowEdge[] = [];

/** The values that an edge's target receives. */
export function receivedBy(target: Block | Operation): readonly Value[] {
  return target instanceof Operation ? target.results : target.arguments;
}

/** How values travel through branches, region ops and calls, as far as their interfaces tell. Every analysis uses it. */
export class FlowGraph {
  private readonly outgoing = new Map<Operation, FlowEdge[]>();
  private readonly targets = new Set<Block | Operation>();

  constructor(readonly root: Operation) {
    walk(root, (op) => {
      if (op.successors.length > 0) this.addBranches(op);
      if (op.regions.length > 0 && op !== root) this.addRegionEdges(op);
    });
    this.addCalls(new CallGraph(root));
  }

  edgesFrom(op: Operation): readonly FlowEdge[] {
    return this.outgoing.get(op) ?? NO_EDGES;
  }

  /** Whether the edges are all the ways into a block, or all the ways in which an op gets its results. */
  isTarget(target: Block | Operation): boolean {
    return this.targets.has(target);
  }

  private add(from: Operation, edge: FlowEdge): void {
    if (!this.outgoing.get(from)?.push(edge)) this.outgoing.set(from, [edge]);
    this.targets.add(edge.to);
  }

  private addBranches(op: Operation): void {
    const branch = BranchLike.match(op);
    op.successors.forEach((to, index) => {
      this.add(op, {
        kind: "branch",
        to,
        operands: branch?.successorOperands(index) ?? [],
        inputs: branch ? to.arguments : [],
        isPossible: (constant) => (branch?.takenSuccessor?.(constant) ?? index) === index,
      });
    });
  }

  private addRegionEdges(op: Operation): void {
    for (const { from, to, operands, inputs, isPossible } of RegionBranchLike.match(op)?.edges ?? []) {
      this.add(from, { kind: "region", to: to?.blocks[0] ?? op, operands, inputs, isPossible });
    }
  }

  /** Only a function whose callers are all known takes part. */
  private addCalls(graph: CallGraph): void {
    for (const callee of graph.functions) {
      const { entry, blocks } = callee.model.body;
      const exits = blocks.map((block) => block.terminator).filter((op) => op.successors.length === 0);
      if (callee.escapes || !exits.every((op) => op.hasTrait(ReturnLike))) continue;
      for (const { operation, call } of callee.callers) {
        this.add(operation, {
          kind: "call",
          to: entry,
          operands: call.arguments,
          inputs: entry.arguments.slice(0, call.arguments.length),
        });
        for (const exit of exits)
          this.add(exit, { kind: "call", to: operation, operands: exit.operandUses, inputs: operation.results });
      }
    }
  }
}
