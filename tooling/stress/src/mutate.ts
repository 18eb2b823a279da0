import type { Random } from "@terrace-ir/generators";

const TOKEN = /[%^@#!]?[\w.$]+|\s+|./gs;
// biome-ignore format: a list of words
const EDGES = [
  "0", "1", "-1", "2", "7", "64", "65", "255", "4294967296", "9007199254740993", "9223372036854775807", "-9223372036854775808",
  "1000000000", "0.0", "1e308", "0x7FC00000", "?", "*", "i0", "i1", "i7", "i64", "i128", "ui8", "f16", "bf16", "f64", "f80", "index",
  "none", "complex<f32>", "vector<3xf32>", "vector<[4]xi1>", "vector<f32>", "tensor<*xf32>", "tensor<0xf32>", "memref<f32>",
  "memref<?x0xi8>", "[]", "{}", "()", '""', "\r\n", "\0", "é",
];

/** The first character of a token says what can stand in its place and still parse. */
function kindOf(token: string): string {
  return /^-?\d/.test(token)
    ? "number"
    : /^[a-z]\w*\.\w/.test(token)
      ? token.split(".")[0]
      : /^\w/.test(token)
        ? "word"
        : token[0];
}

/** Changes a text a little. Most changes swap a token for another of its kind, so that many mutants get past the parser. */
export function mutate(random: Random, text: string, donor: string): string {
  const tokens: string[] = text.match(TOKEN) ?? [""];
  const foreign = donor.match(TOKEN) ?? [""];
  const solid = [...tokens.keys()].filter((i) => /\S/.test(tokens[i]));
  for (let changes = random.pick([1, 1, 1, 2, 3]); changes > 0 && solid.length > 0; changes--) {
    const at = random.pick(solid);
    const kind = kindOf(tokens[at]);
    const twin = (pool: readonly string[]): string =>
      random.pick([tokens[at], ...pool.filter((token) => kindOf(token) === kind)]);
    const roll = random.next();
    if (roll < 0.35) tokens[at] = twin(tokens);
    else if (roll < 0.5) tokens[at] = twin(foreign);
    else if (roll < 0.62) tokens[at] = twin(EDGES);
    else if (roll < 0.77) {
      // Everywhere at once, so that types and sizes still agree.
      const [old, fresh] = [tokens[at], twin(EDGES)];
      for (const i of solid) if (tokens[i] === old) tokens[i] = fresh;
    } else if (roll < 0.82) tokens[at] = random.pick(EDGES);
    else if (roll < 0.87) tokens.fill("", at, at + random.integer(1, 6));
    else if (roll < 0.9) tokens[at] += tokens.slice(at, at + random.integer(1, 8)).join("");
    else {
      const lines = tokens.join("").split("\n");
      const [line] = lines.splice(random.integer(0, lines.length - 1), 1);
      for (let copies = random.integer(0, 2); copies > 0; copies--)
        lines.splice(random.integer(0, lines.length), 0, line);
      return lines.join("\n");
    }
  }
  return tokens.join("");
}
