import type { Operation } from "../ir/operation.ts";
import type { FieldGroups } from "./field-groups.ts";
import type { OpLayout } from "./op.ts";

export type ViewClass = new (op: Operation) => object;

type Getter = (this: { readonly operation: Operation }) => unknown;

function groupGetter<Item>(
  groups: FieldGroups<unknown>,
  field: number,
  items: (op: Operation) => readonly Item[],
  unwrap: (item: Item) => unknown,
): Getter {
  const { arity } = groups.fields[field];
  if (groups.isFixed) {
    return function () {
      return unwrap(items(this.operation)[field]);
    };
  }
  if (arity === "variadic") {
    return function () {
      return groups.slice(this.operation, field, items(this.operation)).map(unwrap);
    };
  }
  return function () {
    const all = items(this.operation);
    if (arity === "optional" && groups.size(this.operation, field, all.length) === 0) return undefined;
    return unwrap(all[groups.start(this.operation, field, all.length)]);
  };
}

/** A class with one getter per declared field. */
export function viewClass({ operands, results, regions, successors, attributes }: OpLayout): ViewClass {
  class View {
    constructor(readonly operation: Operation) {}
  }
  const define = (name: string, get: Getter): unknown => Object.defineProperty(View.prototype, name, { get });
  const itself = <T>(item: T): T => item;

  for (const [i, { name }] of operands.fields.entries()) {
    const direct: Getter = function () {
      return this.operation.operandUses[i].value;
    };
    define(
      name,
      operands.isFixed
        ? direct
        : groupGetter(
            operands,
            i,
            (op) => op.operandUses,
            (use) => use.value,
          ),
    );
  }
  for (const [i, { name }] of results.fields.entries())
    define(
      name,
      groupGetter(results, i, (op) => op.results, itself),
    );
  for (const [i, { name }] of regions.fields.entries())
    define(
      name,
      groupGetter(regions, i, (op) => op.regions, itself),
    );
  for (const [i, { name }] of successors.fields.entries())
    define(
      name,
      groupGetter(successors, i, (op) => op.successors, itself),
    );
  for (const { name, of: kind, value } of attributes) {
    define(name, function () {
      const attribute = this.operation.attribute(name);
      return attribute ? kind.decode(attribute) : value;
    });
  }
  return View;
}
