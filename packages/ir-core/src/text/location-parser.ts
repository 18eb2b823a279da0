import { fuseLocations, LocationAttr } from "../builtin/location-attribute.ts";
import { IntegerType } from "../builtin/types.ts";
import { type Location, unknownLocation } from "../ir/location.ts";
import { Token } from "./lexer.ts";
import type { TextParser } from "./text-parser.ts";

/** Reads what stands inside `loc(...)`. */
export function parseLocation(p: TextParser): Location {
  const inner = (): Location => p.nested(parseLocation);
  if (p.at(Token.Hash)) {
    const { offset } = p;
    const attribute = p.attribute();
    if (!(attribute instanceof LocationAttr)) throw p.error(`expected a location, got ${attribute}`, offset);
    return attribute.location;
  }
  if (p.eat("unknown")) return unknownLocation;
  if (p.eat("fused")) {
    const metadata = p.at("<") ? p.enclosed("<", ">", () => p.attribute()) : undefined;
    return fuseLocations(p.list("[", "]", inner), metadata);
  }
  if (p.eat("callsite")) {
    const callee = p.enclosed("(", "at", inner);
    const caller = inner();
    p.expect(")");
    return { kind: "callsite", callee, caller };
  }
  if (!p.at(Token.String)) throw p.expected("a location");
  const name = p.string();
  if (p.eat(":")) return parseFilePosition(p, name);
  return { kind: "name", name, child: p.at("(") ? p.enclosed("(", ")", inner) : unknownLocation };
}

function parseFilePosition(p: TextParser, file: string): Location {
  const number = (): number => p.integer(IntegerType.get(32, "unsigned"));
  const line = number();
  if (!p.eat(":")) return { kind: "file", file, line, column: 0 };
  const column = number();
  if (!p.eat("to")) return { kind: "file", file, line, column };
  const endLine = p.at(":") ? line : number();
  p.expect(":");
  return { kind: "file", file, line, column, end: { line: endLine, column: number() } };
}
