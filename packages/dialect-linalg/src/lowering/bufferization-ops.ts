import { applyPatterns, definePass, type Pattern, pattern } from "@terrace-ir/ir-core";
import { Clone, Dealloc } from "../ir/bufferization/index.ts";
import { conform, copyOf } from "../transforms/bufferize/buffers.ts";
import { and, type Flag, flagValue, free, not, or, sameAllocation } from "../transforms/deallocate/ownership.ts";

const lowerDealloc = pattern(Dealloc, ({ memrefs, conditions, retained }, b) => {
  const flags = retained.map((): Flag => false);
  const holdings = memrefs.map((buffer, i) => {
    let owns: Flag = conditions[i];
    for (const [j, kept] of retained.entries()) {
      const isSame = sameAllocation(b, buffer, kept);
      flags[j] = or(b, flags[j], and(b, conditions[i], isSame));
      owns = and(b, owns, not(b, isSame));
    }
    for (const [j, earlier] of memrefs.slice(0, i).entries()) {
      owns = and(b, owns, not(b, and(b, conditions[j], sameAllocation(b, buffer, earlier))));
    }
    return { buffer, owns };
  });
  for (const holding of holdings) free(b, holding);
  return flags.map((flag) => flagValue(b, flag));
});

const lowerClone = pattern(Clone, ({ input, output }, b) => conform(b, copyOf(b, input), output.type));

/** A clone becomes an allocation before deallocation, which then sees it. */
export const clonePatterns: readonly Pattern[] = [lowerClone];
export const deallocPatterns: readonly Pattern[] = [lowerDealloc];

export const convertBufferizationToMemref = definePass({
  name: "convert-bufferization-to-memref",
  summary: "Rewrites `bufferization.clone` and `bufferization.dealloc` with memref ops.",
  run(op) {
    applyPatterns(op, [...clonePatterns, ...deallocPatterns]);
  },
});
