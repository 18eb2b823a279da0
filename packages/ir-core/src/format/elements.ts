/** One element of a format string. */
export type FormatElement = { readonly isAnchor?: boolean } & (
  | { readonly kind: "literal"; readonly text: string }
  | { readonly kind: "whitespace"; readonly text: string }
  | { readonly kind: "variable"; readonly name: string }
  | { readonly kind: "directive" | "custom"; readonly name: string; readonly args: readonly FormatElement[] }
  | { readonly kind: "group"; readonly present: readonly FormatElement[]; readonly absent: readonly FormatElement[] }
  | { readonly kind: "clauses"; readonly clauses: readonly (readonly FormatElement[])[] }
);

const TAKES_ARGUMENTS = ["type", "functional-type", "qualified", "ref", "struct"];

/** Reads upstream's format language: literals, `$variables`, directives, `(optional^ groups)?` and `oilist`. */
export function readFormat(format: string): FormatElement[] {
  const tokens = format.match(/`[^`]*`|\$?[\w-]+|\S/g) ?? [];
  let next = 0;
  const eat = (token: string): boolean => tokens[next] === token && ++next > 0;
  const expect = (token: string): void => {
    if (!eat(token)) throw new TypeError(`expected '${token}' but found '${tokens[next] ?? "the end"}'`);
  };

  const sequence = (): FormatElement[] => {
    const elements: FormatElement[] = [];
    while (next < tokens.length && !"),|".includes(tokens[next])) {
      const read = element();
      elements.push(eat("^") ? { ...read, isAnchor: true } : read);
    }
    return elements;
  };

  const enclosed = (separator: string): FormatElement[][] => {
    expect("(");
    const parts = [sequence()];
    while (eat(separator)) parts.push(sequence());
    expect(")");
    return parts;
  };

  const element = (): FormatElement => {
    if (tokens[next] === "(") {
      const [present] = enclosed("");
      const [absent] = eat(":") ? enclosed("") : [[]];
      expect("?");
      return { kind: "group", present, absent };
    }
    const token = tokens[next++];
    if (token.startsWith("$")) return { kind: "variable", name: token.slice(1) };
    if (token.startsWith("`")) {
      const text = token.slice(1, -1).replace("\\n", "\n");
      return { kind: text.trim() ? "literal" : "whitespace", text };
    }
    if (token === "oilist") return { kind: "clauses", clauses: enclosed("|") };
    if (token !== "custom")
      return { kind: "directive", name: token, args: TAKES_ARGUMENTS.includes(token) ? enclosed(",").flat() : [] };
    expect("<");
    const name = tokens[next++];
    expect(">");
    return { kind: "custom", name, args: enclosed(",").flat() };
  };

  const elements = sequence();
  if (next < tokens.length) throw new TypeError(`unexpected '${tokens[next]}'`);
  return elements;
}
