import {
  applyConversion,
  type Block,
  definePass,
  isDead,
  type Operation,
  option,
  type Step,
  typesOf,
  VectorType,
  walk,
} from "@terrace-ir/ir-core";
import { POISON_INDEX } from "../../ir/vector/element-ops.ts";
import * as vector from "../../ir/vector/index.ts";
import { lowerBitCast } from "./bits.ts";
import { elementwisePatterns } from "./elementwise.ts";
import { gatherPatterns } from "./gathers.ts";
import { checkLimits } from "./limits.ts";
import { maskPatterns } from "./masks.ts";
import { isNative, isPacked, partTypes } from "./parts.ts";
import { lowerPrint } from "./print.ts";
import { rearrangementPatterns } from "./rearrange.ts";
import { reductionPatterns } from "./reductions.ts";
import { transferPatterns } from "./transfers.ts";

/** Whether targets translate a vector op as it is. */
function isTargetOp(op: Operation): boolean {
  const types = typesOf([...op.operands, ...op.results]);
  const vectors = types.filter((type) => type instanceof VectorType);
  if (!vectors.every(isNative)) return false;
  const access = vector.Load.match(op) ?? vector.Store.match(op);
  if (access) return access.base.type.elementType !== vectors[0];
  const position = (vector.Extract.match(op) ?? vector.Insert.match(op))?.static_position;
  if (position) return position.length === 1 && position[0] !== POISON_INDEX;
  if (vector.Broadcast.is(op)) return vectors.length === 1;
  if (vector.Shuffle.is(op)) return vectors[0] === vectors[1];
  if (vector.BitCast.is(op)) return vectors.every(isPacked);
  return vector.FromElements.is(op) || vector.TypeCast.is(op);
}

/** Every result is packed into registers, though its users often look through to where the lanes came from. */
function eraseDeadOps(block: Block): void {
  for (const op of block.operations.reverse()) {
    if (op.regions.length === 0 && isDead(op)) op.erase();
    for (const region of op.regions) for (const inner of region.blocks.toReversed()) eraseDeadOps(inner);
  }
}

export const lowerVector = definePass({
  name: "lower-vector",
  summary: "Unrolls all vectors to those of at most 128 bits, and lowers the vector ops that targets do not translate.",
  options: { reassociate: option.flag("Lets sums and products of floats be taken in any order.") },
  run(root, { reassociate }) {
    walk(root, checkLimits);
    const { revision } = root.context;
    applyConversion(root, {
      convertType: partTypes,
      isLegal: (op) => (op.definition.dialect === "vector" ? isTargetOp(op) : undefined),
      patterns: [
        lowerPrint,
        lowerBitCast,
        ...rearrangementPatterns,
        ...elementwisePatterns,
        ...maskPatterns,
        ...reductionPatterns(reassociate),
        ...transferPatterns,
        ...gatherPatterns,
      ],
    });
    if (root.context.revision === revision) return;
    for (const region of root.regions) for (const block of region.blocks.toReversed()) eraseDeadOps(block);
  },
});

export const lowerVectorStep: Step = {
  name: "lower-vector",
  stage: "std",
  after: ["lower-affine", "lower-std", "lower-parallel"],
  before: ["lower-complex", "expand-math", "expand-arith", "lower-memref"],
  passes: ({ fastMath }) => [lowerVector.with({ reassociate: fastMath })],
};
