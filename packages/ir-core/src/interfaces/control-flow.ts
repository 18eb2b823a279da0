import { defineFacet, type Facet } from "../define/dialect.ts";
import { defineInterface, type OpInterface } from "../define/interface.ts";
import type { Block } from "../ir/block.ts";
import type { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Use, Value } from "../ir/value.ts";
import type { ConstantLookup } from "../rewrite/fold.ts";

export interface Branch {
  /** The operands that become the arguments of the successor at `index`. */
  successorOperands(index: number): readonly Use[];
  setSuccessorOperands(index: number, values: readonly Value[]): void;
  /** The index of the one successor that is taken, when the known constants decide it. */
  takenSuccessor?(constant: ConstantLookup): number | undefined;
}

/** A terminator that goes to other blocks of its region. */
export const BranchLike: OpInterface<Branch> = defineInterface("BranchLike");

/** Makers of an unconditional branch, which inlining a function of many blocks needs. */
export const Jumps: Facet<(b: Builder, target: Block, values: readonly Value[]) => void> = defineFacet("Jumps");

/** One way in which control enters, moves between or leaves an op's regions. */
export interface RegionEdge {
  /** The op itself, or a terminator in one of its regions. */
  readonly from: Operation;
  /** The region that is entered, or nothing where control goes on after the op. */
  readonly to: Region | undefined;
  /** Operands of `from`, each of which becomes the input at the same place. */
  readonly operands: readonly Use[];
  /** Arguments of the region, or results of the op. Others, such as an induction variable, are made by the op. */
  readonly inputs: readonly Value[];
  /** False when the known constants rule the edge out. */
  isPossible?(constant: ConstantLookup): boolean;
}

/** An op that runs its regions itself, as `scf.if` and `scf.for` do. */
export const RegionBranchLike: OpInterface<{ readonly edges: readonly RegionEdge[] }> =
  defineInterface("RegionBranchLike");

export interface Loop {
  /** The regions that run again and again. */
  readonly regions: readonly Region[];
  readonly inductionVariables: readonly Value[];
  /** Whether the body is known to run at least once. */
  readonly runsAtLeastOnce: boolean;
  /** Whether iterations may run at the same time. */
  readonly isParallel?: boolean;
  /**
   * Replaces the loop with one that carries more values: `inits` on entry, and what `next` returns for each iteration,
   * given the new arguments and the body. The new results come last.
   */
  carry?(inits: readonly Value[], next: (args: readonly Value[], body: Block) => readonly Value[]): Operation;
}

export const LoopLike: OpInterface<Loop> = defineInterface("LoopLike");

/** Checks that each edge of a branch or a region op passes values of the types that its target takes. */
export function verifyControlFlow(op: Operation): void {
  const check = (from: Operation, operands: readonly Use[], inputs: readonly Value[], target: string): void => {
    if (operands.length === inputs.length && operands.every((use, i) => use.value.type === inputs[i].type)) return;
    const [given, taken] = [operands.map((use) => use.value), inputs].map((values) =>
      values.map(({ type }) => type).join(", "),
    );
    throw from.error(`passes (${given}) to ${target}, which takes (${taken})`);
  };
  const branch = op.successors.length > 0 ? BranchLike.match(op) : undefined;
  if (branch)
    for (const [i, block] of op.successors.entries())
      check(op, branch.successorOperands(i), block.arguments, `successor #${i}`);
  if (op.regions.length === 0) return;
  for (const { from, to, operands, inputs } of RegionBranchLike.match(op)?.edges ?? []) {
    check(
      from,
      operands,
      inputs,
      to ? `region #${op.regions.indexOf(to)} of '${op.name}'` : `the results of '${op.name}'`,
    );
  }
}
