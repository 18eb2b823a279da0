import { arith, memref, scf, vector } from "@terrace-ir/dialect-std";
import {
  Builder,
  Elementwise,
  FloatType,
  IntegerType,
  indexType,
  isPure,
  Mapping,
  MemRefType,
  type Operation,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";

/** Each step of a vector loop fills this many registers, which hides the latency of one. */
const REGISTERS_PER_STEP = 4;

/** How a value changes from one iteration to the next: not at all, by one, or as the lanes of a vector do. */
type Variation = "uniform" | "consecutive" | "varying";

function isLane(type: Type): type is FloatType | IntegerType {
  return type instanceof FloatType ? type.width >= 32 : type instanceof IntegerType;
}

function variationOf(op: Operation, of: (value: Value) => Variation): Variation | undefined {
  const variations = op.operands.map(of);
  const access = memref.Load.match(op) ?? memref.Store.match(op);
  if (access) {
    const steps = access.indices.map(of);
    if (memref.Load.is(op) && steps.every((step) => step === "uniform")) return "uniform";
    const { elementType, layout } = access.memref.as(MemRefType).type;
    const isContiguous = !layout && steps.pop() === "consecutive" && steps.every((step) => step === "uniform");
    return isContiguous && isLane(elementType) && elementType.width >= 8 ? "varying" : undefined;
  }
  if (!isPure(op) || op.regions.length > 0) return undefined;
  if (variations.every((each) => each === "uniform")) return "uniform";
  if (arith.AddI.is(op) && op.results[0].type === indexType)
    return variations.includes("uniform") && variations.includes("consecutive") ? "consecutive" : undefined;
  const widens = op.hasTrait(Elementwise) && [...op.operands, ...op.results].every(({ type }) => isLane(type));
  return widens ? "varying" : undefined;
}

/**
 * Puts a vector loop before an `scf.for` of unit step whose iterations are known to be independent, and leaves it the
 * remainder. It declines unless each access is contiguous or stays in place.
 */
export function vectorizeLoop(operation: Operation, vectorBits: number): void {
  const loop = scf.For.view(operation);
  const body = loop.region.entry;
  const [counter] = body.arguments;
  const variations = new Map<Value, Variation>([[counter, "consecutive"]]);
  const of = (value: Value): Variation => variations.get(value) ?? "uniform";
  const varying = new Set<Operation>();
  for (const op of body.withoutTerminator) {
    const variation = variationOf(op, of);
    if (!variation) return;
    if (variation === "varying") varying.add(op);
    for (const result of op.results) variations.set(result, variation);
  }
  const widths = [...varying]
    .flatMap((op) => [...op.operands, ...op.results])
    .map(({ type }) => (isLane(type) ? type.width : 8));
  if (loop.initArgs.length > 0 || varying.size === 0) return;
  const lanes = vectorBits / Math.max(...widths);

  const b = Builder.before(operation);
  let from: Value = loop.lowerBound;
  for (const step of [lanes * REGISTERS_PER_STEP, lanes]) {
    const wide = (type: Type): Type => VectorType.get([step], type);
    const left = arith.maxsi(b, arith.subi(b, loop.upperBound, from), arith.index(b, 0));
    const to = arith.addi(b, from, arith.andi(b, left, arith.index(b, -step)));
    scf.forLoop(b, { from, to, step }, (inner, first) => {
      const mapping = new Mapping([counter], [first]);
      const widened = (value: Value): Value =>
        of(value) === "varying" ? mapping.get(value) : vector.broadcast(inner, mapping.get(value), wide(value.type));
      for (const op of body.withoutTerminator) {
        const [load, store] = [memref.Load.match(op), memref.Store.match(op)];
        if (!varying.has(op)) inner.clone(op, mapping);
        else if (load)
          mapping.set(
            load.result,
            vector.load(inner, wide(load.result.type), load.memref, mapping.getAll(load.indices)),
          );
        else if (store) vector.store(inner, widened(store.value), store.memref, mapping.getAll(store.indices));
        else
          mapping.setAll(
            op.results,
            inner.recreate(op, { operands: op.operands.map(widened), resultTypes: op.resultTypes.map(wide) }).results,
          );
      }
    });
    from = to;
  }
  scf.For.update(operation, { lowerBound: from });
}
