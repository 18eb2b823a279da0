import { arith, memref, scf, vector } from "@terrace-ir/dialect-std";
import {
  type Block,
  Builder,
  Elementwise,
  FloatType,
  IntegerType,
  indexType,
  isPure,
  Mapping,
  MemRefType,
  type Operation,
  type OpView,
  sameItems,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";

/** The vector registers of a tile, for as long as each fits. Eight leave half of x86's for the operands. */
const TILE_REGISTERS = [8, 2];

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

/** How each value of a loop's body varies, if all of its ops can work on vectors. */
function variationsIn(body: Block): Map<Value | Operation, Variation> | undefined {
  const variations = new Map<Value | Operation, Variation>([[body.arguments[0], "consecutive"]]);
  for (const op of body.withoutTerminator) {
    const variation = variationOf(op, (value) => variations.get(value) ?? "uniform");
    if (!variation) return undefined;
    for (const key of [op, ...op.results]) variations.set(key, variation);
  }
  return variations;
}

/** A dense loop inside a reduction, which loads elements of the output as `old` and stores them back. */
interface Nest {
  readonly reduction: OpView<typeof scf.For>;
  readonly dense: OpView<typeof scf.For>;
  readonly old: Operation;
  readonly store: OpView<typeof memref.Store>;
  /** The other ops of both bodies: those that the reduction does not change, the place of `old` among them, and the rest. */
  readonly fixed: readonly Operation[];
  readonly changing: readonly Operation[];
  isVarying(key: Value | Operation): boolean;
}

function nestOf(operation: Operation): Nest | undefined {
  const [dense, reduction] = [scf.For.view(operation), scf.For.match(operation.parentOp)];
  if (!reduction || reduction.initArgs.length > 0 || dense.initArgs.length > 0) return undefined;
  const inner = dense.region.entry;
  const variations = variationsIn(inner);
  const store = memref.Store.match(inner.withoutTerminator.at(-1));
  if (!variations || !store) return undefined;
  const ops = reduction.region.entry.withoutTerminator.flatMap((op) =>
    op === operation ? inner.withoutTerminator : op,
  );
  const old = ops.find((op) => memref.Load.match(op)?.memref === store.memref);
  const rest = ops.filter((op) => op !== old && op !== store.operation);
  const onlyReads = (op: Operation): boolean =>
    op.regions.length === 0 && (isPure(op) || memref.Load.is(op)) && !op.operands.includes(store.memref);
  if (old?.block !== inner || !sameItems(memref.Load.view(old).indices, store.indices) || !rest.every(onlyReads))
    return undefined;

  const isOutside = (value: Value): boolean => !reduction.operation.defines(value);
  const known = new Set([inner.arguments[0]]);
  const isFixed = (value: Value): boolean => known.has(value) || isOutside(value);
  const [fixed, changing]: Operation[][] = [[], []];
  for (const op of rest) {
    const stays = isPure(op) && op.operands.every(isFixed);
    (stays ? fixed : changing).push(op);
    if (stays) for (const result of op.results) known.add(result);
  }
  if (!store.indices.every(isFixed) || ![store.memref, dense.lowerBound, dense.upperBound].every(isOutside))
    return undefined;
  return { reduction, dense, old, store, fixed, changing, isVarying: (key) => variations.get(key) === "varying" };
}

/** Runs the reduction on the `length` elements from `start` on. */
function emitTile(b: Builder, nest: Nest, start: Value, length: number): void {
  const { reduction, dense, old, store, fixed, changing, isVarying } = nest;
  const wide = (type: Type): Type => VectorType.get([length], type);
  const mapping = new Mapping(dense.region.entry.arguments, [start]);
  const widened = (b: Builder, value: Value): Value =>
    isVarying(value) ? mapping.get(value) : vector.broadcast(b, mapping.get(value), wide(value.type));
  const emit = (b: Builder, op: Operation): readonly Value[] => {
    const load = memref.Load.match(op);
    if (!isVarying(op)) return b.clone(op, mapping).results;
    if (load) return [vector.load(b, wide(load.result.type), mapping.get(load.memref), mapping.getAll(load.indices))];
    const operands = op.operands.map((operand) => widened(b, operand));
    return b.recreate(op, { operands, resultTypes: op.resultTypes.map(wide) }).results;
  };
  for (const op of fixed) mapping.setAll(op.results, emit(b, op));
  const range = { from: reduction.lowerBound, to: reduction.upperBound, step: reduction.step };
  const [tile] = scf.forLoop(b, { ...range, inits: emit(b, old) }, (b, position, carried) => {
    mapping.setAll([...reduction.region.entry.arguments, ...old.results], [position, ...carried]);
    for (const op of changing) mapping.setAll(op.results, emit(b, op));
    return [widened(b, store.value)];
  });
  vector.store(b, tile, store.memref, mapping.getAll(store.indices));
}

/**
 * For the dense innermost loop of a kernel, whose iterations are independent, inside a loop that only reduces: keeps a
 * tile of the output in vector registers for all of the reduction. Each element gets its terms in the same order.
 *
 *     for (p of row) for (j < n) C[i, j] += A[p] * B[column[p], j]
 *
 *     for (j < n, by 16) { tile = C[i, j : 16]; for (p of row) tile += A[p] * B[column[p], j : 16]; C[i, j : 16] = tile }
 *
 * The nest stays for the columns that are left. It declines unless each access is contiguous or stays in place.
 */
export function tileInRegisters(operation: Operation, vectorBits: number): void {
  const nest = nestOf(operation);
  if (!nest) return;
  const { reduction, dense, old, fixed, changing, isVarying } = nest;
  const types = [old, ...fixed, ...changing].filter(isVarying).flatMap((op) => op.resultTypes.filter(isLane));
  const lanes = vectorBits / Math.max(...types.map(({ width }) => width));
  const b = Builder.before(reduction.operation);
  let from: Value = dense.lowerBound;
  for (const step of TILE_REGISTERS.map((registers) => registers * lanes)) {
    const left = arith.maxsi(b, arith.subi(b, dense.upperBound, from), arith.index(b, 0));
    const to = arith.addi(b, from, arith.andi(b, left, arith.index(b, -step)));
    scf.forLoop(b, { from, to, step }, (b, start) => emitTile(b, nest, start, step));
    from = to;
  }
  scf.For.update(operation, { lowerBound: from });
  scf.ifThen(b, arith.cmpi(b, "slt", from, dense.upperBound), (b) => {
    b.clone(reduction.operation);
  });
  reduction.operation.erase();
}
