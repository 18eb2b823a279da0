export type Variables = Map<string, string>;

function escapeText(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[ \t]+/g, "[ \\t]+");
}

/** The text of one CHECK line: plain text, `{{regex}}`, `[[NAME:regex]]` to capture and `[[NAME]]` to recall. */
export class CheckPattern {
  constructor(
    readonly text: string,
    private readonly isLiteral: boolean,
  ) {}

  /** The first match in `output` from `start` to `end`, with what it captures. */
  find(output: string, start: number, end: number, variables: Variables): Match | undefined {
    const match = this.compile(variables).exec(output.slice(start, end));
    if (!match) return undefined;
    return { start: start + match.index, end: start + match.index + match[0].length, captures: match.groups ?? {} };
  }

  private compile(variables: Variables): RegExp {
    if (this.isLiteral) return new RegExp(escapeText(this.text));
    const captured = new Set<string>();
    const parts = this.text.split(/(\{\{.*?\}\}(?!\})|\[\[[\w$]+(?::(?:\[[^\]]*\]|[^[])*?)?\]\])/);
    const source = parts.map((part, i) => {
      if (i % 2 === 0) return escapeText(part);
      const inside = part.slice(2, -2);
      if (part.startsWith("{{")) return `(?:${inside})`;
      const [name, ...regex] = inside.split(":");
      if (regex.length > 0) {
        captured.add(name);
        return `(?<${name}>${regex.join(":")})`;
      }
      if (captured.has(name)) return `\\k<${name}>`;
      const value = variables.get(name);
      if (value === undefined) throw new SyntaxError(`the variable ${name} is not defined`);
      return escapeText(value);
    });
    return new RegExp(source.join(""), "m");
  }
}

export interface Match {
  readonly start: number;
  readonly end: number;
  readonly captures: Readonly<Record<string, string>>;
}
