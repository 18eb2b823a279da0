import {
  AnyFloat,
  AnyInteger,
  AnyVector,
  anyOf,
  defineOp,
  indexType,
  optional,
  Text,
  withDefault,
  writes,
} from "@terrace-ir/ir-core";
import { Punctuation } from "./attributes.ts";

export const Print = defineOp("vector.print", {
  summary: "Prints a number, a vector, a string or a punctuation mark.",
  operands: { source: optional(anyOf(AnyVector, AnyInteger, indexType, AnyFloat)) },
  attributes: { punctuation: withDefault(Punctuation, "newline"), stringLiteral: optional(Text) },
  format: "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
  verify({ source, punctuation, stringLiteral }, op) {
    if (stringLiteral !== undefined && (source || punctuation !== "newline")) {
      throw op.error("takes no operand and no punctuation when it prints a string");
    }
  },
  effects: () => [writes()],
});
