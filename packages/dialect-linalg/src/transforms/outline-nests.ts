import { defineBeside, func, Outlining } from "@terrace-ir/dialect-std";
import {
  AffineScope,
  Builder,
  collect,
  definePass,
  FunctionType,
  type Operation,
  SymbolTables,
  typesOf,
} from "@terrace-ir/ir-core";
import * as linalg from "../ir/linalg/index.ts";
import { symbolicSizes } from "../lowering/loops.ts";

/** Other ops with regions, such as a kernel's launch, may not allow calls. */
function isStandardControl({ definition }: Operation): boolean {
  return definition.dialect === "scf" || definition.dialect === "affine";
}

function outline(op: Operation, symbols: SymbolTables): void {
  const outlining = new Outlining(op);
  const b = Builder.after(op);
  const type = FunctionType.get(typesOf(outlining.inputs), []);
  const name = defineBeside(op, symbols, { suffix: "nest", type }, (inner, args) => {
    outlining.moveTo(inner, args);
    return [];
  });
  func.call(b, name, outlining.inputs);
}

/** Inside a function of its own, an op's sizes are symbols, whatever loop or branch they came from. */
export const outlineVaryingNests = definePass({
  name: "linalg-outline-varying-nests",
  summary: "Moves each structured op on buffers whose sizes are no affine symbols into a function of its own.",
  run(root) {
    const symbols = new SymbolTables();
    for (const op of collect(root, linalg.Structured)) {
      const { operation } = op;
      const scope = operation.closest((parent) => parent.hasTrait(AffineScope) || !isStandardControl(parent));
      if (operation.results.length > 0 || !func.Func.is(scope)) continue;
      if (!symbolicSizes(Builder.before(operation), op)) outline(operation, symbols);
    }
  },
});
