import type { Operation } from "../ir/operation.ts";
import { DefinesSymbol, SymbolScope, SymbolTables, symbolName, symbolUses, symbolVisibility } from "../ir/symbols.ts";
import { definePass } from "../passes/pass.ts";

function children(scope: Operation): Operation[] {
  return scope.regions[0].blocks[0]?.operations ?? [];
}

/** Erases the private symbols under `root` that nothing else leads to, or those of them that `mayErase` allows. */
export function eraseDeadSymbols(root: Operation, mayErase: (symbol: Operation) => boolean = () => true): void {
  if (!root.hasTrait(SymbolScope)) return;
  const symbols = new SymbolTables();
  const live = new Set([root]);
  const isDiscardable = (op: Operation): boolean =>
    op.hasTrait(DefinesSymbol) &&
    symbolName(op) !== undefined &&
    symbolVisibility(op) === "private" &&
    !op.isUsed &&
    mayErase(op);

  for (const op of live) {
    const isScope = op.hasTrait(SymbolScope);
    if (isScope) for (const child of children(op)) if (!isDiscardable(child)) live.add(child);
    for (const { user, reference } of symbolUses(op, { nested: !isScope })) {
      // The attributes of a symbol table may name what is in it, or what is beside it.
      for (const from of user.hasTrait(SymbolScope) && user.parentOp ? [user, user.parentOp] : [user]) {
        let symbol = symbols.lookup(from, reference);
        for (; symbol && root.contains(symbol); symbol = symbol.parentOp) live.add(symbol);
      }
    }
  }
  for (const scope of live) {
    if (scope.hasTrait(SymbolScope)) for (const child of children(scope)) if (!live.has(child)) child.erase();
  }
}

export const symbolDce = definePass({
  name: "symbol-dce",
  summary: "Erases the private symbols that nothing public leads to.",
  run: (op) => eraseDeadSymbols(op),
});
