import { expandMap, lowerAffine } from "@terrace-ir/dialect-affine";
import * as affine from "@terrace-ir/dialect-affine/affine";
import { isOrderSensitive, Legality, perfectNest, reductionsOf } from "@terrace-ir/dialect-affine/analysis";
import { distribute, finestGroups } from "@terrace-ir/dialect-affine/transforms";
import { arith, memref } from "@terrace-ir/dialect-std";
import {
  Builder,
  ConstantLike,
  collect,
  definePass,
  FunctionLike,
  findOp,
  type Operation,
  option,
  ownEffects,
} from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { sinkIntoLaunch } from "../sink-index-computations.ts";
import { cellsOf } from "./cells.ts";
import { orderForThreads } from "./coalescing.ts";
import { markedLoop } from "./marked-loops.ts";
import { fitsInBox, hasInvariantBounds, type Nest, nestOfLoops, unlessEmpty } from "./nest.ts";
import { launchPointwise } from "./pointwise.ts";
import { canReduce, launchReduction } from "./reduction.ts";
import { planTiles } from "./tile-plan.ts";
import { launchTiled } from "./tiled.ts";

/** Nests the loops of a perfect nest in another order. */
function reorder(band: readonly affine.ForOp[], order: readonly affine.ForOp[]): void {
  const ops = band[band.length - 1].region.entry.withoutTerminator;
  const b = Builder.after(band[0].operation);
  for (const op of [...ops, ...band.map(({ operation }) => operation)]) op.detach();
  const innermost = order.reduce((outer, { operation, region }) => {
    outer.insert(operation);
    return Builder.before(region.entry.terminator);
  }, b);
  for (const op of ops) innermost.insert(op);
}

class LoopMapper {
  constructor(private readonly legality: Legality) {}

  /** Maps the outermost loops under an op that can be mapped. */
  visit(parent: Operation): void {
    for (const op of parent.regions.flatMap((region) => region.blocks.flatMap((block) => block.operations))) {
      if (op.regions.length > 0 && op.definition.dialect !== "gpu" && !this.map(op)) this.visit(op);
    }
  }

  private map(op: Operation): boolean {
    const loop = affine.For.match(op);
    if (loop) return this.runsOnDevice(op) && this.mapLoop(loop);
    const marked = markedLoop(op);
    if (!marked || !this.runsOnDevice(op)) return false;
    if (op.results.length === 0) return this.launch(marked.nest());
    op.replaceWith(launchReduction(Builder.before(op), marked.nest(), marked.reductions));
    return true;
  }

  /** A kernel has no heap and no way out to the host. */
  private runsOnDevice(loop: Operation): boolean {
    const needsHost = (op: Operation): boolean =>
      op.definition.dialect === "gpu" ||
      (memref.Alloca.is(op)
        ? op.operandUses.length > 0
        : (ownEffects(op) ?? []).some(({ kind }) => kind === "allocate" || kind === "free"));
    return !findOp(loop, needsHost) && this.legality.accessesIn(loop).every((access) => access.memref !== undefined);
  }

  private launch(nest: Nest): true {
    const ordered = { ...nest, axes: orderForThreads(nest.axes, this.legality.accessesIn(nest.operation)) };
    const plan = planTiles(ordered, this.legality);
    if (plan) launchTiled(ordered, plan);
    else launchPointwise(ordered);
    nest.operation.erase();
    return true;
  }

  private mapLoop(loop: affine.ForOp): boolean {
    if (loop.inits.length > 0) return this.mapCarrying(loop);
    const pieces = this.split(loop);
    if (pieces.length > 1) {
      for (const { operation } of pieces) if (!this.map(operation)) this.visit(operation);
      return true;
    }
    const nested = perfectNest(loop);
    const carrier = nested.findIndex(({ inits }) => inits.length > 0);
    const band = carrier < 0 ? nested : nested.slice(0, carrier);
    const parallel = this.parallelLoops(band);
    if (parallel.length === 0) return this.mapAccumulating(band);
    reorder(band, [...parallel, ...band.filter((each) => !parallel.includes(each))]);
    return this.launch(nestOfLoops(parallel));
  }

