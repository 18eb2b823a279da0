import type { AffineMap, Location, MemRefType, Operation, Type, Value } from "@terrace-ir/ir-core";
import type { Access } from "../../../analysis/access.ts";
import { type Linear, newId, type Variable } from "./linear.ts";

/** A memref of the program, or a temporary, whose place and size the schedule decides. */
export interface Buffer {
  readonly id: number;
  readonly element: Type;
  readonly memref?: Value<MemRefType>;
  /** For a temporary, the sizes of each of its copies. */
  readonly shape: readonly Linear[];
}

export function newTemporary(element: Type, shape: readonly Linear[] = []): Buffer {
  return { id: newId(), element, shape };
}

/** `form + rest`, where `rest` is what is not linear. */
export interface Subscript {
  readonly form: Linear;
  readonly rest?: Expression;
}

/** An element of a buffer. */
export interface Reference {
  readonly buffer: Buffer;
  /** Which copy of a temporary: there is one for each iteration of the loops that it is private to. */
  readonly copy: readonly Linear[];
  readonly subscripts: readonly Subscript[];
  /** The load or store that it stands for. */
  readonly access?: Access;
  readonly location: Location;
}

type Shape =
  | { readonly kind: "outside"; readonly value: Value }
  | { readonly kind: "index"; readonly form: Linear }
  | { readonly kind: "load"; readonly reference: Reference }
  /** `inputs` are the values that the op uses, in its regions too, and `operands` what they are. */
  | { readonly kind: "op"; readonly op: Operation; readonly result: number; readonly inputs: readonly Value[] }
  | { readonly kind: "map"; readonly map: AffineMap; readonly pick: "min" | "max" };

/** A value as a function of loop counters and memory. Equal parts may be shared. */
export type Expression = Shape & {
  readonly id: number;
  readonly type: Type;
  readonly operands: readonly Expression[];
  readonly variables: ReadonlySet<Variable>;
  readonly reads: ReadonlySet<Reference>;
};

/** The forms that pick an element, the copy first. */
export function formsOf({ copy, subscripts }: Reference): Linear[] {
  return [...copy, ...subscripts.map(({ form }) => form)];
}

export function restsOf({ subscripts }: Reference): Expression[] {
  return subscripts.flatMap(({ rest }) => rest ?? []);
}

const variableSets = new WeakMap<Reference, ReadonlySet<Variable>>();

export function variablesOf(reference: Reference): ReadonlySet<Variable> {
  const variables =
    variableSets.get(reference) ??
    new Set([
      ...formsOf(reference).flatMap((form) => form.variables),
      ...restsOf(reference).flatMap((rest) => [...rest.variables]),
    ]);
  variableSets.set(reference, variables);
  return variables;
}

/** A text that two references share only if they have the same subscripts. */
export function addressOf(reference: Reference): string {
  const rests = reference.subscripts.map(({ rest }) => rest?.id);
  return `${reference.buffer.id}[${formsOf(reference).map(({ key }) => key)}|${rests}]`;
}

export function expression(shape: Shape, type: Type, given: readonly Expression[] = []): Expression {
  const operands = shape.kind === "load" ? restsOf(shape.reference) : given;
  const own = shape.kind === "load" ? variablesOf(shape.reference) : shape.kind === "index" ? shape.form.variables : [];
  return {
    ...shape,
    id: newId(),
    type,
    operands,
    variables: new Set([...own, ...operands.flatMap(({ variables }) => [...variables])]),
    reads: new Set([
      ...(shape.kind === "load" ? [shape.reference] : []),
      ...operands.flatMap(({ reads }) => [...reads]),
    ]),
  };
}

export function load(reference: Reference): Expression {
  return expression({ kind: "load", reference }, reference.buffer.element);
}

/** Each part of some expressions once, operands first. It goes into the operands of those that `enters` takes. */
export function partsOf(
  roots: readonly Expression[],
  enters: (part: Expression) => boolean = () => true,
): Expression[] {
  const parts = new Set<Expression>();
  const visit = (part: Expression): void => {
    if (parts.has(part)) return;
    if (enters(part)) part.operands.forEach(visit);
    parts.add(part);
  };
  roots.forEach(visit);
  return [...parts];
}

/** Copies expressions and references with changes. What was shared stays shared, and what has not changed stays itself. */
export class Rewriter {
  private readonly done: Map<Expression, Expression>;

  constructor(
    private readonly changes: {
      readonly form?: (form: Linear) => Linear;
      readonly reference?: (reference: Reference) => Reference;
      readonly parts?: ReadonlyMap<Expression, Expression>;
    },
  ) {
    this.done = new Map(changes.parts);
  }

  form(form: Linear): Linear {
    return this.changes.form?.(form) ?? form;
  }

  reference(given: Reference): Reference {
    const reference = this.changes.reference?.(given) ?? given;
    const copy = reference.copy.map((form) => this.form(form));
    const subscripts = reference.subscripts.map(({ form, rest }) => ({
      form: this.form(form),
      rest: rest && this.expression(rest),
    }));
    const changed = { ...reference, copy, subscripts };
    return addressOf(changed) === addressOf(given) ? given : changed;
  }

  expression(part: Expression): Expression {
    const result = this.done.get(part) ?? this.rebuild(part);
    this.done.set(part, result);
    return result;
  }

  private rebuild(part: Expression): Expression {
    if (part.kind === "index") return expression({ kind: "index", form: this.form(part.form) }, part.type);
    if (part.kind === "load") {
      const reference = this.reference(part.reference);
      return reference === part.reference ? part : load(reference);
    }
    const operands = part.operands.map((operand) => this.expression(operand));
    return operands.every((operand, i) => operand === part.operands[i]) ? part : expression(part, part.type, operands);
  }
}
