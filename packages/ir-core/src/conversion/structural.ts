import { findAttribute, type NamedAttribute, withAttribute } from "../builtin/attribute.ts";
import { ArrayAttr, DictionaryAttr, TypeAttr } from "../builtin/attributes.ts";
import { DenseArrayAttr } from "../builtin/elements.ts";
import type { Type } from "../builtin/type.ts";
import { i32 } from "../builtin/types.ts";
import type { FieldGroups } from "../define/field-groups.ts";
import { Terminator } from "../define/traits.ts";
import { CallLike, FunctionLike, type FunctionModel } from "../interfaces/calls.ts";
import { BranchLike, RegionBranchLike } from "../interfaces/control-flow.ts";
import { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import { typesOf, type Value } from "../ir/value.ts";
import type { Converter } from "./converter.ts";

/** Gives each part the `arg_attrs` or `res_attrs` entry of its whole. */
function spreadAttributes(
  attributes: readonly NamedAttribute[],
  name: string,
  types: readonly Type[],
  c: Converter,
): readonly NamedAttribute[] {
  const list = findAttribute(attributes, name);
  if (!(list instanceof ArrayAttr)) return attributes;
  const spread = types.flatMap((type, i) => c.types(type).map(() => list.elements[i] ?? DictionaryAttr.get([])));
  return withAttribute(attributes, name, ArrayAttr.get(spread));
}

function convertFunction({ operation, type, body }: FunctionModel, c: Converter): boolean {
  const attributes = spreadAttributes(operation.attributes, "arg_attrs", type.inputs, c);
  operation.attributes = spreadAttributes(attributes, "res_attrs", type.results, c);
  operation.setAttribute("function_type", TypeAttr.get(c.types(type)[0]));
  if (!body.isEmpty) c.convertArguments(body.entry);
  return true;
}

/** Replaces an op with one like it over the parts of its operands, results and block arguments. */
export function flattenOp(op: Operation, c: Converter): Operation {
  let { attributes } = op;
  const resize = (groups: FieldGroups<unknown>, values: readonly Value[]): void => {
    if (!groups.sizesAttribute) return;
    const sizes = groups.fields.map((_, i) => groups.slice(op, i, values).flatMap(({ type }) => c.types(type)).length);
    attributes = withAttribute(attributes, groups.sizesAttribute, DenseArrayAttr.ofIntegers(i32, sizes));
  };
  resize(op.definition.layout.operands, op.operands);
  resize(op.definition.layout.results, op.results);
  const call = CallLike.match(op);
  if (call) {
    attributes = spreadAttributes(attributes, "arg_attrs", typesOf(call.arguments.map(({ value }) => value)), c);
    attributes = spreadAttributes(attributes, "res_attrs", op.resultTypes, c);
  }
  const resultTypes = op.resultTypes.flatMap((type) => c.types(type));
  const flat = Builder.before(op).recreate(op, { operands: c.flat(op.operands), resultTypes, attributes });
  for (const region of flat.regions) if (!region.isEmpty) c.convertArguments(region.entry);
  c.replace(op, c.group(op.resultTypes, flat.results));
  return flat;
}

/** Whether each value whose type converts only travels along the op's edges, so that its parts can do the same. */
function onlyForwards(op: Operation, c: Converter): boolean {
  const edges = RegionBranchLike.match(op)?.edges;
  if (!edges) return false;
  const sent = new Set(edges.flatMap((edge) => edge.operands));
  const received = new Set(edges.flatMap((edge) => edge.inputs));
  const inputs = [...op.results, ...op.regions.flatMap((region) => region.blocks[0]?.arguments ?? [])];
  return (
    op.operandUses.every((use) => c.types(use.value.type).length === 1 || sent.has(use)) &&
    inputs.every((value) => c.types(value.type).length === 1 || received.has(value))
  );
}

/** Converts an op that only passes values on: a function, a call, a branch, a region op or one's terminator. */
export function convertStructure(op: Operation, c: Converter, flattened: WeakSet<Operation>): boolean {
  const callable = FunctionLike.match(op);
  if (callable) return !c.keeps(callable.type) && convertFunction(callable, c);

  if (op.successors.length > 0) {
    const { revision } = op.context;
    for (let i = 0; i < op.successors.length; i++) {
      const branch = BranchLike.match(op);
      const values = branch?.successorOperands(i).map((use) => use.value) ?? [];
      if (values.some(({ type }) => !c.keeps(type))) branch?.setSuccessorOperands(i, c.flat(values));
    }
    return op.context.revision !== revision;
  }

  const parent = op.parentOp;
  const leaves = op.hasTrait(Terminator) && parent && (flattened.has(parent) || FunctionLike.match(parent));
  if (!(leaves || CallLike.match(op) || onlyForwards(op, c))) return false;
  flattened.add(flattenOp(op, c));
  return true;
}
