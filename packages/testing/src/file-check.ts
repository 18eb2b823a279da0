import { SourceFile, TerraceError } from "@terrace-ir/ir-core";
import { CheckPattern, type Match, type Variables } from "./check-pattern.ts";

const KINDS = ["", "NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL"];
const EXCERPT_LINES = 40;

interface Check {
  readonly kind: string;
  readonly pattern: CheckPattern;
  readonly offset: number;
}

function readChecks(source: SourceFile, prefix: string): Check[] {
  const directive = new RegExp(`(?<![\\w-])${prefix}(?:-([A-Z]+)(?:-(\\d+))?)?(\\{LITERAL\\})?:(.*)`, "g");
  return [...source.text.matchAll(directive)].flatMap(
    ({ 1: kind = "", 2: times, 3: literal, 4: text, index: offset }) => {
      const pattern = new CheckPattern(text.trim(), literal !== undefined);
      const location = { kind: "offset", source, offset } as const;
      if (!pattern.text !== (kind === "EMPTY")) throw new TerraceError(`only ${prefix}-EMPTY has no text`, location);
      if (kind === "COUNT" && Number(times) > 0) return Array<Check>(Number(times)).fill({ kind: "", pattern, offset });
      if (!KINDS.includes(kind)) throw new TerraceError(`there is no directive ${prefix}-${kind}`, location);
      return { kind, pattern, offset };
    },
  );
}

class Checker {
  private readonly variables: Variables = new Map();

  constructor(
    private readonly source: SourceFile,
    private readonly output: string,
  ) {}

  /** Labels are found first, and cut the output into the stretches in which the other checks must hold. */
  run(checks: readonly Check[]): void {
    let start = 0;
    let pending: Check[] = [];
    for (const check of checks) {
      if (check.kind !== "LABEL") {
        pending.push(check);
        continue;
      }
      const label = this.expect(check, start, this.output.length);
      this.stretch(pending, start, label.start);
      [start, pending] = [label.end, []];
    }
    this.stretch(pending, start, this.output.length);
  }

  private stretch(checks: readonly Check[], start: number, end: number): void {
    let at = start;
    for (let i = 0; i <= checks.length; ) {
      const forbidden: Check[] = [];
      while (checks[i]?.kind === "NOT") forbidden.push(checks[i++]);
      const unordered: Check[] = [];
      while (checks[i]?.kind === "DAG") unordered.push(checks[i++]);
      const next = unordered.length > 0 ? undefined : checks[i++];
      const matches = next ? [this.inOrder(next, at, end)] : this.inAnyOrder(unordered, at, end);
      const first = Math.min(end, ...matches.map((match) => match.start));
      for (const check of forbidden) {
        const found = this.find(check, at, first);
        if (found) throw this.failure(check, "found what must not be there", found.start);
      }
      at = Math.max(at, ...matches.map((match) => match.end));
    }
  }

  private inOrder(check: Check, at: number, end: number): Match {
    if (check.kind === "EMPTY") {
      const next = this.output.indexOf("\n", at) + 1;
      if (next === 0 || this.output[next] !== "\n") throw this.failure(check, "the next line is not empty", at);
      return { start: next, end: next, captures: {} };
    }
    const match = this.expect(check, at, end);
    const lines = this.output.slice(at, match.start).split("\n").length - 1;
    if (check.kind === "NEXT" && lines !== 1) throw this.failure(check, "the match is not on the next line", at);
    if (check.kind === "SAME" && lines !== 0) throw this.failure(check, "the match is not on the same line", at);
    return match;
  }

  private inAnyOrder(checks: readonly Check[], at: number, end: number): Match[] {
    const matches: Match[] = [];
    for (const check of checks) {
      const next = (from: number): Match => {
        const match = this.expect(check, from, end);
        const taken = matches.find((other) => other.start < match.end && match.start < other.end);
        return taken ? next(taken.end) : match;
      };
      matches.push(next(at));
    }
    return matches;
  }

  private expect(check: Check, start: number, end: number): Match {
    const match = this.find(check, start, end);
    if (!match) throw this.failure(check, "found no match", start);
    for (const [name, value] of Object.entries(match.captures)) this.variables.set(name, value);
    return match;
  }

  private find(check: Check, start: number, end: number): Match | undefined {
    try {
      return check.pattern.find(this.output, start, end, this.variables);
    } catch (error) {
      throw error instanceof SyntaxError ? this.failure(check, error.message, start) : error;
    }
  }

  private failure({ offset }: Check, message: string, at: number): TerraceError {
    const excerpt = this.output.slice(this.output.lastIndexOf("\n", at) + 1).split("\n", EXCERPT_LINES);
    return new TerraceError(message, { kind: "offset", source: this.source, offset }).withNote(
      `the output from there is\n${excerpt.join("\n")}`,
    );
  }
}

/**
 * Holds `output` against the CHECK lines of `checks`, as LLVM's FileCheck does, and throws at the first that fails.
 * It knows `-NEXT`, `-SAME`, `-EMPTY`, `-NOT`, `-DAG`, `-LABEL`, `-COUNT-n` and `{LITERAL}`.
 */
export function fileCheck(output: string, checks: string | SourceFile, prefix = "CHECK"): void {
  const source = typeof checks === "string" ? new SourceFile("<checks>", checks) : checks;
  const directives = readChecks(source, prefix);
  if (directives.length === 0) throw new TerraceError(`${source.name} has no ${prefix} lines`);
  new Checker(source, output).run(directives);
}
