import { findAttribute, type NamedAttribute, withAttribute } from "../builtin/attribute.ts";
import type { Type } from "../builtin/type.ts";
import { parseValue, printValue, startsValue } from "../define/attribute-kinds.ts";
import type { FieldGroups } from "../define/field-groups.ts";
import type { Arity } from "../define/fields.ts";
import type { AnyOpDefinition, AttributeField, OpLayout } from "../define/op.ts";
import { TypeDefinition } from "../define/parametric.ts";
import { ensureTerminator } from "../define/terminator.ts";
import { type TypeSpec, TypeVariable } from "../define/type-constraints.ts";
import type { Block } from "../ir/block.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import { typesOf, type Value } from "../ir/value.ts";
import { Token } from "../text/lexer.ts";
import type { OperandName, OpParser } from "../text/op-parser.ts";
import type { OpPrinter } from "../text/op-printer.ts";
import type { FormatElement } from "./elements.ts";

/** What parsing has found so far. Each list has an entry per field, and one more for `operands`, `results` and their kin. */
export class ParsedOp {
  readonly operands: Lists<OperandName>;
  readonly operandTypes: Lists<Type>;
  readonly resultTypes: Lists<Type>;
  readonly regions: Lists<Region>;
  readonly successors: Lists<Block>;
  attributes: readonly NamedAttribute[] = NO_ATTRIBUTES;
  /** Whether any list's last entry is set. */
  hasUndivided = false;

  constructor({ operands, results, regions, successors }: OpLayout) {
    this.operands = new Array(operands.fields.length + 1);
    this.operandTypes = new Array(operands.fields.length + 1);
    this.resultTypes = new Array(results.fields.length + 1);
    this.regions = regions.fields.length > 0 ? new Array(regions.fields.length + 1) : NO_LISTS;
    this.successors = successors.fields.length > 0 ? new Array(successors.fields.length + 1) : NO_LISTS;
  }
}

type Lists<T> = (readonly T[] | undefined)[];
const NO_ATTRIBUTES: readonly NamedAttribute[] = [];
/** Never written, since a format can name only the kinds of part that its op has. */
const NO_LISTS: Lists<never> = [];

/** A part of an op that a format can name, as a list of items, with the syntax of one item. */
export interface Slot<Parsed = any, Printed = any> {
  readonly arity: Arity;
  get(state: ParsedOp): readonly Parsed[];
  set(state: ParsedOp, items: readonly Parsed[]): void;
  read(op: Operation): readonly Printed[];
  /** The same, for a slot whose one item is always at the same place. */
  readonly readOne?: (op: Operation) => Printed;
  startsHere(p: OpParser): boolean;
  parseItem(p: OpParser): Parsed;
  printItem(p: OpPrinter, item: Printed): string;
  readonly attribute?: AttributeField;
}

type ItemSyntax = Pick<Slot, "startsHere" | "parseItem" | "printItem">;

/** Where one kind of item is kept while it is parsed, and where it is found in an op. */
interface Store<Printed> {
  lists(state: ParsedOp): Lists<unknown>;
  all(op: Operation): readonly Printed[];
  at(op: Operation, index: number): Printed;
}

const OPERANDS: Store<Value> = {
  lists: (state) => state.operands,
  all: (op) => op.operands,
  at: (op, i) => op.operand(i),
};
const OPERAND_TYPES: Store<Type> = {
  lists: (state) => state.operandTypes,
  all: (op) => typesOf(op.operands),
  at: (op, i) => op.operand(i).type,
};
const RESULT_TYPES: Store<Type> = {
  lists: (state) => state.resultTypes,
  all: (op) => op.resultTypes,
  at: (op, i) => op.results[i].type,
};
const REGIONS: Store<Region> = {
  lists: (state) => state.regions,
  all: (op) => op.regions,
  at: (op, i) => op.regions[i],
};
const SUCCESSORS: Store<Block> = {
  lists: (state) => state.successors,
  all: (op) => op.successors,
  at: (op, i) => op.successors[i],
};

/** The index one past the last field stands for all fields together. */
function groupSlot<T>(
  groups: FieldGroups<unknown>,
  index: number,
  { lists, all, at }: Store<T>,
  syntax: ItemSyntax,
): Slot {
  const field = groups.fields[index];
  return {
    arity: field?.arity ?? "variadic",
    attribute: undefined,
    get: (state) => lists(state)[index] ?? [],
    set(state, parsed) {
      lists(state)[index] = parsed;
      state.hasUndivided ||= !field;
    },
    read: (op) => (field ? groups.slice(op, index, all(op)) : all(op)),
    readOne: field && groups.isFixed ? (op) => at(op, index) : undefined,
    startsHere: syntax.startsHere,
    parseItem: syntax.parseItem,
    printItem: syntax.printItem,
  };
}

