import { contiguousStrides, DYNAMIC, Elementwise, indexType, isScalar, type Type } from "@terrace-ir/ir-core";
import { type Expression, formsOf, partsOf, type Reference, restsOf } from "./expression.ts";
import type { Variable } from "./linear.ts";
import type { Statement } from "./statement.ts";

export function bytesOf(type: Type): number {
  return isScalar(type) ? Math.ceil(type.width / 8) : 16;
}

/** For each form of a reference, how many elements lie between neighbours, or `DYNAMIC`. */
export function stridesOf({ buffer, copy }: Reference): readonly number[] {
  if (buffer.memref) return buffer.memref.type.strided?.strides ?? buffer.memref.type.shape.map(() => DYNAMIC);
  return contiguousStrides([...copy, ...buffer.shape].map(() => DYNAMIC));
}

/** 1 or -1 if consecutive values of a counter pick neighbouring elements that one vector access can cover, and else 0. */
export function directionAlong(reference: Reference, variable: Variable): number {
  const forms = formsOf(reference);
  const steps = forms.map((form) => form.coefficient(variable));
  const last = steps.pop() ?? 0;
  const { element } = reference.buffer;
  const isDense = stridesOf(reference).at(-1) === 1 && isScalar(element) && [8, 16, 32, 64].includes(element.width);
  const isAlone =
    steps.every((step) => step === 0) && restsOf(reference).every((rest) => !rest.variables.has(variable));
  return isDense && isAlone && Math.abs(last) === 1 ? last : 0;
}

/** The parts of a statement's value that become vectors. Subscripts and affine maps are computed lane by lane. */
function vectorParts({ value }: Statement, variable: Variable): Expression[] {
  return partsOf([value], ({ kind }) => kind === "op").filter(({ variables }) => variables.has(variable));
}

/** The op that keeps a statement from running in vectors along a counter, if there is one. */
export function scalarOnly(statement: Statement, variable: Variable): Expression | undefined {
  const isMappable = (part: Expression): boolean =>
    part.kind !== "op" ||
    (part.op.hasTrait(Elementwise) &&
      part.op.regions.length === 0 &&
      [...part.op.resultTypes, ...part.inputs.map(({ type }) => type)].every(isScalar));
  const parts = [statement.value, ...vectorParts(statement, variable)];
  return parts.find((part) => !isScalar(part.type) || (part.variables.has(variable) && !isMappable(part)));
}

/** How many lanes fill a register with the widest numbers of some statements; 1 if they cannot run in vectors. */
export function lanesFor(statements: readonly Statement[], variable: Variable, vectorBits: number): number {
  if (statements.some((statement) => scalarOnly(statement, variable))) return 1;
  const types = statements.flatMap((statement) => [
    statement.value.type,
    ...vectorParts(statement, variable).flatMap(({ type }) => (type === indexType ? [] : type)),
  ]);
  return Math.max(1, 2 ** Math.floor(Math.log2(vectorBits / 8 / Math.max(...types.map(bytesOf)))));
}
