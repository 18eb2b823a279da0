import { type AttributeKind, parseValue, printValue, startsValue } from "../define/attribute-kinds.ts";
import type { Field } from "../define/fields.ts";
import type { TextParser } from "../text/text-parser.ts";
import type { TextPrinter } from "../text/text-printer.ts";
import { compileFormat, type Piece } from "./compile.ts";
import type { FormatElement } from "./elements.ts";

type Parameters = Record<string, any>;
type ParameterPiece = Piece<TextParser, Parameters, TextPrinter, Parameters>;
type Parameter = Field<AttributeKind<unknown>>;

export interface ParameterSyntax {
  parse(p: TextParser): any;
  print(parameters: Parameters, p: TextPrinter): string;
}

function parameter({ name, arity, of: kind, value: fallback }: Parameter, qualified = false): ParameterPiece {
  const spelled = qualified
    ? { ...kind, is: kind.is.bind(kind), decode: kind.decode, encode: kind.encode, syntax: undefined }
    : kind;
  const parse = (p: TextParser, state: Parameters): void => {
    state[name] = arity === "variadic" ? p.commaSeparated(() => parseValue(spelled, p)) : parseValue(spelled, p);
  };
  const parseIfPresent = (p: TextParser, state: Parameters): boolean => {
    const present = startsValue(spelled, p);
    if (present) parse(p, state);
    return present;
  };
  const values = (parameters: Parameters): unknown[] =>
    arity === "variadic" ? parameters[name] : parameters[name] === undefined ? [] : [parameters[name]];
  return {
    parse: arity === "single" ? parse : parseIfPresent,
    parseRequired: arity === "variadic" ? undefined : parse,
    parseIfPresent,
    print: (p, parameters) =>
      values(parameters)
        .map((value) => printValue(spelled, value, p))
        .join(", "),
    isPresent: (parameters) =>
      values(parameters).length > 0 && (arity !== "default" || kind.encode(parameters[name]) !== kind.encode(fallback)),
  };
}

/** `a = 1, b = 2`, in any order. */
function struct(fields: readonly Parameter[]): ParameterPiece {
  const pieces = fields.map((field) => ({ ...field, piece: parameter(field) }));
  const parseIfPresent = (p: TextParser, state: Parameters): boolean => {
    if (!pieces.some(({ name }) => p.at(name))) return false;
    p.commaSeparated(() => {
      const entry = pieces.find(({ name }) => !(name in state) && p.eat(name));
      if (!entry) throw p.expected(`one of ${fields.map(({ name }) => name).join(", ")}, each at most once`);
      p.expect("=");
      (entry.piece.parseRequired ?? entry.piece.parse)(p, state);
    });
    return true;
  };
  const shown = (parameters: Parameters) => pieces.filter(({ piece }) => piece.isPresent!(parameters));
  return {
    parseIfPresent,
    parse(p, state) {
      parseIfPresent(p, state);
      const missing = fields.find(({ name, arity }) => arity === "single" && !(name in state));
      if (missing) throw p.expected(`'${missing.name} ='`);
    },
    print: (p, parameters) =>
      shown(parameters)
        .map(({ name, piece }) => `${name} = ${piece.print(p, parameters)}`)
        .join(", "),
    isPresent: (parameters) => shown(parameters).length > 0,
  };
}

/** Compiles the format of a type or an attribute: `$parameter`, `qualified(...)` and `struct(params)`. */
export function compileParameterFormat(owner: string, format: string, fields: readonly Parameter[]): ParameterSyntax {
  const named = (element: FormatElement): readonly Parameter[] => {
    if (element.kind === "directive" && element.name === "params") return fields;
    const field = fields.find(({ name }) => element.kind === "variable" && name === element.name);
    if (!field) throw new TypeError(`'${"name" in element ? element.name : element.kind}' is not a parameter`);
    return [field];
  };
  const compiled = compileFormat(owner, format, (element): ParameterPiece => {
    if (element.kind !== "directive") return parameter(named(element)[0]);
    if (element.name === "struct") return struct(element.args.flatMap(named));
    if (element.name === "qualified") return parameter(named(element.args[0])[0], true);
    throw new TypeError(`a type or an attribute has no directive '${element.name}'`);
  });
  return {
    parse(p) {
      const parameters: Parameters = {};
      compiled.parse(p, parameters);
      return parameters;
    },
    print: (parameters, p) => compiled.print(p, parameters),
  };
}
