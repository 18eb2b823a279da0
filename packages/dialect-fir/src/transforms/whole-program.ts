import { func } from "@terrace-ir/dialect-std";
import {
  Builder,
  collect,
  FunctionType,
  Mapping,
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

/** No address is known before a program runs, so `@main` starts by giving the globals that hold one their values. */
export function initializePointers(module: Operation): void {
  const main = collect(module, func.Func).find(({ sym_name, body }) => sym_name === "main" && !body.isEmpty);
  if (!main) return;
  const b = new Builder(module.context, main.operation.location).atStart(main.body.entry);
  const used = new Set(collect(module, fir.AddrOf).map(({ symbol }) => symbol));
  for (const { operation, sym_name: symbol, type, region } of collect(module, fir.Global)) {
    if (!used.has(symbol) || collect(region, fir.AddrOf).length === 0) continue;
    const [value] = b.cloneBody(region.entry, new Mapping());
    fir.store(b, value, b.value(fir.AddrOf, { symbol, resTy: fir.ref(type) }));
    const { terminator } = region.entry;
    terminator.setOperands([Builder.before(terminator).value(fir.Zero, { intype: type })]);
    operation.setAttribute("constant", undefined);
  }
}
