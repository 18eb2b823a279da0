import {
  Builder,
  capturedValues,
  FunctionLike,
  type FunctionType,
  isPure,
  Mapping,
  type Operation,
  type SymbolTables,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as func from "../ir/func/index.ts";

/** Whether a function can make the value for itself. */
function isRematerializable({ definingOp: op }: Value): boolean {
  return op !== undefined && op.operandUses.length === 0 && op.regions.length === 0 && isPure(op);
}

/** Moves an op, with all that it contains, into a new private function. */
export class Outlining {
  /** The values that the op needs from the function that it stands in. */
  readonly inputs: readonly Value[];
  private readonly constants: readonly Value[];

  constructor(private readonly op: Operation) {
    const needed = [...new Set([...op.operands, ...capturedValues(op)])];
    this.inputs = needed.filter((value) => !isRematerializable(value));
    this.constants = needed.filter(isRematerializable);
  }

  /** Puts the op where `b` stands, with `values` in place of its inputs. */
  moveTo(b: Builder, values: readonly Value[]): void {
    const copies = this.constants.flatMap(({ definingOp, index }) =>
      definingOp ? b.clone(definingOp).results[index] : [],
    );
    const mapping = new Mapping([...this.inputs, ...this.constants], [...values, ...copies]);
    walk(b.insert(this.op), (nested) => {
      for (const use of nested.operandUses) use.set(mapping.get(use.value));
    });
  }
}

/** Defines a private function next to the one around `near`, and returns the name that it got. */
export function defineBeside(
  near: Operation,
  symbols: SymbolTables,
  { suffix, type }: { readonly suffix: string; readonly type: FunctionType },
  body: (b: Builder, args: readonly Value[]) => readonly Value[],
): string {
  const owner = FunctionLike.match(near.closest((op) => FunctionLike.match(op) !== undefined));
  if (!owner) throw near.error("must stand inside a function");
  const head = { name: `${owner.name}.${suffix}`, type, visibility: "private" } as const;
  const defined = func.define(new Builder(near.context, near.location), head, body);
  return symbols.nearest(owner.operation).insert(defined, owner.operation.next);
}
