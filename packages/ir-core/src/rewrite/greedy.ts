import { Commutative, ConstantLike, IsolatedFromAbove } from "../define/traits.ts";
import { locate } from "../diagnostics/diagnostic.ts";
import { isDead } from "../interfaces/effects.ts";
import type { Listener } from "../ir/context.ts";
import { reversePostOrder } from "../ir/dominance.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";
import { walk } from "../ir/walk.ts";
import { ConstantPool } from "./constant-pool.ts";
import { foldOp } from "./fold.ts";
import { type Pattern, PatternSet } from "./pattern.ts";

export interface GreedyOptions {
  /** Whether to fold ops, and to merge and hoist constants. It is on unless turned off. */
  readonly fold?: boolean;
}

/** How often the IR may be rewritten, per op that it had, before the patterns are taken to undo each other. */
const REWRITES_PER_OP = 1000;
const SPARE_REWRITES = 1_000_000;

/**
 * Applies patterns inside `root` until none applies, folding and removing dead ops and unreachable blocks on the way.
 * Returns whether anything changed.
 */
export function applyPatterns(
  root: Operation,
  patterns: readonly Pattern[] | PatternSet,
  options: GreedyOptions = {},
): boolean {
  const { context } = root;
  const { listener, revision } = context;
  const driver = new GreedyDriver(
    root,
    patterns instanceof PatternSet ? patterns : new PatternSet(patterns),
    options.fold ?? true,
  );
  if (listener) throw root.error("cannot be rewritten by patterns from inside a pattern");
  context.listener = driver;
  try {
    driver.run();
  } finally {
    context.listener = undefined;
    driver.abandon();
  }
  return context.revision !== revision;
}

class GreedyDriver implements Listener {
  private worklist: Operation[] = [];
  private readonly constants: ConstantPool;
  private budget = SPARE_REWRITES;
  /** The regions whose branches have changed in this round. */
  private readonly rewired = new Set<Region>();

  constructor(
    private readonly root: Operation,
    private readonly patterns: PatternSet,
    private readonly folds: boolean,
  ) {
    this.constants = new ConstantPool(root);
  }

  run(): void {
    for (const region of this.root.regions) this.removeUnreachable(region);
    // Each isolated op is finished before the next, while it is still in the processor's cache.
    const ops = this.root.regions.flatMap((region) => region.blocks.flatMap((block) => block.operations));
    for (const top of ops) {
      walk(top, (op) => {
        this.budget += REWRITES_PER_OP;
        this.push(op);
        for (let i = 0; i < op.regions.length; i++) this.removeUnreachable(op.regions[i]);
      });
      if (top.hasTrait(IsolatedFromAbove) || top === ops.at(-1)) this.drain();
    }
  }

  private drain(): void {
    while (this.worklist.length > 0) {
      // In rounds, so that ops are seen from the top down and one with many changes around it is seen once for all.
      const round = this.worklist;
      this.worklist = [];
      try {
        for (const op of round) {
          op.queued = false;
          if (op.block && op !== this.root && this.root.contains(op)) this.visit(op);
        }
      } catch (error) {
        this.worklist = this.worklist.concat(round);
        throw error;
      }
      for (const region of this.rewired) this.removeUnreachable(region);
      this.rewired.clear();
    }
  }

  abandon(): void {
    for (const op of this.worklist) op.queued = false;
  }

  changed(op: Operation): void {
    this.push(op);
    if (op.successors.length > 0 && op.parentRegion) this.rewired.add(op.parentRegion);
    for (let i = 0; i < op.results.length; i++)
      for (let use = op.results[i].firstUse; use; use = use.next) this.push(use.owner);
    this.pushAncestors(op);
  }

  released(value: Value): void {
    if (value.firstUse?.next) return;
    const owner = value.definingOp ?? value.argumentOf?.parentOp;
    if (owner) this.push(owner);
    if (value.firstUse) this.push(value.firstUse.owner);
  }

  private push(op: Operation): void {
    if (op.queued) return;
    op.queued = true;
    this.worklist.push(op);
  }

  private pushAncestors(op: Operation): void {
    for (let parent = op.parentOp; parent && parent !== this.root; parent = parent.parentOp) this.push(parent);
  }

  private visit(op: Operation): void {
    const parent = op.parentOp!;
    const branchedIn = op.successors.length > 0 ? op.parentRegion : undefined;
    try {
      if (!this.simplify(op)) return;
    } catch (error) {
      throw locate(error, op.location);
    }
    if (branchedIn) this.rewired.add(branchedIn);
    this.push(parent);
    this.pushAncestors(parent);
    if (--this.budget < 0) throw op.error("is rewritten without end; two patterns may undo each other");
  }

  private simplify(op: Operation): boolean {
    if (isDead(op)) {
      op.erase();
      return true;
    }
    if (this.folds && op.hasTrait(ConstantLike)) {
      this.constants.add(op);
      if (!op.block) return true;
    } else if (this.folds) {
      if (op.hasTrait(Commutative)) putConstantsLast(op);
      const folded = foldOp(op);
      if (folded) {
        op.replaceWith(folded);
        return true;
      }
    }
    return this.patterns.apply(op);
  }

  private removeUnreachable(region: Region): void {
    if (region.blocks.length <= 1) return;
    const reachable = new Set(reversePostOrder(region));
    if (reachable.size === region.blocks.length) return;
    region.eraseBlocks((block) => !reachable.has(block));
    for (const { last } of region.blocks) if (last) this.push(last);
  }
}

function putConstantsLast(op: Operation): void {
  if (op.operandUses.length !== 2) return;
  const [lhs, rhs] = [op.operand(0), op.operand(1)];
  if (lhs.definingOp?.hasTrait(ConstantLike) && !rhs.definingOp?.hasTrait(ConstantLike)) op.setOperands([rhs, lhs]);
}
