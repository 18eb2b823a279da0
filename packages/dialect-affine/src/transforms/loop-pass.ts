import {
  type Analyses,
  definePass,
  type Operation,
  type OptionValues,
  type Pass,
  type PassOptions,
} from "@terrace-ir/ir-core";
import { Aliasing } from "../analysis/aliasing.ts";
import { Legality } from "../analysis/legality.ts";

interface LoopPassSpec<Options> {
  readonly name: string;
  readonly summary: string;
  readonly options?: Options;
  /** Whether the options allow float reductions to be reordered. */
  reordersFloats?(options: NoInfer<OptionValues<Options>>): boolean;
  run(op: Operation, options: NoInfer<OptionValues<Options>>, legality: Legality): void;
}

/**
 * What is known of the module of each running pipeline. Loop passes keep it right, so it lasts until another pass changes
 * the IR, and a pipeline that is nested on functions does not read the whole module for each.
 */
const known = new WeakMap<Analyses, { readonly aliasing: Aliasing; readonly revision: number }>();

/** A pass over all loops inside the pipeline's op, which asks one `Legality`. */
export function defineLoopPass<const Options extends PassOptions = Record<never, never>>(
  spec: LoopPassSpec<Options>,
): Pass<Options> {
  return definePass<Options>({
    ...spec,
    run(op, options, analyses) {
      const earlier = known.get(analyses);
      const aliasing = earlier?.revision === op.context.revision ? earlier.aliasing : new Aliasing(op);
      spec.run(op, options, new Legality(op, { reorderFloats: spec.reordersFloats?.(options) }, aliasing));
      known.set(analyses, { aliasing, revision: op.context.revision });
    },
  });
}
