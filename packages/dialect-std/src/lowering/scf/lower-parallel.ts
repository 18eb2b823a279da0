import {
  Builder,
  CallGraph,
  CallLike,
  ComplexType,
  collect,
  constantIndex,
  DYNAMIC,
  definePass,
  elementTypeOf,
  findOp,
  indexType,
  isIntegerOrIndex,
  isScalar,
  MemRefType,
  type MixedIndex,
  type Operation,
  option,
  type Step,
  SymbolRefAttr,
  Value,
  VectorType,
} from "@terrace-ir/ir-core";
import { hostFunctions } from "../../abi/index.ts";
import { dimensionsOf, WorkEstimate } from "../../analysis/work.ts";
import * as memref from "../../ir/memref/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { IndexMath } from "../../ir/shaping/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { IterationSpace } from "./iteration-space.ts";
import { ParallelLoop } from "./parallel-loop.ts";

/**
 * A reduction is cut into at most this many runs of equal length, whose results combine in order. So the order depends
 * only on the number of iterations, and is that of a serial loop up to this many.
 */
const MAX_RUNS = 4096;

/** Finds the ops that reach the outside world through the calling thread, where the order of output would show. */
class HostAccess {
  private readonly callers = new Set<Operation>();

  constructor(root: Operation) {
    const bound = new Set(
      root.context.facet(hostFunctions).flatMap(({ name, mode }) => (mode === "any-thread" ? [] : name)),
    );
    const isDirect = (op: Operation): boolean => {
      const callee = CallLike.match(op)?.callee;
      return vector.Print.is(op) || (callee instanceof SymbolRefAttr && bound.has(callee.leaf));
    };
    for (const op of collect(root, { match: (op) => (op && isDirect(op) ? op : undefined) })) this.callers.add(op);
    for (const component of new CallGraph(root).components()) {
      if (!component.some(({ model }) => this.occursIn(model.operation))) continue;
      for (const { operation } of component.flatMap(({ callers }) => callers)) this.callers.add(operation);
    }
  }

  occursIn(op: Operation): boolean {
    return findOp(op, (nested) => this.callers.has(nested)) !== undefined;
  }
}

/** The work of one iteration. Inner loops whose bounds are known before `loop` starts count with their true trips. */
function iterationWork(math: IndexMath, estimate: WorkEstimate, loop: Operation, op = loop): MixedIndex {
  const isKnown = (bound: MixedIndex): boolean =>
    constantIndex(bound) !== undefined || (bound instanceof Value && bound.type === indexType && !loop.defines(bound));
  let [fixed, varying]: [number, MixedIndex] = [0, 0];
  for (const nested of op.regions[0].entry.operations) {
    const dimensions = dimensionsOf(nested);
    if (!dimensions) fixed += estimate.of(nested);
    else {
      const trips = dimensions.every(
        ({ from, to, step }) => isKnown(from) && isKnown(to) && (constantIndex(step) ?? 0) > 0,
      )
        ? dimensions.map(({ from, to, step }) =>
            math.tripCount(constantIndex(from) ?? from, constantIndex(to) ?? to, constantIndex(step) ?? 1),
          )
        : [estimate.trips(nested)];
      varying = math.add(varying, math.product([...trips, iterationWork(math, estimate, loop, nested)]));
    }
  }
  return math.add(varying, fixed);
}

function reducesExactly({ inits }: ParallelLoop): boolean {
  return inits.every(({ type }) => isIntegerOrIndex(elementTypeOf(type)));
}

function fitsInMemory({ inits }: ParallelLoop): boolean {
  return inits.every(({ type }) => isScalar(type) || type instanceof VectorType || type instanceof ComplexType);
}

function runLength(math: IndexMath, count: MixedIndex): MixedIndex {
  return math.max(math.ceilDiv(count, MAX_RUNS), 1);
}

