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
import { typesOf, type Value } from "../ir/value.ts";
import type { FieldGroups } from "./field-groups.ts";
import type { Field } from "./fields.ts";
import type { AnyOpDefinition, AttributeField } from "./op.ts";
import { DerivedType, type TypeSpec, TypeVariable } from "./type-constraints.ts";
import { verifyInputs } from "./verify-declared.ts";

/** An op's parts field by field. Result types that are missing are inferred. */
export interface GroupedParts {
  readonly operands: readonly (readonly Value[])[];
  readonly resultTypes: readonly (readonly Type[] | undefined)[];
  readonly attributes: readonly NamedAttribute[];
  readonly regions: readonly Region[];
  readonly successors: readonly Block[];
}

/** The types that are known so far, for each operand field and each result field. */
export interface KnownTypes {
  readonly operands: readonly (readonly Type[] | undefined)[];
  readonly results: readonly (readonly Type[] | undefined)[];
}

/** The type that the declaration gives a field, from the types of the others. */
export function impliedType(definition: AnyOpDefinition, spec: TypeSpec, known: KnownTypes): Type | undefined {
  if (spec instanceof Type) return spec;
  const variable = spec instanceof DerivedType ? spec.variable : spec;
  if (!(variable instanceof TypeVariable)) return undefined;
  const { operands, results } = definition.layout;
  const type = boundType(operands, known.operands, variable) ?? boundType(results, known.results, variable);
  if (!type || !(spec instanceof DerivedType)) return type;
  if (!variable.is(type)) throw new TerraceError(`'${definition.name}' op expects ${variable.summary}, got ${type}`);
  return spec.derive(type);
}

function boundType(
  { fields }: FieldGroups<TypeSpec>,
  types: KnownTypes["operands"],
  variable: TypeSpec,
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
  definition: AnyOpDefinition,
  attributes: readonly NamedAttribute[],
): readonly NamedAttribute[] {
  for (const { name, stored, fallback } of definition.layout.attributes) {
    if (stored && !findAttribute(attributes, name)) attributes = withAttribute(attributes, name, fallback);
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
  let attributes = withDefaults(definition, parts.attributes);
  if (operands.sizesAttribute) attributes = withAttribute(attributes, operands.sizesAttribute, sizesOf(parts.operands));
  const { regions, successors } = parts;
  const op = new Operation(context, definition, location, {
    operands: concatenate(parts.operands),
    attributes,
    regions,
    successors,
  });
  try {
    const infer = definition.spec.inferResultTypes;
    if (infer && parts.resultTypes.every((types) => types === undefined)) {
      verifyInputs(op);
      op.createResults(infer(definition.view(op), op));
    } else {
      const types = resultTypes(op, parts);
      if (results.sizesAttribute) op.attributes = withAttribute(op.attributes, results.sizesAttribute, sizesOf(types));
      op.createResults(concatenate(types));
    }
  } catch (error) {
    op.dropReferences();
    throw locate(error, location);
  }
  return op;
}

function resultTypes(op: Operation, parts: GroupedParts): (readonly Type[])[] {
  let known: KnownTypes | undefined;
  return op.definition.layout.results.fields.map((field, i) => {
    const given = parts.resultTypes[i];
    if (given || field.arity !== "single") return given ?? [];
    known ??= { operands: parts.operands.map(typesOf), results: parts.resultTypes };
    const type = impliedType(op.definition, field.of, known);
    if (!type) throw op.error(`needs the type of its result '${field.name}'`);
    return [type];
  });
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
  for (const { name, value } of (fields.attributes ?? []) as NamedAttribute[])
    attributes = withAttribute(attributes, name, value);
  for (const field of layout.attributes) {
    const value = fields[field.name];
    if (value !== undefined) attributes = withAttribute(attributes, field.name, encode(field, value));
  }
  const operands = layout.operands.fields.map((field) => {
    if (field.arity === "single" && !fields[field.name]) {
      throw new TerraceError(`'${definition.name}' op needs its operand '${field.name}'`, location);
    }
    return itemsOf<Value>(field, fields[field.name]);
  });
  return assemble(definition, context, location, {
    operands,
    attributes,
    resultTypes: layout.results.fields.map((field) =>
      fields[field.name] ? itemsOf<Type>(field, fields[field.name]) : undefined,
    ),
    regions: layout.regions.fields.flatMap((field) =>
      itemsOf<Region>(field, fields[field.name] ?? (field.arity === "single" ? new Region() : undefined)),
    ),
    successors: layout.successors.fields.flatMap((field) => itemsOf<Block>(field, fields[field.name])),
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