const operandSyntax: ItemSyntax = {
  startsHere: (p) => p.atOperand(),
  parseItem: (p) => p.operand(),
  printItem: (p, value: Value) => p.value(value),
};

const successorSyntax: ItemSyntax = {
  startsHere: (p) => p.at(Token.Block),
  parseItem: (p) => p.successor(),
  printItem: (p, block: Block) => p.successor(block),
};

function regionSyntax(definition: AnyOpDefinition, singleBlock: boolean): ItemSyntax {
  return {
    startsHere: (p) => p.at("{"),
    parseItem: (p) => ensureTerminator(p.region(), p.builder, definition, singleBlock),
    printItem: (p, region: Region) => p.region(region, { showEmptyTerminator: !definition.spec.implicitTerminator }),
  };
}

/** A field whose types are all of one dialect's kind is spelled without that kind's name. */
function typeSyntax(spec: TypeSpec | undefined): ItemSyntax {
  const kind = spec instanceof TypeVariable ? spec.constraint : spec;
  const stripped = kind instanceof TypeDefinition && !kind.spec.alias ? (kind as TypeDefinition<any>) : undefined;
  return {
    startsHere: (p) => p.atType() || (stripped !== undefined && p.at("<")),
    parseItem: (p) => (stripped && !p.at(Token.Bang) ? stripped.get(stripped.parseBody(p)) : p.type()),
    printItem: (p, type: Type) => (stripped?.is(type) && stripped.printBody(type.parameters, p)) || p.type(type),
  };
}

function attributeSlot(field: AttributeField, qualified: boolean): Slot {
  const { name, of: kind } = field;
  const full = qualified || !kind.syntax;
  return {
    arity: field.arity === "optional" ? "optional" : "single",
    attribute: field,
    get(state) {
      const attribute = findAttribute(state.attributes, name) ?? field.fallback;
      return attribute ? [attribute] : [];
    },
    set(state, [attribute]) {
      if (attribute) state.attributes = withAttribute(state.attributes, name, attribute);
    },
    read(op) {
      const attribute = op.attribute(name) ?? field.fallback;
      return attribute ? [attribute] : [];
    },
    readOne: undefined,
    startsHere: (p) => (full ? p.atAttribute() : startsValue(kind, p)),
    parseItem: (p) => (full ? p.attribute() : kind.encode(parseValue(kind, p))),
    printItem: (p, attribute) => (full ? p.attribute(attribute) : printValue(kind, kind.decode(attribute), p)),
  };
}

function fieldIndex(groups: FieldGroups<unknown>, element: FormatElement): number {
  if (element.kind === "variable") return groups.indexOf(element.name);
  return element.kind === "directive" && element.name === `${groups.noun}s` ? groups.fields.length : -1;
}

/** The types of an operand or result field, or of all `operands` or `results`. */
export function typeSlot(definition: AnyOpDefinition, element: FormatElement, qualified = false): Slot {
  const { operands, results } = definition.layout;
  const isOperand = fieldIndex(operands, element) >= 0;
  const groups = isOperand ? operands : results;
  const index = fieldIndex(groups, element);
  if (index < 0) throw new TypeError(`${describe(element)} is no operand or result, so it has no type`);
  const syntax = typeSyntax(
    qualified || groups.fields[index]?.arity === "variadic" ? undefined : groups.fields[index]?.of,
  );
  return isOperand ? groupSlot(groups, index, OPERAND_TYPES, syntax) : groupSlot(groups, index, RESULT_TYPES, syntax);
}

export function slotOf(definition: AnyOpDefinition, element: FormatElement, qualified = false): Slot {
  const { operands, regions, successors, attributes } = definition.layout;
  if (element.kind === "directive" && element.name === "qualified") return slotOf(definition, element.args[0], true);
  if (element.kind === "directive" && element.name === "type") return typeSlot(definition, element.args[0], qualified);
  const attribute = attributes.find(({ name }) => element.kind === "variable" && name === element.name);
  if (attribute) return attributeSlot(attribute, qualified);
  const [operand, region, successor] = [operands, regions, successors].map((groups) => fieldIndex(groups, element));
  if (operand >= 0) return groupSlot(operands, operand, OPERANDS, operandSyntax);
  if (successor >= 0 && successors.fields.length > 0)
    return groupSlot(successors, successor, SUCCESSORS, successorSyntax);
  if (region < 0 || regions.fields.length === 0)
    throw new TypeError(`${describe(element)} is no operand, attribute, region or successor`);
  const syntax = regionSyntax(definition, regions.fields[region]?.of === "single-block");
  return groupSlot(regions, region, REGIONS, syntax);
}

function describe(element: FormatElement): string {
  return `'${"name" in element ? element.name : element.kind}'`;
}
