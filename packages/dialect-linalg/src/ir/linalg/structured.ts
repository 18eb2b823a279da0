import {
  type AffineExpr,
  type AffineMap,
  AltersBody,
  AnyShaped,
  AnyTensor,
  AnyType,
  type Block,
  ConditionallySpeculatable,
  count,
  DYNAMIC,
  defineInterface,
  type Effect,
  type Implement,
  type Implementation,
  MemRefType,
  type Operation,
  type OpInterface,
  RankedType,
  RecursiveEffects,
  RecursivelySpeculatable,
  reads,
  ShapedType,
  sameItems,
  TensorType,
  type Trait,
  type Type,
  typesOf,
  type Value,
  VectorType,
  variadic,
  writes,
} from "@terrace-ir/ir-core";
import { DestinationStyle } from "../destination.ts";

export type IteratorType = "parallel" | "reduction";

/** A perfect loop nest as data. At each point, the body gets one element of each operand and yields one per init. */
export interface StructuredOp {
  readonly operation: Operation;
  readonly inputs: readonly Value[];
  /** The buffers that are updated, or the tensors that the results start from. */
  readonly inits: readonly Value[];
  /** From the loops to the subscripts of each input, and then of each init. */
  readonly indexingMaps: readonly AffineMap[];
  readonly iteratorTypes: readonly IteratorType[];
  /** Takes the elements of the inputs, and then those of the inits. */
  readonly body: Block;
}

/** `linalg.generic`, and every named op that is shorthand for one. */
export const Structured: OpInterface<StructuredOp> = defineInterface("Structured");

/** The fields of the ops that are spelled `ins(...) outs(...) -> results`. */
export const structuredFields = {
  operands: { inputs: variadic(AnyType), outputs: variadic(AnyShaped) },
  results: { result_tensors: variadic(AnyTensor) },
  regions: { region: "single-block" },
} as const;

/** Whether a structured op takes the operand element by element. It takes anything else, vectors included, whole. */
export function isIndexed(type: Type): type is TensorType | MemRefType {
  return type instanceof TensorType || type instanceof MemRefType;
}

/** The type of the body's argument for an operand. */
export function payloadType({ type }: Value): Type {
  return type instanceof ShapedType && !(type instanceof VectorType) ? type.elementType : type;
}

export function shapeOf({ type }: Value): readonly number[] {
  return isIndexed(type) ? type.shape : [];
}

/** Loops that subscript no init are reductions. */
export function iteratorsOf(initMap: AffineMap): IteratorType[] {
  const isParallel = (loop: number): boolean => initMap.results.some((e) => e.kind === "dim" && e.position === loop);
  return Array.from({ length: initMap.dimCount }, (_, loop) => (isParallel(loop) ? "parallel" : "reduction"));
}

/** A dimension of an operand that a loop runs over exactly. */
export interface LoopExtent {
  readonly operand: Value;
  readonly dimension: number;
}

/** For each loop, the operands' dimensions that it alone subscripts. Any of them gives the loop's size. */
export function loopExtents({ inputs, inits, indexingMaps, iteratorTypes }: StructuredOp): LoopExtent[][] {
  const extents = iteratorTypes.map((): LoopExtent[] => []);
  for (const [i, operand] of [...inputs, ...inits].entries()) {
    for (const [dimension, subscript] of indexingMaps[i].results.entries()) {
      if (subscript.kind === "dim") extents[subscript.position].push({ operand, dimension });
    }
  }
  return extents;
}

/** Whether the old contents of an init can show in the result: the body uses them, or an element may stay unwritten. */
export function readsInit({ inputs, indexingMaps, body }: StructuredOp, index: number): boolean {
  return body.arguments[inputs.length + index].isUsed || !indexingMaps[inputs.length + index].isPermutation;
}

/** What all structured ops declare, given how to see one as a loop nest. `verify` runs before `describe` is asked. */
export function structuredBehaviour<View extends { readonly operation: Operation }>(
  describe: (view: View) => Omit<StructuredOp, "operation" | "body">,
  verify?: (view: View, op: Operation) => void,
): {
  traits: readonly Trait[];
  effects: (view: View) => Effect[];
  verify: (view: View, op: Operation) => void;
  interfaces: (implement: Implement<View>) => Implementation[];
} {
  const model = (view: View): StructuredOp => ({
    ...describe(view),
    operation: view.operation,
    body: view.operation.regions[0].entry,
  });
  const hasBuffers = ({ operation }: View): boolean => operation.operands.some((operand) => operand.is(MemRefType));
  return {
    // `linalg.index` means the loops of the nearest op around it.
    traits: [RecursiveEffects, RecursivelySpeculatable, AltersBody],
    effects: (view) => (hasBuffers(view) ? bufferEffects(model(view)) : []),
    verify(view, op) {
      verify?.(view, op);
      verifyStructured(model(view));
    },
    interfaces: (implement) => [
      implement(Structured, model),
      implement(DestinationStyle, describe),
      implement(ConditionallySpeculatable, (view) => !hasBuffers(view)),
    ],
  };
}

