import { sameItems, type Type } from "../builtin/type.ts";
import type { Operation } from "../ir/operation.ts";
import { typesOf, type Value } from "../ir/value.ts";
import type { FieldGroups } from "./field-groups.ts";
import type { OpLayout } from "./op.ts";
import { accepts, DerivedType, summaryOf, type TypeSpec, variableOf } from "./type-constraints.ts";

function checkCount(op: Operation, groups: FieldGroups<unknown>, total: number): void {
  const mismatch = groups.mismatch(op, total);
  if (mismatch) throw op.error(mismatch);
}

function valueAt(op: Operation, groups: FieldGroups<TypeSpec>, index: number): Value {
  return groups.noun === "operand" ? op.operandUses[index].value : op.results[index];
}

function totalOf(op: Operation, groups: FieldGroups<TypeSpec>): number {
  return groups.noun === "operand" ? op.operandUses.length : op.results.length;
}

/** The type of the first value that a variable is declared on. */
export function binding(op: Operation, groups: FieldGroups<TypeSpec>, variable: TypeSpec): Type | undefined {
  const total = totalOf(op, groups);
  for (let i = 0; i < groups.fields.length; i++) {
    if (groups.fields[i].of === variable && groups.size(op, i, total) > 0)
      return valueAt(op, groups, groups.start(op, i, total)).type;
  }
  return undefined;
}

function checkTypes(op: Operation, groups: FieldGroups<TypeSpec>, hasResults: boolean): void {
  const { operands, results } = op.definition.layout;
  const total = totalOf(op, groups);
  for (let i = 0, next = 0; i < groups.fields.length; i++) {
    const { name, of: spec } = groups.fields[i];
    const variable = variableOf(spec);
    let required =
      variable && (binding(op, operands, variable) ?? (hasResults ? binding(op, results, variable) : undefined));
    if (required && spec instanceof DerivedType) required = variable!.is(required) ? spec.derive(required) : undefined;

    for (const end = next + groups.size(op, i, total); next < end; next++) {
      const { type } = valueAt(op, groups, next);
      if (!accepts(spec, type)) throw op.error(`${groups.noun} '${name}' must be ${summaryOf(spec)}, got ${type}`);
      if (required && type !== required) {
        const reason = spec instanceof DerivedType ? spec.summary : "like the fields that share its type";
        throw op.error(`${groups.noun} '${name}' must be of type ${required}, ${reason}, got ${type}`);
      }
    }
  }
}

function checkAttributes(op: Operation): void {
  for (const { name, arity, of: kind, fallback } of op.definition.layout.attributes) {
    const attribute = op.attribute(name);
    if (!attribute && arity === "single") throw op.error(`needs the attribute '${name}', ${kind.summary}`);
    if (attribute && attribute !== fallback && !kind.is(attribute)) {
      throw op.error(`attribute '${name}' must be ${kind.summary}, got ${attribute}`);
    }
  }
}

function checkRegions(op: Operation): void {
  const { regions } = op.definition.layout;
  checkCount(op, regions, op.regions.length);
  for (let i = 0; i < regions.fields.length; i++) {
    const { name, of: shape } = regions.fields[i];
    for (const { blocks } of regions.slice(op, i, op.regions)) {
      if (shape === "single-block" ? blocks.length !== 1 : shape === "at-most-one-block" && blocks.length > 1) {
        throw op.error(
          `region '${name}' must have ${shape === "single-block" ? "" : "at most "}one block, got ${blocks.length}`,
        );
      }
    }
  }
  const terminator = op.definition.spec.implicitTerminator?.();
  if (terminator && op.regions.some(({ blocks }) => blocks.length === 1 && !terminator.is(blocks[0].last))) {
    throw op.error(`expects its regions to end in '${terminator.name}'`);
  }
}

/** Checks what `inferResultTypes` may rely on: the operands and the attributes. */
export function verifyInputs(op: Operation): void {
  const { operands } = op.definition.layout;
  checkCount(op, operands, op.operandUses.length);
  checkAttributes(op);
  checkTypes(op, operands, false);
}

function isLeaf(op: Operation): boolean {
  return op.regions.length === 0 && op.successors.length === 0;
}

/** Ops of one kind mostly repeat their types, and what held for the last one holds again. */
function hasSameSignature(op: Operation, { attributes, operands, results }: OpLayout["verified"]): boolean {
  if (!attributes || !isLeaf(op) || op.operandUses.length !== operands.length || op.results.length !== results.length)
    return false;
  for (let i = 0; i < operands.length; i++) if (op.operandUses[i].value.type !== operands[i]) return false;
  for (let i = 0; i < results.length; i++) if (op.results[i].type !== results[i]) return false;
  return true;
}

/** Holds an operation to the fields of its declaration. */
export function verifyDeclared(op: Operation): void {
  const { definition } = op;
  const { operands, results, successors, verified } = definition.layout;
  const hasSizes = operands.sizesAttribute !== undefined || results.sizesAttribute !== undefined;
  const hasSameAttributes = op.attributes === verified.attributes;
  if (!hasSameSignature(op, verified) || (hasSizes && !hasSameAttributes)) {
    checkCount(op, operands, op.operandUses.length);
    checkCount(op, results, op.results.length);
    checkCount(op, successors, op.successors.length);
    checkRegions(op);
    checkAttributes(op);
    checkTypes(op, operands, true);
    checkTypes(op, results, true);
    if (isLeaf(op))
      Object.assign(verified, { attributes: op.attributes, operands: typesOf(op.operands), results: op.resultTypes });
  } else if (!hasSameAttributes) checkAttributes(op);

  const inferred = definition.spec.inferResultTypes?.(definition.view(op), op);
  if (inferred && !sameItems(inferred, op.resultTypes)) {
    throw op.error(`must have the result types (${inferred.join(", ")}), got (${op.resultTypes.join(", ")})`);
  }
}
