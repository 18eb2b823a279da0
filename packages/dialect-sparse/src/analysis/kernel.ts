import * as bufferization from "@terrace-ir/dialect-linalg/bufferization";
import type { StructuredOp } from "@terrace-ir/dialect-linalg/linalg";
import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { arith, complex } from "@terrace-ir/dialect-std";
import { type AffineExpr, affineDim, type Block, type Operation, TensorType, type Value } from "@terrace-ir/ir-core";
import { encodingOf } from "../ir/encoding.ts";
import { type Axis, axesOf, type LevelType } from "../ir/levels.ts";
import { Reduce } from "../ir/semiring-ops.ts";
import { inputsOf, sparsityOf } from "./sparsity.ts";

export interface LevelAccess {
  readonly type: LevelType;
  readonly coordinate: AffineExpr;
  /** The loop that runs over just this level's coordinates, if there is one. */
  readonly loop: number | undefined;
}

/** One operand of a kernel, subscripted by the kernel's loops. */
export interface Access {
  readonly value: Value;
  /** For each dimension. */
  readonly subscripts: readonly AffineExpr[];
  /** For each level of a sparse tensor. A dense one has none. */
  readonly levels: readonly LevelAccess[];
}

/** When an element of the output changes. */
export interface Update {
  /** It does where one of these values is stored. */
  readonly triggers: readonly Value[];
  /** The ops that join those values to the old element. */
  readonly chain: ReadonlySet<Operation>;
  /** It may at any point, so none can be skipped. */
  readonly visitsAll: boolean;
  /** Whether the body only adds to the old element, or subtracts from it. */
  readonly onlyAdds: boolean;
  /** Whether the points of a reduction may come in any order, up to rounding. */
  readonly commutes: boolean;
  /** The `arith` reduction, where the body is that of the old element and something else. */
  readonly kind?: arith.ReductionKind;
  /** What a `sparse_tensor.reduce` starts from. */
  readonly identity?: Value;
}

/** A structured op with one output, whose loops are split where an operand is stored in blocks. */
export interface Kernel {
  /** Each loop runs over one of the op's, or over its blocks, or within one. */
  readonly loops: readonly Axis[];
  /** The counters of the op's loops, in terms of these. */
  readonly counters: readonly AffineExpr[];
  /** The inputs, and then the output. */
  readonly accesses: readonly Access[];
  readonly output: Access;
  readonly body: Block;
  readonly update: Update;
}

/** Whether a tensor has just been made, and has no contents. */
export function isEmpty(value: Value): boolean {
  const allocated = bufferization.AllocTensor.producing(value);
  return tensor.Empty.is(value.definingOp) || (allocated !== undefined && !allocated.copy);
}

export function loopsIn(expr: AffineExpr): number[] {
  if (expr.kind === "dim") return [expr.position];
  return "lhs" in expr ? [...new Set([...loopsIn(expr.lhs), ...loopsIn(expr.rhs)])] : [];
}

/** The rest of a sum of which a loop's counter is one term, and that has it nowhere else. */
export function offsetFrom(expr: AffineExpr, loop: number): AffineExpr | undefined {
  const termsOf = (sum: AffineExpr): AffineExpr[] =>
    sum.kind === "add" ? [...termsOf(sum.lhs), ...termsOf(sum.rhs)] : [sum];
  const terms = termsOf(expr);
  const rest = terms.filter((term) => !term.contains(affineDim(loop)));
  const isTerm = terms.includes(affineDim(loop)) && rest.length === terms.length - 1;
  return isTerm ? rest.reduce((sum, term) => sum.add(term), affineDim(loop).mul(0)) : undefined;
}

/** The values of a body that depend on one of its arguments. */
export function dependentsOf(body: Block, argument: Value): Set<Value> {
  const found = new Set([argument]);
  for (const op of body.withoutTerminator) {
    if (inputsOf(op).some((input) => found.has(input))) for (const result of op.results) found.add(result);
  }
  return found;
}

