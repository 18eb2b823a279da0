import type { Operation } from "../ir/operation.ts";
import type { Analyses } from "./analyses.ts";
import type { OptionValues, PassOptions } from "./options.ts";

export interface PassSpec<Options> {
  readonly name: string;
  /** One sentence, for `--help` and the reference page. */
  readonly summary: string;
  /** With "function", `run` is called for each function that has a body. Otherwise it gets the pipeline's op. */
  readonly on?: "function";
  readonly options?: Options;
  run(op: Operation, options: NoInfer<OptionValues<Options>>, analyses: Analyses): void;
}

/** A pass with its options set. */
export interface ConfiguredPass {
  readonly name: string;
  readonly on: "function" | undefined;
  run(op: Operation, analyses: Analyses): void;
}

/** A pass. In a pipeline it runs with its defaults, or with what `with` sets. */
export interface Pass<Options extends PassOptions = PassOptions> extends ConfiguredPass {
  readonly summary: string;
  readonly options: Options;
  with(values: Partial<OptionValues<Options>>): ConfiguredPass;
}

export function definePass<const Options extends PassOptions = Record<never, never>>(
  spec: PassSpec<Options>,
): Pass<Options> {
  const { name, summary, on, options = {} as Options } = spec;
  const configure = (given: Partial<Record<string, unknown>>): ConfiguredPass => {
    const values = Object.fromEntries(
      Object.entries(options).map(([field, option]) => [field, given[field] ?? option.default]),
    );
    return { name, on, run: (op, analyses) => spec.run(op, values as OptionValues<Options>, analyses) };
  };
  return { ...configure({}), summary, options, with: configure };
}

/** Runs passes on each op of one name that stands directly inside the current op. "any" takes all isolated ops. */
export interface NestedPipeline {
  readonly anchor: string;
  readonly pipeline: Pipeline;
}

export type Pipeline = readonly (ConfiguredPass | NestedPipeline)[];
