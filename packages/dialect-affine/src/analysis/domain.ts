import { scf } from "@terrace-ir/dialect-std";
import {
  AffineScope,
  constantIndex,
  indexType,
  LoopLike,
  type Operation,
  type Region,
  RegionBranchLike,
  type Value,
} from "@terrace-ir/ir-core";
import * as affine from "../ir/index.ts";
import { affineScopeOf } from "../ir/scope.ts";
import { IndexInputs } from "./index-arithmetic.ts";
import { type LinearForm, Polyhedron, subtractForms, variableForm } from "./presburger/index.ts";

/** One level of repetition around an op. Later iterations have greater values. */
export interface LoopDimension {
  readonly operation: Operation;
  /** The induction variable. An op that repeats its region in another way has none. */
  readonly variable?: Value;
  readonly range?: affine.Range;
}

/** Whether one run of an op may run something in its regions more than once. */
function repeats(op: Operation): boolean {
  if (LoopLike.match(op) || op.regions.some(({ blocks }) => blocks.length > 1)) return true;
  const edges = op.hasTrait(AffineScope) ? [] : RegionBranchLike.match(op)?.edges;
  return edges?.some(({ from, to }) => to !== undefined && from !== op) ?? true;
}

function dimensionsOf(operation: Operation): LoopDimension[] {
  const loop = affine.For.match(operation);
  if (loop) return [{ operation, variable: affine.inductionVariable(loop), range: affine.rangeOf(loop) }];
  const parallel = affine.Parallel.match(operation);
  if (parallel) {
    return affine
      .rangesOf(parallel)
      .map((range, i) => ({ operation, variable: parallel.region.entry.arguments[i], range }));
  }
  const counted = scf.For.match(operation);
  if (counted?.lowerBound.type === indexType && !counted.unsignedCmp) {
    const range = { from: counted.lowerBound, to: counted.upperBound, step: constantIndex(counted.step) };
    return [{ operation, variable: counted.region.entry.arguments[0], range }];
  }
  return repeats(operation) ? [{ operation }] : [];
}

/** The regions around an op, outermost first, up to those of `root`. */
function regionsAround(op: Operation, root: Operation): Region[] {
  const regions: Region[] = [];
  for (let inner: Operation | undefined = op; inner?.parentRegion && inner !== root; inner = inner.parentOp) {
    regions.unshift(inner.parentRegion);
  }
  return regions;
}

/** The nearest function or other op around `op` whose top-level values are symbols, or else the outermost op. */
export function scopeAround(op: Operation): Operation {
  return op.closest((parent) => parent.hasTrait(AffineScope) || !parent.parentOp) ?? op;
}

/** The variables of an integer set that stand for values which are the same in all runs of some ops. */
export type Parameters = Map<Value, LinearForm>;

/**
 * One run of an op, as variables of an integer set: one for each loop around it up to `root`, and one for each other
 * value that it needs. A value from outside the root is a parameter, which several instances can share.
 */
export class Instance {
  readonly dimensions: LoopDimension[] = [];
  /** The variable of each dimension. */
  readonly iteration: LinearForm[] = [];
  /** The forms of the induction variables, and of the other values that have been asked for. */
  readonly values = new Map<Value, LinearForm>();
  /** False if the set has points at which the op does not run. */
  isExact = true;
  private readonly inputs = new IndexInputs();
  private readonly scope: Region | undefined;

  /** Adds to `set` the constraints under which the op runs. */
  constructor(
    readonly set: Polyhedron,
    readonly op: Operation,
    readonly root: Operation,
    private readonly parameters: Parameters = new Map(),
  ) {
    this.scope = root.hasTrait(AffineScope) ? root.regions[0] : affineScopeOf(root);
    for (const region of regionsAround(op, root)) if (region.parentOp) this.enter(region, region.parentOp);
  }

  /** The forms of a value, a number, or the results of a map, in this instance. */
  forms(bound: affine.Bound): LinearForm[] {
    const { map, operands } = this.inputs.map(this.inputs.results(bound));
    const variables = operands.map((value) => this.variableFor(value));
    return map.results.map((result) => this.set.flatten(result, variables, variables.slice(map.dimCount)));
  }

  /** Whether a value may differ between two runs of the op within one run of the root. */
  varies(value: Value): boolean {
    return this.depthOf(value) > 0 && !affine.isValidSymbol(value, this.scope);
  }

  /** How many of the dimensions enclose the definition of a value. */
  depthOf(value: Value): number {
    return this.dimensions.filter(({ operation }) => operation.defines(value)).length;
  }

  private variableFor(value: Value): LinearForm {
    let form = this.values.get(value);
    if (!form) {
      const isShared = !this.varies(value);
      form = (isShared ? this.parameters.get(value) : undefined) ?? variableForm(this.set.addVariable());
      if (isShared) this.parameters.set(value, form);
      this.isExact &&= isShared;
      this.values.set(value, form);
    }
    return form;
  }

  private enter(region: Region, owner: Operation): void {
    const branch = affine.If.match(owner);
    if (branch) this.assume(affine.conditionOf(branch), region === branch.thenRegion);
    const dimensions = dimensionsOf(owner);
    this.isExact &&= owner.definition.dialect === "affine" || owner.hasTrait(AffineScope) || scf.For.is(owner);
    for (const dimension of dimensions) {
      const form = variableForm(this.set.addVariable());
      if (dimension.range) this.bound(form, dimension.range);
      else this.isExact = false;
      if (dimension.variable) this.values.set(dimension.variable, form);
      this.dimensions.push(dimension);
      this.iteration.push(form);
    }
  }

  private bound(variable: LinearForm, { from, to, step }: affine.Range): void {
    const { set } = this;
    const lowers = this.forms(from);
    for (const lower of lowers) set.atLeast(variable, lower);
    for (const upper of this.forms(to)) set.atMost(variable, subtractForms(upper, 1));
    if (step === 1) return;
    if (step !== undefined && step > 0 && lowers.length === 1)
      set.equal(set.mod(subtractForms(variable, lowers[0]), step));
    else this.isExact = false;
  }

  /** Only the negation of one inequality is convex. */
  private assume({ set: condition, operands }: affine.ValueSet, holds: boolean): void {
    const { constraints } = condition;
    if (!holds && (constraints.length > 1 || constraints[0].isEquality)) {
      this.isExact = false;
      return;
    }
    for (const [i, form] of this.forms({ map: condition.map, operands }).entries()) {
      if (!holds) this.set.atMost(form, -1);
      else if (constraints[i].isEquality) this.set.equal(form);
      else this.set.atLeast(form);
    }
  }
}

/** The iterations of the loops around an op in which it runs, up to and with `root`, which defaults to its function. */
export function iterationDomain(op: Operation, root: Operation = scopeAround(op)): Instance {
  return new Instance(new Polyhedron(), op, root);
}

/** Whether a loop is proved to run at least once wherever it is reached. */
export function alwaysRuns(loop: affine.ForOp): boolean {
  const trips = affine.constantTripCount(loop);
  if (trips !== undefined) return trips > 0;
  const domain = iterationDomain(loop.operation);
  const [lowers, uppers] = [domain.forms(affine.lowerBound(loop)), domain.forms(affine.upperBound(loop))];
  return uppers.every((upper) =>
    lowers.every((lower) => domain.set.implies(subtractForms(subtractForms(upper, lower), 1))),
  );
}
