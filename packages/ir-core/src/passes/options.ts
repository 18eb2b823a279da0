import { TerraceError } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/suggestion.ts";

/** One option of a pass. A field `tileSize` is `tile-size` on the command line. */
export interface PassOption<T> {
  readonly summary: string;
  readonly default: T;
  /** Completes "expects ...". */
  readonly expects: string;
  /** The value of the text after `=`, or undefined if it is not valid. */
  parse(text: string): T | undefined;
}

export type PassOptions = Readonly<Record<string, PassOption<unknown>>>;
export type OptionValues<Options> = {
  readonly [K in keyof Options]: Options[K] extends PassOption<infer T> ? T : never;
};

function parseInteger(text: string, minimum: number): number | undefined {
  return /^-?\d+$/.test(text) && Number.isSafeInteger(Number(text)) && Number(text) >= minimum
    ? Number(text)
    : undefined;
}

const BOOLEANS = new Map([
  ["", true],
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

/** The kinds of option. */
export const option = {
  flag(summary: string, fallback = false): PassOption<boolean> {
    return { summary, default: fallback, expects: "true or false", parse: (text) => BOOLEANS.get(text.toLowerCase()) };
  },
  integer<Default extends number | undefined>(
    summary: string,
    fallback: Default,
    minimum = 0,
  ): PassOption<number | Default> {
    return {
      summary,
      default: fallback,
      expects: `an integer of at least ${minimum}`,
      parse: (text) => parseInteger(text, minimum),
    };
  },
  integers(summary: string, minimum = 0): PassOption<readonly number[]> {
    const parse = (text: string): number[] | undefined => {
      const values = text.split(",").map((part) => parseInteger(part.trim(), minimum));
      return values.every((value) => value !== undefined) ? values : undefined;
    };
    return { summary, default: [], expects: `integers of at least ${minimum}, with commas between`, parse };
  },
  number(summary: string, fallback: number): PassOption<number> {
    return {
      summary,
      default: fallback,
      expects: "a number",
      parse: (text) => (text && Number.isFinite(Number(text)) ? Number(text) : undefined),
    };
  },
  text(summary: string, fallback = ""): PassOption<string> {
    return { summary, default: fallback, expects: "text", parse: (text) => text };
  },
  /** The first choice is the default. */
  choice<const Choice extends string>(summary: string, choices: readonly Choice[]): PassOption<Choice> {
    return {
      summary,
      default: choices[0],
      expects: `one of ${choices.join(", ")}`,
      parse: (text) => choices.find((each) => each === text),
    };
  },
};

/** The command-line spelling of an option's field. */
export function optionFlag(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Reads `a=1 b c={x y}`. */
export function parseOptions(pass: string, declared: PassOptions, text: string): Record<string, unknown> {
  const fields = new Map(Object.keys(declared).map((field) => [optionFlag(field), field]));
  const values: Record<string, unknown> = {};
  for (const [, name, given = ""] of text.matchAll(/(\S[^\s=]*)(?:=("[^"]*"|'[^']*'|\{[^}]*\}|\S*))?/g)) {
    const field = fields.get(name);
    if (!field) {
      const hint =
        didYouMean(name, fields.keys()) || (fields.size > 0 ? `; it has ${[...fields.keys()].join(", ")}` : "");
      throw new TerraceError(`the pass '${pass}' has no option '${name}'${hint}`);
    }
    values[field] = declared[field].parse(/^["'{]/.test(given) ? given.slice(1, -1) : given);
    if (values[field] === undefined) {
      throw new TerraceError(
        `the option '${name}' of the pass '${pass}' expects ${declared[field].expects}, got '${given}'`,
      );
    }
  }
  return values;
}