function runSerially(b: Builder, loop: ParallelLoop, space: IterationSpace): void {
  const { count } = space;
  if (reducesExactly(loop) || (typeof count === "number" && count <= MAX_RUNS)) loop.serialize();
  else {
    const math = new IndexMath(b);
    // Runs of one iteration combine as one long run does.
    const length = math.select(math.compare("sle", count, MAX_RUNS), MAX_RUNS, runLength(math, count));
    loop.operation.replaceWith(space.fold(b, length, (b, begin) => space.run(b, begin, length)));
  }
}

function runInChunks(b: Builder, loop: ParallelLoop, space: IterationSpace, grain: MixedIndex): void {
  const math = new IndexMath(b);
  const inChunks = (length: MixedIndex, body: (b: Builder, begin: Value) => void): void => {
    scf.parallelLoop(b, { to: [space.count], step: [length] }, (b, [begin]) => void body(b, begin));
  };
  if (loop.inits.length === 0) {
    inChunks(grain, (b, begin) => space.run(b, begin, grain));
    loop.operation.erase();
    return;
  }
  const length = reducesExactly(loop) ? math.max(grain, runLength(math, space.count)) : runLength(math, space.count);
  const runs = math.value(math.ceilDiv(space.count, length));
  const partials = loop.inits.map(({ type }) => memref.alloc(b, MemRefType.get([DYNAMIC], type), [runs]));
  const slot = (b: Builder, begin: Value): MixedIndex[] => [new IndexMath(b).div(begin, length)];
  const chunk = math.mul(math.ceilDiv(grain, length), length);
  inChunks(chunk, (b, first) => {
    const to = new IndexMath(b).min(new IndexMath(b).add(first, chunk), space.count);
    scf.forLoop(b, { from: first, to, step: length }, (b, begin) => {
      for (const [i, result] of space.run(b, begin, length).entries())
        memref.store(b, result, partials[i], slot(b, begin));
    });
  });
  const results = space.fold(b, length, (b, begin) => partials.map((each) => memref.load(b, each, slot(b, begin))));
  for (const each of partials) memref.dealloc(b, each);
  loop.operation.replaceWith(results);
}

/**
 * Leaves only parallel loops of one dimension and no reduction, each iteration of which is worth a thread's while:
 *
 * ```mlir
 * scf.parallel (%begin) = (%c0) to (%count) step (%chunk) {
 *   scf.for %i = %begin to min(%begin + %chunk, %count) { ... }
 * }
 * ```
 *
 * A loop that is too small for two chunks, stands inside another or prints becomes a serial one.
 */
export const lowerParallel = definePass({
  name: "lower-parallel",
  summary: "Cuts parallel loops into chunks for threads, and fixes the order of their reductions.",
  options: {
    serial: option.flag("Leaves no parallel loop, for a program with one thread."),
    chunkWork: option.integer("About how many ops a chunk runs at least.", 50_000, 1),
  },
  run(root, { serial, chunkWork }) {
    const loops = collect(root, ParallelLoop);
    if (loops.length === 0) return;
    const threading = serial ? undefined : { estimate: new WorkEstimate(root), host: new HostAccess(root) };
    for (const loop of loops) {
      const { operation } = loop;
      const b = Builder.before(operation);
      const math = new IndexMath(b);
      const space = new IterationSpace(b, loop);
      const isNested = operation.closest((op) => scf.Parallel.is(op)) !== undefined;
      if (threading && !isNested && space.count !== 1 && fitsInMemory(loop) && !threading.host.occursIn(operation)) {
        const grain = math.ceilDiv(chunkWork, math.max(iterationWork(math, threading.estimate, operation), 1));
        if (!(typeof grain === "number" && typeof space.count === "number" && space.count < 2 * grain)) {
          runInChunks(b, loop, space, grain);
          continue;
        }
      }
      runSerially(b, loop, space);
    }
  },
});

export const lowerParallelStep: Step = {
  name: "lower-parallel",
  stage: "std",
  after: ["lower-affine", "lower-std"],
  // So that these meet no reduction, whose types they could not convert.
  before: ["lower-vector", "lower-complex", "expand-math", "expand-arith"],
  passes: ({ threads }) => [lowerParallel.with({ serial: threads === 1 })],
};