/** For `old + a - b` and the like, `a` and `b` by the op that adds each: where none is stored, the old element stays. */
function addendsOf(root: Value, old: Value, dependent: ReadonlySet<Value>): Map<Operation, Value> | undefined {
  const addends = new Map<Operation, Value>();
  for (let value = root; value !== old; ) {
    const op = value.definingOp;
    const sparsity = op && (Reduce.is(op) ? "sum" : sparsityOf(op));
    if (!op || (sparsity !== "sum" && sparsity !== "difference")) return undefined;
    const [x, y] = op.operands;
    const [chain, addend] = sparsity === "sum" && dependent.has(y) ? [y, x] : [x, y];
    if (!dependent.has(chain) || dependent.has(addend)) return undefined;
    addends.set(op, addend);
    value = chain;
  }
  return addends;
}

/** What the output's old elements are: zeros that are read once, anything, or the only entries that are visited. */
export type Start = "zero" | "any" | "stored";

function updateOf(body: Block, start: Start): Update {
  const [[root], [old]] = [body.terminator.operands, body.arguments.slice(-1)];
  const dependent = dependentsOf(body, old);
  const op = root.block === body ? root.definingOp : undefined;
  const isStep = op?.operands.includes(old) && op.operands.filter((each) => dependent.has(each)).length === 1;
  const kind = isStep ? arith.reductionKindOf(op) : undefined;
  const addends = addendsOf(root, old, dependent);
  const chain = new Set(addends?.keys());
  const isAdditive = (each: Operation): boolean =>
    sparsityOf(each) === "difference" || [arith.AddF, arith.AddI, complex.Add].some((add) => add.is(each));
  const onlyAdds = addends !== undefined && [...chain].every(isAdditive);
  return {
    triggers: addends && start !== "stored" ? [...addends.values()] : [root],
    chain,
    visitsAll: !addends && start === "any",
    onlyAdds,
    commutes: kind !== undefined || onlyAdds,
    kind,
    identity: isStep ? Reduce.match(op)?.identity : undefined,
  };
}

function axesOfValue({ type }: Value): Axis[] {
  const map = encodingOf(type)?.map;
  return (map && axesOf(map)) ?? [];
}

export function kernelOf(op: StructuredOp, start: Start): Kernel {
  const { indexingMaps, iteratorTypes, body } = op;
  const operands = [...op.inputs, ...op.inits];
  const blockSizes = new Map<AffineExpr, number>();
  // The output comes last, so its blocks win.
  for (const [t, operand] of operands.entries()) {
    for (const { dimension, part, blockSize } of axesOfValue(operand))
      if (part === "block") blockSizes.set(indexingMaps[t].results[dimension], blockSize);
  }
  const loops: Axis[] = [];
  const counters = iteratorTypes.map((_, dimension) => {
    const blockSize = blockSizes.get(affineDim(dimension));
    const loop = (part: Axis["part"]): AffineExpr =>
      affineDim(loops.push({ dimension, part, blockSize: blockSize ?? 1 }) - 1);
    return blockSize ? loop("block").mul(blockSize).add(loop("offset")) : loop("whole");
  });
  const accesses = operands.map((value, t): Access => {
    const written = value.is(TensorType) ? indexingMaps[t].results : [];
    const subscripts = written.map((subscript) => subscript.substitute(counters));
    const axes = axesOfValue(value);
    const levels = (encodingOf(value.type)?.levels ?? []).map((type, l) => {
      const { dimension, part, blockSize } = axes[l];
      const loop = loops.findIndex(
        (each) =>
          affineDim(each.dimension) === written[dimension] && each.part === part && each.blockSize === blockSize,
      );
      const subscript = subscripts[dimension];
      const computed = part === "offset" ? subscript.mod(blockSize) : subscript.floorDiv(blockSize);
      return loop < 0 ? { type, coordinate: computed, loop: undefined } : { type, coordinate: affineDim(loop), loop };
    });
    return { value, subscripts, levels };
  });
  const isOneToOne = indexingMaps[operands.length - 1].isPermutation;
  const update = updateOf(body, start === "zero" && !isOneToOne ? "any" : start);
  return { loops, counters, accesses, output: accesses[operands.length - 1], body, update };
}