  /** Distributes a parallel loop over the loops inside it, so that those may be mapped along with it. */
  private split(loop: affine.ForOp): affine.ForOp[] {
    const ops = loop.region.entry.withoutTerminator;
    const isParallel = (op: Operation): boolean => {
      const inner = affine.For.match(op);
      return inner !== undefined && !this.legality.parallel(inner);
    };
    const isWorthIt = ops.length > 1 && collect(loop.region, affine.For).some(({ operation }) => isParallel(operation));
    if (!isWorthIt || this.legality.parallel(loop)) return [loop];
    const groups = finestGroups(loop, this.legality);
    return groups.length > 1 ? distribute(loop, groups) : [loop];
  }

  /** The loops of a band that no dependence crosses, so that they are parallel at any depth. */
  private parallelLoops(band: readonly affine.ForOp[]): affine.ForOp[] {
    const root = band[0].operation;
    const crossing = this.legality.dependences(root).filter(({ depth }) => depth < band.length);
    const parallel: affine.ForOp[] = [];
    for (const [d, loop] of band.entries()) {
      const isFree = crossing.every(({ distances }) => distances[d]?.min === 0 && distances[d].max === 0);
      if (isFree && fitsInBox(loop, root, parallel)) parallel.push(loop);
    }
    return parallel;
  }

  /** A loop that reduces into the values that it carries. */
  private mapCarrying(loop: affine.ForOp): boolean {
    const { operation, inits } = loop;
    if (!inits.every(({ type }) => canReduce(type)) || this.legality.parallel(loop, { reductions: true })) return false;
    const found = reductionsOf(loop).filter((reduction) => reduction !== undefined);
    loop.region.entry.terminator.setOperands([]);
    for (const { combiner } of found) combiner.erase();
    operation.replaceWith(
      launchReduction(
        Builder.before(operation),
        nestOfLoops([loop]),
        found.map((each, i) => ({ ...each, init: inits[i] })),
      ),
    );
    return true;
  }

  /** A band that does nothing but reduce into one element of memory. */
  private mapAccumulating(band: readonly affine.ForOp[]): boolean {
    const [{ operation }] = band;
    const [cell] = cellsOf(band[band.length - 1].region.entry, operation, this.legality);
    const writes = this.legality.accessesIn(operation).filter(({ kind }) => kind === "write");
    if (!cell || writes.length > 1 || !band.every((loop) => hasInvariantBounds(loop, operation))) return false;
    const { load, store, subscripts } = cell;
    const combiner = store.value.definingOp;
    const kind = arith.reductionKindOf(combiner);
    const use = load.value.hasOneUse ? load.value.firstUse : undefined;
    if (!kind || !use || use.owner !== combiner || !store.value.hasOneUse || !canReduce(load.value.type)) return false;
    const contribution = combiner.operand(1 - use.index);
    if (isOrderSensitive({ kind, combiner }) && !this.legality.options.reorderFloats) return false;

    for (const op of [store.operation, combiner, load.operation]) op.erase();
    const nest = nestOfLoops(band);
    unlessEmpty(Builder.before(operation), nest.axes, (b) => {
      const place = expandMap(b, subscripts);
      const init = memref.load(b, load.memref, place);
      memref.store(b, launchReduction(b, nest, [{ kind, init, contribution }])[0], load.memref, place);
    });
    operation.erase();
    return true;
  }
}

export const mapLoops = definePass({
  name: "gpu-map-loops",
  summary: "Turns the outermost parallel loops and reductions into kernels, with reused operands in workgroup memory.",
  options: {
    reorderFloats: option.flag("Also maps the float reductions that the source does not mark as parallel."),
    argumentsMayAlias: option.flag("Does not take the buffers that outside callers pass to be disjoint."),
  },
  run(root, options, analyses) {
    const written = new Set(collect(root, gpu.Launch).map(({ operation }) => operation));
    const mapper = new LoopMapper(new Legality(root, options));
    for (const { operation } of collect(root, FunctionLike))
      if (!gpu.Module.is(operation.parentOp)) mapper.visit(operation);
    for (const { operation } of collect(root, gpu.Launch)) {
      if (written.has(operation)) continue;
      lowerAffine.run(operation, analyses);
      sinkIntoLaunch(operation, (op) => op.hasTrait(ConstantLike));
    }
  },
});
