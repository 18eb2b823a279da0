import {
  type Directive,
  type OperandName,
  type OpParser,
  type OpPrinter,
  optional,
  type Type,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { AsyncToken } from "./types.ts";

export const token = AsyncToken.get();

/** The first operands and the last result of every op that may be asynchronous. */
export const dependencies = { asyncDependencies: variadic(token) };
export const completion = { asyncToken: optional(token) };

/** `async [%a, %b]`, either part of which may be absent. */
export function parseAsync(p: OpParser): [asyncToken: Type | undefined, dependencies: OperandName[]] {
  const isAsync = p.eat("async");
  if (isAsync && !p.namesResults) throw p.opError("is async, so its token needs a name");
  return [isAsync ? token : undefined, p.at("[") ? p.operands("[", "]") : []];
}

export function printAsync(p: OpPrinter, asyncToken: unknown, waitsFor: readonly Value[]): string {
  return [asyncToken && "async", waitsFor.length > 0 && `[${p.values(waitsFor)}]`].filter(Boolean).join(" ");
}

/** The syntax of an op that starts with its token and dependencies, and goes on with `format`. */
export function asyncSyntax(format: string, directives: Record<string, Directive> = {}) {
  return {
    format: `custom<Async>(type($asyncToken), $asyncDependencies) ${format}`,
    directives: { ...directives, Async: { parse: parseAsync, print: printAsync } },
  };
}
