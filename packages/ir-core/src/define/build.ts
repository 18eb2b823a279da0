import { type Attribute, findAttribute, type NamedAttribute, withAttribute } from "../builtin/attribute.ts";
import { DenseArrayAttr } from "../builtin/elements.ts";
import { Type } from "../builtin/type.ts";
import { i32 } from "../builtin/types.ts";
import { locate, TerraceError } from "../diagnostics/diagnostic.ts";
import type { Block } from "../ir/block.ts";
import type { Context } from "../ir/context.ts";
import type { Location } from "../ir/location.ts";
import { Operation } from "../ir/operation.ts";
import { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";
import type { FieldGroups } from "./field-groups.ts";
import type { Field } from "./fields.ts";
import type { AnyOpDefinition, AttributeField } from "./op.ts";
import { DerivedType, type TypeSpec, variableOf } from "./type-constraints.ts";
import { binding, verifyInputs } from "./verify-declared.ts";

/** An op's parts. Result types come field by field, and those that are missing are inferred. */
export interface GroupedParts {
  readonly operands: readonly Value[];
  /** How many operands each field has, where an attribute records that. */
  readonly operandSizes: readonly number[] | undefined;
  readonly givenTypes: TypeLists;
  /** With the defaults that are stored. */
  readonly attributes: readonly NamedAttribute[];
  readonly regions: readonly Region[] | undefined;
  readonly successors: readonly Block[] | undefined;
}

/** The types that are known so far, for each field. */
export type TypeLists = readonly (readonly Type[] | undefined)[];

/** The type that the declaration gives a field, where its variable, if it has one, stands for `bound`. */
export function impliedType(definition: AnyOpDefinition, spec: TypeSpec, bound: Type | undefined): Type | undefined {
  if (spec instanceof Type) return spec;
  if (!bound || !(spec instanceof DerivedType)) return bound;
  if (!spec.variable.is(bound))
    throw new TerraceError(`'${definition.name}' op expects ${spec.variable.summary}, got ${bound}`);
  return spec.derive(bound);
}

/** The first of the given types that a variable is declared on. */
export function givenType(
  { fields }: FieldGroups<TypeSpec>,
  types: TypeLists,
  variable: TypeSpec | undefined,
): Type | undefined {
  for (let i = 0; i < fields.length; i++) if (fields[i].of === variable && types[i]?.length) return types[i]![0];
  return undefined;
}

export function concatenate<T>(groups: readonly (readonly T[])[]): readonly T[] {
  if (groups.length === 1) return groups[0];
  const all: T[] = [];
  for (const group of groups) for (const item of group) all.push(item);
  return all;
}

function sizesOf(groups: readonly (readonly unknown[])[]): Attribute {
  return DenseArrayAttr.ofIntegers(
    i32,
    groups.map((group) => group.length),
  );
}

/** Adds the defaults that are stored. */
export function withDefaults(
  { layout: { defaults } }: AnyOpDefinition,
  attributes: readonly NamedAttribute[],
): readonly NamedAttribute[] {
  if (attributes.length === 0) return defaults;
  for (let i = 0; i < defaults.length; i++) {
    const { name, value } = defaults[i];
    if (!findAttribute(attributes, name)) attributes = withAttribute(attributes, name, value);
  }
  return attributes;
}

export function assemble(
  definition: AnyOpDefinition,
  context: Context,
  location: Location,
  parts: GroupedParts,
): Operation {
  const { operands, results } = definition.layout;
  const op = new Operation(context, definition, location, parts);
  if (operands.sizesAttribute)
    op.attributes = withAttribute(
      op.attributes,
      operands.sizesAttribute,
      DenseArrayAttr.ofIntegers(i32, parts.operandSizes!),
    );
  try {
    const infer = definition.spec.inferResultTypes;
    if (infer && parts.givenTypes.every(isMissing)) {
      verifyInputs(op);
      op.createResults(infer(definition.view(op), op));
    } else if (results.fields.length === 1) op.createResults(resultTypes(op, 0, parts.givenTypes));
    else if (results.fields.length > 1) createResultGroups(op, parts.givenTypes);
  } catch (error) {
    op.dropReferences();
    throw locate(error, location);
  }
  return op;
}

function isMissing(types: readonly Type[] | undefined): boolean {
  return types === undefined;
}

function createResultGroups(op: Operation, given: TypeLists): void {
  const { fields, sizesAttribute } = op.definition.layout.results;
  const types = fields.map((_, i) => resultTypes(op, i, given));
  if (sizesAttribute) op.attributes = withAttribute(op.attributes, sizesAttribute, sizesOf(types));
  op.createResults(concatenate(types));
}

function resultTypes(op: Operation, index: number, given: TypeLists): readonly Type[] {
  const { operands, results } = op.definition.layout;
  const { name, arity, of: spec } = results.fields[index];
  if (given[index] || arity !== "single") return given[index] ?? [];
  const variable = variableOf(spec);
  const type = impliedType(
    op.definition,
    spec,
    variable && (binding(op, operands, variable) ?? givenType(results, given, variable)),
  );
  if (!type) throw op.error(`needs the type of its result '${name}'`);
  return [type];
}

function itemsOf<T>({ arity }: Field<unknown>, given: unknown): readonly T[] {
  return given === undefined ? [] : arity === "variadic" ? (given as T[]) : [given as T];
}

function encode(field: AttributeField, value: unknown): Attribute | undefined {
  const attribute = value === undefined ? field.fallback : field.of.encode(value);
  return attribute === field.fallback && !field.stored ? undefined : attribute;
}

export function buildOp(
  definition: AnyOpDefinition,
  context: Context,
  location: Location,
  fields: Record<string, unknown>,
): Operation {
  const { layout } = definition;
  let attributes: readonly NamedAttribute[] = [];
  if (fields.attributes)
    for (const { name, value } of fields.attributes as NamedAttribute[])
      attributes = withAttribute(attributes, name, value);
  for (const field of layout.attributes) {
    const value = fields[field.name];
    if (value !== undefined) attributes = withAttribute(attributes, field.name, encode(field, value));
  }
  const operands: Value[] = [];
  for (const { name, arity } of layout.operands.fields) {
    const given = fields[name];
    if (arity === "single" && !given)
      throw new TerraceError(`'${definition.name}' op needs its operand '${name}'`, location);
    if (given && arity === "variadic") for (const value of given as Value[]) operands.push(value);
    else if (given) operands.push(given as Value);
  }
  const { regions, successors } = layout;
  return assemble(definition, context, location, {
    operands,
    operandSizes: layout.operands.sizesAttribute
      ? layout.operands.fields.map((field) => itemsOf(field, fields[field.name]).length)
      : undefined,
    givenTypes: layout.results.fields.map((field) =>
      fields[field.name] ? itemsOf<Type>(field, fields[field.name]) : undefined,
    ),
    attributes: withDefaults(definition, attributes),
    regions:
      regions.fields.length > 0
        ? regions.fields.flatMap((field) =>
            itemsOf<Region>(field, fields[field.name] ?? (field.arity === "single" ? new Region() : undefined)),
          )
        : undefined,
    successors:
      successors.fields.length > 0
        ? successors.fields.flatMap((field) => itemsOf<Block>(field, fields[field.name]))
        : undefined,
  });
}

export function updateOp(definition: AnyOpDefinition, op: Operation, fields: Record<string, unknown>): void {
  const { operands, successors, attributes } = definition.layout;
  const regroup = <T>(groups: FieldGroups<unknown>, current: readonly T[]): (readonly T[])[] =>
    groups.fields.map((field, i) =>
      field.name in fields ? itemsOf<T>(field, fields[field.name]) : groups.slice(op, i, current),
    );

  if (operands.fields.some(({ name }) => name in fields)) {
    const groups = regroup(operands, op.operands);
    op.setOperands(concatenate(groups));
    if (operands.sizesAttribute) op.setAttribute(operands.sizesAttribute, sizesOf(groups));
  }
  if (successors.fields.some(({ name }) => name in fields))
    op.setSuccessors(concatenate(regroup(successors, op.successors)));
  for (const field of attributes)
    if (field.name in fields) op.setAttribute(field.name, encode(field, fields[field.name]));
}
