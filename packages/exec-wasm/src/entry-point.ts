import { func } from "@terrace-ir/dialect-std";
import { definePass, didYouMean, type Step, SymbolTable, symbolName, TerraceError } from "@terrace-ir/ir-core";

/** Checks that the entry point is there, and makes it public so that no pass removes it. */
export function entryPointStep(entry: string): Step {
  const name = "keep-entry-point";
  const pass = definePass({
    name,
    summary: "Makes the entry point public.",
    run(module) {
      const found = func.Func.match(new SymbolTable(module).lookup(entry));
      if (found && !found.body.isEmpty) return found.operation.setAttribute("sym_visibility", undefined);
      if (found) throw found.operation.error(`has no body, so @${entry} cannot be the entry point`);
      const names = module.regions[0].entry.operations.flatMap((op) => (func.Func.is(op) && symbolName(op)) || []);
      throw new TerraceError(`there is no function @${entry} to run${didYouMean(entry, names)}`);
    },
  });
  // Steps without an order between them go by name, and this one must be first.
  return { name: `(${name})`, stage: "tensors", before: ["lower-tensors"], passes: () => [pass] };
}
