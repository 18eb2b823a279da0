import { withAttribute } from "../builtin/attribute.ts";
import { UnitAttr } from "../builtin/attributes.ts";
import { Flag } from "../define/attribute-kinds.ts";
import { assemble, givenType, impliedType, withDefaults } from "../define/build.ts";
import type { FieldGroups } from "../define/field-groups.ts";
import type { AnyOpDefinition } from "../define/op.ts";
import { variableOf } from "../define/type-constraints.ts";
import { count } from "../diagnostics/diagnostic.ts";
import type { Operation } from "../ir/operation.ts";
import { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";
import type { OperandName, OpParser } from "../text/op-parser.ts";
import type { OpPrinter } from "../text/op-printer.ts";
import { compileFormat, type Piece } from "./compile.ts";
import type { FormatElement } from "./elements.ts";
import { ParsedOp, type Slot, slotOf, typeSlot } from "./op-slots.ts";

/**
 * A piece of hand-written syntax inside a format: `custom<Name>($operands, $attribute, type($result), ref($other))`.
 *
 * Each argument is a list for a variadic field, possibly undefined for an optional one, and otherwise one item.
 * An attribute is its plain value. An operand is an `OperandName` when parsed and a `Value` when printed.
 */
export interface Directive {
  /**
   * Receives the `ref(...)` arguments and returns the others, in order. Where the directive opens an optional group,
   * it returns undefined when its syntax is not there.
   */
  parse(p: OpParser, ...references: any[]): readonly unknown[] | undefined;
  /** Receives all arguments. */
  print(p: OpPrinter, ...args: any[]): string;
}

const NO_NAMES: readonly OperandName[] = [];

type OpPiece = Piece<OpParser, ParsedOp, OpPrinter, Operation>;

/** The custom syntax of an op. */
export interface OpSyntax {
  parse(p: OpParser): Operation;
  print(p: OpPrinter, op: Operation): string;
}

function isPresent(slot: Slot, op: Operation): boolean {
  const [first] = slot.read(op);
  return first !== undefined && first !== slot.attribute?.fallback && !(first instanceof Region && first.isEmpty);
}

function slotPiece(slot: Slot): OpPiece {
  const parseMany = (p: OpParser, state: ParsedOp): void =>
    slot.set(
      state,
      p.commaSeparated(() => slot.parseItem(p)),
    );
  const parseOne = (p: OpParser, state: ParsedOp): void => slot.set(state, [slot.parseItem(p)]);
  const parse = slot.arity === "variadic" ? parseMany : parseOne;
  const printAll = (p: OpPrinter, op: Operation): string => {
    const items = slot.read(op);
    return items.length === 1 ? slot.printItem(p, items[0]) : items.map((item) => slot.printItem(p, item)).join(", ");
  };
  const { readOne, printItem } = slot;
  const parseIfPresent = (p: OpParser, state: ParsedOp): boolean => {
    const present = slot.startsHere(p);
    if (present) parse(p, state);
    return present;
  };
  return {
    parse: slot.arity === "single" ? parse : parseIfPresent,
    parseRequired: slot.attribute && parse,
    parseIfPresent,
    print: readOne ? (p, op) => printItem(p, readOne(op)) : printAll,
    isPresent: (op) => isPresent(slot, op),
    setFlag: slot.attribute?.of === Flag.of ? (state) => slot.set(state, [UnitAttr.instance]) : undefined,
  };
}

function customPiece(
  definition: AnyOpDefinition,
  name: string,
  args: readonly FormatElement[],
): OpPiece & { slots: Slot[] } {
  const directive = definition.spec.directives?.[name];
  if (!directive) throw new TypeError(`'directives' has no '${name}'`);
  const isReference = args.map((arg) => arg.kind === "directive" && arg.name === "ref");
  const slots = args.map((arg, i) => slotOf(definition, isReference[i] && "args" in arg ? arg.args[0] : arg));
  const [references, owned] = [true, false].map((wanted) => slots.filter((_, i) => isReference[i] === wanted));
  const toArgument = (slot: Slot, items: readonly any[]): unknown => {
    const field = slot.attribute;
    if (field) return items[0] === field.fallback ? field.value : field.of.decode(items[0]);
    return slot.arity === "variadic" ? items : items[0];
  };
  const parseIfPresent = (p: OpParser, state: ParsedOp): boolean => {
    const parsed = directive.parse(p, ...references.map((slot) => toArgument(slot, slot.get(state))));
    parsed?.forEach((value, i) => {
      const slot = owned[i];
      if (value === undefined || (slot.attribute?.of === Flag.of && !value)) return;
      slot.set(
        state,
        slot.attribute ? [slot.attribute.of.encode(value)] : slot.arity === "variadic" ? (value as unknown[]) : [value],
      );
    });
    return parsed !== undefined;
  };
  return {
    slots,
    parse: parseIfPresent,
    parseIfPresent,
    print: (p, op) => directive.print(p, ...slots.map((slot) => toArgument(slot, slot.read(op)))),
    isPresent: (op) => owned.some((slot) => isPresent(slot, op)),
  };
}

function functionTypePiece(inputs: Slot, results: Slot): OpPiece {
  return {
    parse(p, state) {
      const type = p.functionType();
      inputs.set(state, type.inputs);
      results.set(state, type.results);
    },
    print: (p, op) => p.functionType(inputs.read(op), results.read(op)),
  };
}

function dictionaryPiece(spelled: readonly string[], withKeyword: boolean): OpPiece {
  return {
    spacesItself: true,
    parse(p, state) {
      if (!p.at(withKeyword ? "attributes" : "{")) return;
      for (const { name, value } of withKeyword ? p.keywordAttributes() : p.optionalAttributes()) {
        state.attributes = withAttribute(state.attributes, name, value);
      }
    },
    print: (p, op) => (withKeyword ? p.keywordAttributes(op, spelled) : p.attributes(op, spelled)),
  };
}

function compileOpFormat(definition: AnyOpDefinition, format: string): OpSyntax {
  const spelled: string[] = [];
  const note = (slot: Slot): Slot => {
    if (slot.attribute) spelled.push(slot.attribute.name);
    return slot;
  };
  const compiled = compileFormat(definition.name, format, (element): OpPiece => {
    if (element.kind === "custom") {
      const piece = customPiece(definition, element.name, element.args);
      piece.slots.forEach(note);
      return piece;
    }
    if (element.kind === "directive" && element.name.startsWith("attr-dict")) {
      return dictionaryPiece(spelled, element.name === "attr-dict-with-keyword");
    }
    if (element.kind === "directive" && element.name === "functional-type") {
      return functionTypePiece(typeSlot(definition, element.args[0]), typeSlot(definition, element.args[1]));
    }
    return slotPiece(note(slotOf(definition, element)));
  });
  return {
    parse(p) {
      const state = new ParsedOp(definition.layout);
      compiled.parse(p, state);
      if (state.hasUndivided) distributeAll(definition, p, state);
      return finish(definition, p, state);
    },
    print: compiled.print,
  };
}

/** Divides what `operands`, `type(results)` and their kin have read among the fields. */
function distribute<T>(
  p: OpParser,
  groups: FieldGroups<unknown>,
  lists: (readonly T[] | undefined)[],
  sizes?: number[],
): void {
  const all = lists[groups.fields.length];
  if (!all) return;
  lists.length = 0;
  const division = sizes ?? groups.divide(all.length);
  if (!division) throw p.opError(groups.expectation(all.length));
  let start = 0;
  for (const [i, size] of division.entries()) {
    lists.push(all.slice(start, i === division.length - 1 ? undefined : start + size));
    start += size;
  }
  if (division.length === 0 && all.length > 0) throw p.opError(groups.expectation(all.length));
}

/** What `operands`, `type(results)` and their kin have read goes to the fields. */
function distributeAll(definition: AnyOpDefinition, p: OpParser, state: ParsedOp): void {
  const { operands, results, regions, successors } = definition.layout;
  distribute(p, operands, state.operands);
  distribute(p, operands, state.operandTypes, sizesOf(operands, state.operands));
  distribute(p, results, state.resultTypes);
  distribute(p, regions, state.regions);
  distribute(p, successors, state.successors);
}

function resolveOperands(definition: AnyOpDefinition, p: OpParser, state: ParsedOp): Value[] {
  const { operands, results } = definition.layout;
  let total = 0;
  for (let i = 0; i < operands.fields.length; i++) total += state.operands[i]?.length ?? 0;
  const values = new Array<Value>(total);
  for (let i = 0, next = 0; i < operands.fields.length; i++) {
    const names = state.operands[i] ?? NO_NAMES;
    const types = state.operandTypes[i];
    if (types) {
      if (types.length !== names.length)
        throw p.opError(`has ${count(names.length, "operand")} for ${count(types.length, "type")}`);
      for (let j = 0; j < names.length; j++) values[next++] = p.resolve(names[j], types[j]);
    } else if (names.length > 0) {
      const { name, of: spec } = operands.fields[i];
      const variable = variableOf(spec);
      const type = impliedType(
        definition,
        spec,
        variable &&
          (givenType(operands, state.operandTypes, variable) ?? givenType(results, state.resultTypes, variable)),
      );
      if (!type) throw p.opError(`needs the type of '${name}'`);
      for (let j = 0; j < names.length; j++) values[next++] = p.resolve(names[j], type);
    }
  }
  return values;
}

function sizesOf({ fields }: FieldGroups<unknown>, lists: readonly (readonly unknown[] | undefined)[]): number[] {
  return fields.map((_, i) => lists[i]?.length ?? 0);
}

function regionsOf({ fields }: FieldGroups<unknown>, state: ParsedOp): Region[] {
  return fields.flatMap(({ arity }, i) => state.regions[i] ?? (arity === "single" ? [new Region()] : []));
}

function finish(definition: AnyOpDefinition, p: OpParser, state: ParsedOp): Operation {
  const { operands, regions, successors } = definition.layout;
  return assemble(definition, p.context, p.opLocation, {
    operands: resolveOperands(definition, p, state),
    operandSizes: operands.sizesAttribute ? sizesOf(operands, state.operands) : undefined,
    givenTypes: state.resultTypes,
    attributes: withDefaults(definition, state.attributes),
    regions: regions.fields.length > 0 ? regionsOf(regions, state) : undefined,
    successors: successors.fields.length > 0 ? state.successors.flatMap((blocks) => blocks ?? []) : undefined,
  });
}

/** The custom syntax of an op, compiled on first use. Nothing for an op that has only the generic form. */
export function syntaxOf(definition: AnyOpDefinition): OpSyntax | undefined {
  if (definition.syntax) return definition.syntax;
  const { format, parse, print } = definition.spec;
  if (format !== undefined) definition.syntax = compileOpFormat(definition, format);
  else if (parse && print) {
    definition.syntax = {
      parse: (p) => definition.build(p.context, p.opLocation, parse(p)),
      print: (p, op) => print(definition.view(op), p),
    };
  }
  return definition.syntax;
}