function bufferEffects(op: StructuredOp): Effect[] {
  return [
    ...op.inputs.filter((input) => input.is(MemRefType)).map(reads),
    ...op.inits.flatMap((init, i) => (readsInit(op, i) ? [reads(init), writes(init)] : [writes(init)])),
  ];
}

/** Checks that an op has one result for each init that is a tensor, of the same type. */
export function verifyDestinations(op: Operation, inits: readonly Value[]): void {
  const stray = inits.find(({ type }) => !(type instanceof ShapedType) || type instanceof VectorType);
  if (stray) throw op.error(`expects tensors or memrefs in 'outs', got ${stray.type}`);
  const expected = typesOf(inits.filter((init) => init.is(TensorType)));
  if (sameItems(expected, op.resultTypes)) return;
  throw op.error(`must return its tensor 'outs', (${expected.join(", ")}), but returns (${op.resultTypes.join(", ")})`);
}

function verifyStructured(structured: StructuredOp): void {
  const { operation: op, inputs, inits, indexingMaps, iteratorTypes, body } = structured;
  const operands = [...inputs, ...inits];
  verifyDestinations(op, inits);
  if (operands.some((each) => each.is(TensorType)) && operands.some((each) => each.is(MemRefType))) {
    throw op.error("expects only tensors or only memrefs, not both");
  }
  if (indexingMaps.length !== operands.length) {
    throw op.error(`has ${count(operands.length, "operand")}, but ${count(indexingMaps.length, "indexing map")}`);
  }
  for (const [i, map] of indexingMaps.entries()) {
    const { type } = operands[i];
    if (type instanceof ShapedType && !(type instanceof RankedType)) throw op.error(`needs the rank of operand #${i}`);
    if (map.symbolCount > 0) throw op.error(`takes no symbols in indexing map #${i}`);
    if (map.dimCount !== iteratorTypes.length) {
      throw op.error(`has ${count(iteratorTypes.length, "loop")}, but indexing map #${i} is ${map}`);
    }
    if (map.results.length !== shapeOf(operands[i]).length) {
      throw op.error(`subscripts operand #${i}, ${type}, with ${count(map.results.length, "expression")}`);
    }
  }
  const fault = shapeFault(structured);
  if (fault) throw op.error(fault);

  const [taken, given] = [typesOf(body.arguments), operands.map(payloadType)];
  if (!sameItems(taken, given)) {
    throw op.error(`has elements of (${given.join(", ")}), but its body takes (${taken.join(", ")})`);
  }
  const { terminator } = body;
  if (terminator.name !== "linalg.yield") throw op.error("expects its body to end in 'linalg.yield'");
  const [yielded, stored] = [typesOf(terminator.operands), given.slice(inputs.length)];
  if (!sameItems(yielded, stored)) {
    throw terminator.error(`yields (${yielded.join(", ")}), but the 'outs' hold (${stored.join(", ")})`);
  }
}

/** Holds the subscripts at the first and the last point of the loops against the operands' static sizes. */
export function shapeFault(structured: StructuredOp): string | undefined {
  const { inputs, inits, indexingMaps } = structured;
  const extents = loopExtents(structured);
  const unsized = extents.findIndex(({ length }) => length === 0);
  if (unsized >= 0) return `cannot tell the size of loop d${unsized}: no operand has it alone as a subscript`;
  const sizes = extents.map(([first]) => shapeOf(first.operand)[first.dimension]);
  if (sizes.includes(DYNAMIC)) return undefined;
  const corners = [sizes.map(() => 0n), sizes.map((size) => BigInt(size - 1))];
  const reach = (subscript: AffineExpr): number[] => corners.map((point) => Number(subscript.evaluate(point) ?? 0n));
  for (const [i, operand] of [...inputs, ...inits].entries()) {
    for (const [d, size] of shapeOf(operand).entries()) {
      if (size === DYNAMIC || size === 0) continue;
      const subscript = indexingMaps[i].results[d];
      const [lowest, needed] = [Math.min(...reach(subscript)), Math.max(...reach(subscript)) + 1];
      if (lowest < 0) return `subscripts operand #${i} with ${subscript}, which reaches ${lowest}`;
      if (subscript.kind === "dim" ? needed === size : needed <= size) continue;
      const least = subscript.kind === "dim" ? "" : "at least ";
      return `needs dimension ${d} of operand #${i} to be ${least}${needed}, got ${operand.type}`;
    }
  }
  return undefined;
}
