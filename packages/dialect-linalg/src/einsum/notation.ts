/** The subscript that stands for all dimensions under a `...`, taken as one. */
export const ELLIPSIS = ".";

/** An einsum expression. Each term has one character per dimension. */
export interface EinsumNotation {
  readonly operands: readonly string[];
  readonly output: string;
}

/** A term as it was written. */
export function spell(term: string): string {
  return `'${term.replace(ELLIPSIS, "...")}'`;
}

export function distinct(subscripts: string): string {
  return [...new Set(subscripts)].join("");
}

export function keep(subscripts: string, condition: (subscript: string) => boolean): string {
  return [...subscripts].filter(condition).join("");
}

/** Reads NumPy's notation. Without `->`, the output has the indices that occur once, in alphabetical order. */
export function parseEinsum(expression: string): EinsumNotation {
  const fail = (message: string): SyntaxError => new SyntaxError(`einsum '${expression}': ${message}`);
  const term = (text: string, name: string): string => {
    const [stray] = text.replace("...", "").match(/[^a-zA-Z]/u) ?? [];
    if (stray === ".") throw fail(`${name} has dots that are not its one '...'`);
    if (stray) throw fail(`${name} has '${stray}', but an index is a letter`);
    return text.replace("...", ELLIPSIS);
  };
  const [inputs, given, extra] = expression.replace(/\s/g, "").split("->");
  if (extra !== undefined) throw fail("there is more than one '->'");
  const operands = inputs.split(",").map((text, i) => term(text, `operand ${i}`));
  const all = operands.join("");
  if (given === undefined) {
    const once = keep(distinct(all), (index) => index === ELLIPSIS || all.indexOf(index) === all.lastIndexOf(index));
    return { operands, output: [...once].sort().join("") };
  }
  const output = keep(term(given, "the output"), (index) => index !== ELLIPSIS || all.includes(ELLIPSIS));
  for (const [i, index] of [...output].entries()) {
    if (output.indexOf(index) < i) throw fail(`the output has the index '${index}' twice`);
    if (all.includes(index)) continue;
    throw fail(`the output has the index '${index}', but none of the operands ${operands.map(spell).join(", ")} does`);
  }
  return { operands, output };
}
