import {
  AffineScope,
  ConstantLike,
  type Context,
  capturedValues,
  defineInterface,
  IsolatedFromAbove,
  indexType,
  isPure,
  type MixedIndex,
  type Operation,
  type OpInterface,
  type Region,
  type Value,
} from "@terrace-ir/ir-core";
import { For } from "./for.ts";
import { Apply, DelinearizeIndex, LinearizeIndex } from "./index-ops.ts";
import { Parallel } from "./parallel.ts";

export interface SizeQuery {
  /** The memref or tensor that is measured. */
  readonly source: Value;
  /** What the size is known to equal, from the type or the op that made the source. */
  readonly size?: MixedIndex;
}

/** An op that gives one size of a shaped value, as `memref.dim` does. Its result can be an affine symbol. */
export const ShapedDim: OpInterface<SizeQuery> = defineInterface("ShapedDim");

/** The region whose top-level values are the symbols of the affine ops at `op`. */
export function affineScopeOf(op: Operation): Region | undefined {
  let region = op.parentRegion;
  while (region && !region.parentOp?.hasTrait(AffineScope)) region = region.parentOp?.parentRegion;
  return region;
}

function isTopLevel(value: Value): boolean {
  return value.block?.parentOp?.hasTrait(AffineScope) ?? false;
}

function ownScope(value: Value): Region | undefined {
  const owner = value.block?.parentOp;
  return isTopLevel(value) ? value.block?.region : owner && affineScopeOf(owner);
}

/** Whether the value stands directly in the scope or in a region around it. */
function isFixedIn(scope: Region | undefined, value: Value): boolean {
  while (scope && scope !== value.block?.region) {
    scope = scope.parentOp?.hasTrait(IsolatedFromAbove) ? undefined : scope.parentOp?.parentRegion;
  }
  return scope !== undefined;
}

/** Whether the value is the induction variable of an `affine.for` or an `affine.parallel`. */
export function isInductionVariable(value: Value): boolean {
  const loop = value.argumentOf?.parentOp;
  return Parallel.is(loop) || (For.is(loop) && value.index === 0);
}

/** Says that a value qualifies, that it does not, or that it does if all of some others do. */
type Rule = (value: Value, scope: Region | undefined) => boolean | readonly Value[];

const symbolRule: Rule = (value, scope) => {
  if (value.type !== indexType) return false;
  const op = value.definingOp;
  if (op?.hasTrait(ConstantLike) || isFixedIn(scope, value)) return true;
  if (!op) return false;
  const query = ShapedDim.match(op);
  if (query) {
    const { source, size } = query;
    if (size !== undefined && !isTopLevel(source)) return typeof size === "number" || [size];
    return isTopLevel(source) && op.operands.filter((operand) => operand !== source);
  }
  return isPure(op) && [...op.operands, ...capturedValues(op)];
};

const dimRule: Rule = (value, scope) => {
  if (isInductionVariable(value) || qualifies(symbolRule, value, scope)) return true;
  const op = value.definingOp;
  return op !== undefined && (Apply.is(op) || LinearizeIndex.is(op) || DelinearizeIndex.is(op)) && op.operands;
};

interface Verdicts {
  readonly revision: number;
  readonly scope: Region | undefined;
  readonly values: Map<Value, boolean>;
}

/** Verdicts last while the IR is unchanged, so that verifying a long chain of values takes linear time. */
const remembered = new Map<Rule, WeakMap<Context, Verdicts>>();

function verdictsOf(rule: Rule, context: Context, scope: Region | undefined): Map<Value, boolean> {
  const byContext = remembered.get(rule) ?? new WeakMap<Context, Verdicts>();
  remembered.set(rule, byContext);
  let verdicts = byContext.get(context);
  if (verdicts?.revision !== context.revision || verdicts.scope !== scope) {
    verdicts = { revision: context.revision, scope, values: new Map() };
    byContext.set(context, verdicts);
  }
  return verdicts.values;
}

function qualifies(rule: Rule, root: Value, scope: Region | undefined): boolean {
  const direct = rule(root, scope);
  if (typeof direct === "boolean" || !root.definingOp) return direct === true;
  const verdicts = verdictsOf(rule, root.definingOp.context, scope);
  const open = new Set<Value>();
  const stack = [root];
  for (let value = stack.at(-1); value; value = stack.at(-1)) {
    const answer = verdicts.get(value) ?? rule(value, scope);
    if (typeof answer !== "boolean" && !open.has(value)) {
      open.add(value);
      stack.push(...answer.filter((each) => !verdicts.has(each) && !open.has(each)));
    } else {
      verdicts.set(value, typeof answer === "boolean" ? answer : answer.every((each) => verdicts.get(each)));
      stack.pop();
    }
  }
  return verdicts.get(root) === true;
}

/** Whether a value may be a symbol of an affine map: it is the same throughout the scope. */
export function isValidSymbol(value: Value, scope: Region | undefined = ownScope(value)): boolean {
  return qualifies(symbolRule, value, scope);
}

/** Whether a value may be a dimension of an affine map: a symbol, an induction variable, or affine in such. */
export function isValidDim(value: Value, scope: Region | undefined = ownScope(value)): boolean {
  return qualifies(dimRule, value, scope);
}
