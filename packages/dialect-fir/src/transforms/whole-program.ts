import { func } from "@terrace-ir/dialect-std";
import {
  collect,
  FunctionType,
  type Operation,
  StringAttr,
  symbolName,
  symbolUses,
  symbolVisibility,
  TypeAttr,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";

/** Flang's `@main` is C's. It comes to take and return nothing, and to be the only public function. */
export function closeProgram(module: Operation): void {
  const functions = module.regions[0].entry.operations.flatMap((op) => func.Func.match(op) ?? []);
  const main = functions.find(({ sym_name, body }) => sym_name === "main" && !body.isEmpty);
  const start = main && collect(main.body, fir.Call).find(({ callee }) => callee === "_FortranAProgramStart");
  if (!main || !start) return;
  start.operation.erase();
  if (main.body.entry.arguments.some(({ isUsed }) => isUsed))
    throw main.operation.error("uses the arguments of C's main");
  main.body.entry.eraseArguments(() => true);
  for (const { operation } of collect(main.body, func.Return)) operation.setOperands([]);
  main.operation.setAttribute("function_type", TypeAttr.get(FunctionType.get([], [])));
  for (const { operation } of functions) {
    if (operation !== main.operation) operation.setAttribute("sym_visibility", StringAttr.get("private"));
  }
}

/** Erases what no public function needs, such as Flang's own tables of types, so that none of it must be lowered. */
export function eraseUnreachable(module: Operation): void {
  const ops = module.regions[0].entry.operations;
  const byName = new Map(ops.map((op) => [symbolName(op), op]));
  const isOptional = (op: Operation): boolean =>
    func.Func.is(op) ? symbolVisibility(op) === "private" : op.definition.dialect === "fir" && !fir.TypeInfo.is(op);
  const reached = new Set(ops.filter((op) => !isOptional(op)));
  for (const op of reached) {
    for (const { reference } of op.regions.flatMap((region) => symbolUses(region))) {
      const used = byName.get(reference.root);
      if (used) reached.add(used);
    }
  }
  for (const op of ops) if (!reached.has(op)) op.erase();
}
