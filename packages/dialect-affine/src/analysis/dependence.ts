import { memref, scf } from "@terrace-ir/dialect-std";
import type { Operation, Value } from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";
import type { Access } from "./access.ts";
import type { Aliasing } from "./aliasing.ts";
import { isSameBuffer, viewedBuffer } from "./buffer-flow.ts";
import { Instance, type LoopDimension } from "./domain.ts";
import { type Budget, type Interval, type LinearForm, Polyhedron, subtractForms } from "./presburger/index.ts";

/** The target touches an element after the source did, and one of the two writes it. */
export interface Dependence {
  readonly source: Access;
  readonly target: Access;
  /** The loops around both, outermost first. */
  readonly loops: readonly LoopDimension[];
  /** The index of the loop that carries the dependence, or the number of loops if it lies within one iteration. */
  readonly depth: number;
  /** For each loop, how much greater its variable is at the target. An end with no bound is infinite. */
  readonly distances: readonly Interval[];
  /** False if the dependence could only not be ruled out. */
  readonly isExact: boolean;
}

/** The ops of one block that are or hold `a` and `b`, if there is such a block below all ops that hold both. */
function siblingsHolding(a: Operation, b: Operation): [Operation, Operation] | undefined {
  let x = a;
  while (x.parentOp && !x.parentOp.contains(b)) x = x.parentOp;
  const y = x.block?.ancestorOf(b);
  return y && [x, y];
}

/** Whether `a` can run before `b` within one iteration of all loops around both. */
function canPrecede(a: Operation, b: Operation): boolean {
  if (a === b) return false;
  if (a.contains(b) || b.contains(a)) return true;
  const siblings = siblingsHolding(a, b);
  if (siblings) return siblings[0].isBefore(siblings[1]);
  const owner = a.closest((op) => op.contains(b));
  return !affine.If.is(owner) && !scf.If.is(owner);
}

/** How far the target's subscript may be ahead of the source's where they touch one element. */
interface Lead extends Interval {
  readonly form: LinearForm;
}

function confine(set: Polyhedron, leads: readonly Lead[]): void {
  for (const { form, min, max } of leads) {
    if (min === 0 && max === 0) set.equal(form);
    else set.atMost(form, max).atLeast(form, min);
  }
}

/** The pairs of runs of two accesses that touch one element, in either order. */
export class Conflict {
  /** Its variables are those of both instances, and the parameters that they share. */
  readonly set = new Polyhedron();
  readonly source: Instance;
  readonly target: Instance;
  /** The loops around both accesses, outermost first. */
  readonly loops: readonly LoopDimension[];
  private isPrecise = true;
  /** Of a memref that is made inside loops: how many, and how the subscripts relate within one iteration of them. */
  private sameView: { readonly depth: number; readonly leads: readonly Lead[] } | undefined;

  private constructor(
    readonly sourceAccess: Access,
    readonly targetAccess: Access,
    roots: readonly [Operation, Operation],
  ) {
    const parameters = new Map<Value, LinearForm>();
    this.source = new Instance(this.set, sourceAccess.op, roots[0], parameters);
    this.target = new Instance(this.set, targetAccess.op, roots[1], parameters);
    const { dimensions } = this.target;
    this.loops = this.source.dimensions.filter(({ operation }, i) => operation === dimensions[i]?.operation);
  }

  /**
   * The conflict of two accesses within one run of the root of each, or nothing if their memory or their kinds rule one
   * out. Loops outside the roots stand still.
   */
  static between(
    a: Access,
    b: Access,
    roots: readonly [Operation, Operation],
    aliasing: Aliasing,
  ): Conflict | undefined {
    if ((a.kind === "read" && b.kind === "read") || !aliasing.mayAlias(a.memref, b.memref)) return undefined;
    const conflict = new Conflict(a, b, roots);
    conflict.relate(aliasing);
    return conflict;
  }

  /** Whether every point of the set is a real conflict. */
  get isExact(): boolean {
    return this.isPrecise && this.source.isExact && this.target.isExact && this.set.isExact;
  }

  /** How much greater the variable of a common loop is at the target. */
  distance(depth: number): LinearForm {
    return subtractForms(this.target.iteration[depth], this.source.iteration[depth]);
  }

  /** A copy of the set in which the outermost `count` loops are in the same iteration on both sides. */
  within(count: number): Polyhedron {
    return this.equate(this.set.clone(), count);
  }

  /** The pairs in which the source runs first and loop `depth` is the outermost that has moved on, if there can be any. */
  carriedAt(depth: number): Polyhedron | undefined {
    if (depth < this.loops.length) return this.within(depth).atLeast(this.distance(depth), 1);
    return canPrecede(this.source.op, this.target.op) ? this.within(depth) : undefined;
  }

  /** Describes some of the pairs at a depth, or gives nothing if there are none. */
  dependence(depth: number, pairs: Polyhedron | undefined, budget: Budget): Dependence | undefined {
    const emptiness = pairs?.emptiness(budget);
    if (!pairs || emptiness === "empty") return undefined;
    const distances = this.loops.map(
      (_, i): Interval =>
        i < depth ? { min: 0, max: 0 } : (pairs.range(this.distance(i), budget) ?? { min: -Infinity, max: Infinity }),
    );
    const isExact = this.isExact && emptiness === "nonempty" && !budget.isSpent;
    return { source: this.sourceAccess, target: this.targetAccess, loops: this.loops, depth, distances, isExact };
  }

  private equate(set: Polyhedron, count: number): Polyhedron {
    for (let i = 0; i < count; i++) set.equal(this.distance(i));
    for (const [value, form] of this.source.values) {
      const other = this.target.values.get(value);
      if (other && other !== form && this.source.depthOf(value) <= count) set.equal(form, other);
    }
    if (this.sameView && this.sameView.depth <= count) confine(set, this.sameView.leads);
    return set;
  }

  private relate(aliasing: Aliasing): void {
    const { sourceAccess: a, targetAccess: b, set } = this;
    // A buffer that is allocated inside loops belongs to one of their iterations. Any other memref from inside a loop
    // may show other elements each time.
    const buffer = a.memref && viewedBuffer(a.memref);
    const isPrivate = buffer && b.memref && buffer === viewedBuffer(b.memref) && aliasing.isAllocation(buffer);
    const fixed = isPrivate ? Math.min(this.source.depthOf(buffer), this.loops.length) : 0;
    const isComparable = a.memref && isSameBuffer(a.memref, b.memref) && aliasing.hasDistinctElements(a.memref);
    const depth = !a.memref || memref.GetGlobal.is(a.memref.definingOp) ? 0 : this.source.depthOf(a.memref);
    this.isPrecise = false;
    if (isComparable && a.subscripts && b.subscripts) {
      const [first, second] = [this.source.forms(a.subscripts), this.target.forms(b.subscripts)];
      const leads = first.map((subscript, d) => ({
        form: subtractForms(second[d], subscript),
        min: 1 - b.extents[d],
        max: a.extents[d] - 1,
      }));
      this.isPrecise = depth <= fixed;
      if (this.isPrecise) confine(set, leads);
      else this.sameView = { depth, leads };
    }
    if (fixed > 0) this.equate(set, fixed);
  }
}

/** `[1, +inf]` */
export function intervalText({ min, max }: Interval): string {
  return `[${min === -Infinity ? "-inf" : min}, ${max === Infinity ? "+inf" : max}]`;
}
