import {
  Builder,
  FunctionType,
  type Operation,
  type SymbolTable,
  SymbolTables,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import * as func from "../../ir/func/index.ts";

/** Expansions too large to repeat: each becomes one private function per module and signature. */
export class Routines {
  private readonly symbols = new SymbolTables();
  private readonly defined = new Map<SymbolTable, Map<string, string>>();

  /** Calls the routine that does what an op with one result does. `body` builds it the first time. */
  call(op: Operation, body: (b: Builder, ...operands: Value[]) => Value): Value {
    const table = this.symbols.nearest(op);
    const names = this.defined.get(table) ?? new Map<string, string>();
    this.defined.set(table, names);
    const type = FunctionType.get(typesOf(op.operands), op.resultTypes);
    const wanted = [op.name, ...new Set(type.inputs)].join(".").replace(/\w+<|>/g, "");
    let name = names.get(wanted);
    if (!name) {
      const head = { name: wanted, type, visibility: "private" } as const;
      name = table.insert(func.define(new Builder(op.context, op.location), head, (b, args) => [body(b, ...args)]));
      names.set(wanted, name);
    }
    return func.call(Builder.before(op), name, op.operands, type.results)[0];
  }
}
