import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type AnyOpDefinition,
  type AttributeDefinition,
  type AttributeKind,
  type Context,
  type Dialect,
  parseModule,
  printOp,
  SourceFile,
  Type,
  type TypeDefinition,
  walk,
} from "@terrace-ir/ir-core";
import { APP } from "./folders.ts";
import { blocks, byName, code, fence, prose, table } from "./markdown.ts";

type Described = Type | string | { readonly summary: string };
type Field =
  | Described
  | { readonly arity: "optional" | "variadic"; readonly of: Described }
  | { readonly arity: "default"; readonly of: AttributeKind<unknown>; readonly value: unknown };
type Fields = Readonly<Record<string, Field>>;
type Examples = ReadonlyMap<AnyOpDefinition, string>;

const SHAPES: Readonly<Record<string, string>> = {
  any: "any number of blocks",
  "single-block": "one block",
  "at-most-one-block": "one block, or none",
  block: "a block",
};

function describe(field: Field): string {
  if (typeof field === "string") return SHAPES[field];
  if (field instanceof Type) return code(String(field));
  if (!("arity" in field)) return prose(field.summary);
  const arity = field.arity === "default" ? `${code(String(field.of.encode(field.value)))} by default` : field.arity;
  return `${describe(field.of)} (${arity})`;
}

function fieldTable(groups: Readonly<Record<string, Fields | undefined>>): string {
  const rows = Object.entries(groups).flatMap(([role, fields = {}]) =>
    Object.entries(fields).map(([name, field]) => [code(name), role, describe(field)]),
  );
  return table(["field", "role", "must be"], rows);
}

/** The first use of each op in `syntax-examples.mlir`, as the printer spells it. */
function syntaxExamples(context: Context): Examples {
  const path = join(APP, "src/site/syntax-examples.mlir");
  const examples = new Map<AnyOpDefinition, string>();
  walk(parseModule(context, new SourceFile(path, readFileSync(path, "utf8"))), (op) => {
    if (op.definition.spec.parse && !examples.has(op.definition))
      examples.set(op.definition, printOp(op, { localScope: true }));
  });
  return examples;
}

/** Syntax that is code has no format to show, so it gets an example: its own, or that of an op with the same parser. */
function syntaxOf(op: AnyOpDefinition, examples: Examples): string {
  const { format, parse } = op.spec;
  if (format !== undefined) return fence("format", `${op.name} ${format.replace(/\s+/g, " ")}`.trim());
  if (!parse) return "It has the generic form only.";
  const own = examples.get(op);
  if (own) return fence("mlir", own);
  const sibling = [...examples.keys()].find((other) => String(other.spec.parse) === String(parse));
  return sibling ? `It is written like ${code(sibling.name)}.` : "It is written as upstream writes it.";
}

function opSection(op: AnyOpDefinition, examples: Examples): string {
  const { summary, operands, attributes, regions, successors, results, traits = [] } = op.spec;
  return blocks(
    `### ${prose(op.name)}`,
    prose(summary),
    syntaxOf(op, examples),
    fieldTable({ operand: operands, attribute: attributes, region: regions, successor: successors, result: results }),
    traits.length > 0 && `Traits: ${traits.map(({ name }) => code(name)).join(", ")}`,
  );
}

function parametricSection({ summary: name, spec }: TypeDefinition<unknown> | AttributeDefinition<unknown>): string {
  const declared: typeof spec & { readonly parameters?: Fields } = spec;
  return blocks(
    `### ${prose(name)}`,
    prose(spec.summary),
    spec.format && fence("format", `${name} ${spec.format}`),
    fieldTable({ parameter: declared.parameters }),
  );
}

function dialectPage(dialect: Dialect, examples: Examples): string {
  const section = (title: string, entries: readonly string[]) =>
    entries.length > 0 && blocks(`## ${title}`, ...entries);
  return blocks(
    `# ${prose(dialect.name)}`,
    prose(dialect.summary ?? ""),
    section("Types", byName(dialect.types).map(parametricSection)),
    section("Attributes", byName(dialect.attributes).map(parametricSection)),
    section(
      "Ops",
      byName(dialect.ops).map((op) => opSection(op, examples)),
    ),
  );
}

/** A page for each installed dialect and one that lists them, by file name. */
export function opReference(context: Context): Map<string, string> {
  const dialects = byName(context.contributions.filter((each): each is Dialect => "name" in each));
  const examples = syntaxExamples(context);
  const rows = dialects.map(({ name, summary = "", ops = [] }) => [
    `[${code(name)}](${name}-dialect.md)`,
    String(ops.length),
    prose(summary),
  ]);
  const index = blocks(
    "# Ops",
    "These pages are made from the declarations that the parser, the printer and the verifier follow. Syntax is given in " +
      "MLIR's format language: `$name` is a field, text in backticks stands as it is, `type($name)` is a field's type, " +
      "and `( ... )?` may be left out. An op whose syntax no format can say has an example.",
    "In code, an op goes by the name of upstream's C++ class without `Op`: `arith.addf` is `arith.AddF`.",
    table(["dialect", "ops", "holds"], rows),
  );
  return new Map([
    ["index", index],
    ...dialects.map((dialect): [string, string] => [`${dialect.name}-dialect`, dialectPage(dialect, examples)]),
  ]);
}
