import { option } from "@terrace-ir/ir-core";
import type { Legality } from "../analysis/legality.ts";
import { opCount, outermostLoops, perfectNest } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { defineLoopPass } from "./loop-pass.ts";
import { shift } from "./ranges.ts";

/** Adds `factor` times the variable of `outer` to that of `inner`. The order of the iterations stays as it is. */
export function skew(outer: affine.ForOp, inner: affine.ForOp, factor: number): void {
  if (!outer.region.contains(inner.operation))
    throw inner.operation.error("is not inside the loop that should skew it");
  if (factor === 0) return;
  shift(
    inner,
    affine.valueMap((of) => [of(affine.inductionVariable(outer)).mul(factor)]),
  );
}

/** A greater factor is a sign that the distances are not uniform, and tiles would be slivers. */
const MAX_FACTOR = 8;
/** Choosing the factors lists the dependences between all accesses, so larger nests are left alone. */
const MAX_OPS = 500;

/** The least factor after which no dependence that `band[outer]` carries points backwards along `band[inner]`. */
function neededFactor(band: readonly affine.ForOp[], outer: number, inner: number, legality: Legality): number {
  return legality
    .dependences(band[0].operation)
    .filter(({ depth }) => depth === outer)
    .reduce(
      (most, { distances }) => Math.max(most, Math.ceil(-distances[inner].min / Math.max(1, distances[outer].min))),
      0,
    );
}

export const loopSkew = defineLoopPass({
  name: "affine-loop-skew",
  summary: "Skews the loops of each perfect nest, by default just enough for the nest to be tiled.",
  options: {
    factor: option.integer("Skews the second loop of each nest by this multiple of the first.", undefined, -64),
  },
  run(root, { factor }, legality) {
    for (const band of outermostLoops(root).map(perfectNest)) {
      if (band.length < 2) continue;
      if (factor !== undefined) skew(band[0], band[1], factor);
      else if (opCount(band[0].region) <= MAX_OPS && legality.permutable(band)?.dependence) {
        for (let inner = 1; inner < band.length; inner++) {
          for (let outer = inner - 1; outer >= 0; outer--) {
            const needed = neededFactor(band, outer, inner, legality);
            if (needed <= MAX_FACTOR) skew(band[outer], band[inner], needed);
          }
        }
      }
    }
  },
});
