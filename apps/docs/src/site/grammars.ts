import type { MarkdownOptions } from "vitepress";
import { MLIR_TOKENS } from "../mlir-tokens.ts";

const SCOPES: Readonly<Record<string, string>> = {
  comment: "comment",
  string: "string",
  value: "variable",
  symbol: "entity.name.tag",
  type: "support.type",
  number: "constant.numeric",
  op: "entity.name.function",
  keyword: "keyword",
};

function grammar(name: string, tokens: Readonly<Record<string, RegExp>>) {
  const patterns = Object.entries(tokens).map(([kind, { source }]) => ({ name: SCOPES[kind], match: source }));
  return { name, scopeName: `source.${name}`, patterns, repository: {} };
}

/** TextMate grammars for MLIR and for the format strings of its ops. */
export const grammars: MarkdownOptions["languages"] = [
  grammar("mlir", MLIR_TOKENS),
  grammar("format", { string: /`[^`]*`/, value: /\$\w+/, op: /^\S+/, keyword: /[a-z][\w-]*/ }),
];
