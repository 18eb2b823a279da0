import { IsolatedFromAbove } from "../define/traits.ts";
import type { Operation } from "../ir/operation.ts";
import { AliasTable } from "./aliases.ts";
import { fileMetadataText } from "./file-metadata.ts";
import { OpPrinter, type PrintOptions } from "./op-printer.ts";
import { nameValues } from "./value-names.ts";

/** The text of an operation. One that has no parent prints as a file: with aliases, resources and a final newline. */
export function printOp(op: Operation, options: PrintOptions = {}): string {
  let scope = op;
  while (scope.parentOp && !scope.hasTrait(IsolatedFromAbove)) scope = scope.parentOp;
  nameValues(scope, options.generic ?? false);
  if (op.block || options.localScope) return new OpPrinter(options, new AliasTable(false)).operation(op);

  const render = (aliases: AliasTable): string => {
    const printer = new OpPrinter(options, aliases);
    const body = printer.operation(op);
    const sorted = aliases.sorted();
    if (sorted) return render(sorted);
    return `${aliases.definitions(false)}${body}\n${aliases.definitions(true)}${fileMetadataText(op, printer.resources)}`;
  };
  return render(new AliasTable(true));
}
