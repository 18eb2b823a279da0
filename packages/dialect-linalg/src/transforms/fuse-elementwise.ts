import * as affine from "@terrace-ir/dialect-affine/affine";
import {
  type AffineMap,
  affineDims,
  applyPatterns,
  type Block,
  Builder,
  definePass,
  effectsOf,
  isEffectFree,
  Mapping,
  type Operation,
  option,
  type Use,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as linalg from "../ir/linalg/index.ts";
import { isTensor, touchesEncoded } from "../ir/tensor/constraints.ts";
import { canonicalizations } from "./canonicalize.ts";

/** Fusion stops where a body would pass this many ops, or a nest this many operands. */
const MAX_BODY_OPS = 200;
const MAX_OPERANDS = 32;

/** The map from the consumer's loops to the producer's, where the producer makes each element once and on its own. */
function producerLoops(producer: linalg.StructuredOp, subscripts: AffineMap): AffineMap | undefined {
  const resultMap = producer.indexingMaps[producer.inputs.length];
  const isPointwise = producer.inits.length === 1 && resultMap.isPermutation && isEffectFree(producer.operation);
  return isPointwise ? resultMap.inverse()?.compose(subscripts) : undefined;
}

/** Copies the producer's body into the consumer's, and returns the element that it computes. */
function inlineProducer(b: Builder, { body }: linalg.StructuredOp, loops: AffineMap, mapping: Mapping): Value {
  for (const op of body.withoutTerminator) {
    const index = linalg.Index.match(op);
    if (!index) b.clone(op, mapping);
    else {
      const operands = affineDims(loops.dimCount).map((_, loop) => linalg.index(b, loop));
      mapping.set(index.result, affine.apply(b, { map: loops.withResults([loops.results[index.dim]]), operands }));
    }
  }
  return mapping.get(body.terminator.operand(0));
}

/**
 * Replaces a structured op with one that computes the elements of an input itself, instead of reading them. It returns
 * the new op, or nothing where that is not possible. The producer is erased if nothing else uses it.
 */
export function fuseProducer({ owner, index, value }: Use): Operation | undefined {
  const [consumer, producer] = [linalg.Structured.match(owner), linalg.Structured.match(value.definingOp)];
  if (!consumer || !producer || index >= consumer.inputs.length || owner.results.length === 0) return undefined;
  const loops = producerLoops(producer, consumer.indexingMaps[index]);
  if (!loops) return undefined;
  const needed = producer.body.arguments.filter((argument) => argument.isUsed);
  const added = needed.map((argument) => producer.operation.operand(argument.index));
  const addedMaps = needed.map((argument) => producer.indexingMaps[argument.index].compose(loops));
  const fused = {
    ...consumer,
    inputs: consumer.inputs.toSpliced(index, 1, ...added),
    indexingMaps: consumer.indexingMaps.toSpliced(index, 1, ...addedMaps),
  };
  if (linalg.loopExtents(fused).some((extents) => extents.length === 0)) return undefined;

  const results = linalg.generic(Builder.before(owner), fused, (b, elements) => {
    const element = inlineProducer(b, producer, loops, new Mapping(needed, elements.slice(index)));
    const args = elements.toSpliced(index, added.length, element);
    return b.cloneBody(consumer.body, new Mapping(consumer.body.arguments, args));
  });
  owner.replaceWith(results);
  if (!producer.operation.isUsed) producer.operation.erase();
  return results[0].definingOp;
}

function isWorthFusing({ owner, index, value }: Use, recomputes: boolean): boolean {
  const [consumer, producer] = [linalg.Structured.match(owner), linalg.Structured.match(value.definingOp)];
  if (!consumer || !producer || touchesEncoded(owner) || touchesEncoded(producer.operation)) return false;
  const [work, more] = [producer, consumer].map(({ body }) => body.operations.length - 1);
  if (work + more > MAX_BODY_OPS || owner.operandUses.length + producer.inputs.length > MAX_OPERANDS) return false;
  const isFill = work === 0 && !producer.inputs.some(({ type }) => isTensor(type));
  const isSoleUser = value.uses.every((use) => use.owner === owner && use.index < consumer.inputs.length);
  return isFill || (isSoleUser && (recomputes || work === 0 || consumer.indexingMaps[index].isPermutation));
}

/** Nothing moves across an op of unknown effects, such as a call of a clock, or into another block. */
function fuseBlock(block: Block, recomputes: boolean): void {
  const recent = new Set<Operation | undefined>();
  for (let op of block.operations) {
    if (!effectsOf(op)) recent.clear();
    if (!linalg.Structured.match(op)) continue;
    for (let i = 0; i < op.operandUses.length; i++) {
      const use = op.operandUses[i];
      const fused = recent.has(use.value.definingOp) && isWorthFusing(use, recomputes) && fuseProducer(use);
      if (fused) [op, i] = [fused, i - 1];
    }
    recent.add(op);
  }
}

export const fuseElementwiseOps = definePass({
  name: "linalg-fuse-elementwise-ops",
  summary: "Computes the elements of a tensor inside the one structured op that reads them.",
  options: { recompute: option.flag("Fuses even where an element is then computed more than once.", true) },
  run(root, { recompute }) {
    applyPatterns(root, canonicalizations);
    const blocks: Block[] = [];
    walk(root, (op) => {
      if (linalg.Structured.match(op)) return "skip";
      for (const region of op.regions) for (const block of region.blocks) blocks.push(block);
      return undefined;
    });
    for (const block of blocks) fuseBlock(block, recompute);
    applyPatterns(root, canonicalizations);
  },
});
