import { explain as explainWith, type LoopReport } from "@terrace-ir/dialect-affine";
import type { Source } from "@terrace-ir/ir-core";
import { type PresetOptions, withDefaults } from "./compile.ts";

/** What the scheduler does to each loop of a program when `compile` gets these options, and what stands in its way. */
export function explain(source: Source, options: PresetOptions<unknown> = {}): LoopReport[] {
  return explainWith(source, withDefaults(options));
}
