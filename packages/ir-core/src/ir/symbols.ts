import type { Attribute } from "../builtin/attribute.ts";
import { ArrayAttr, DictionaryAttr, StringAttr, SymbolRefAttr } from "../builtin/attributes.ts";
import { defineTrait, type Trait } from "../define/trait.ts";
import type { Operation } from "./operation.ts";
import { type Scope, walk } from "./walk.ts";

export type Visibility = "public" | "private" | "nested";

export function symbolName(op: Operation): string | undefined {
  const name = op.attribute("sym_name");
  return name instanceof StringAttr ? name.value : undefined;
}

export function symbolVisibility(op: Operation): Visibility {
  const visibility = op.attribute("sym_visibility");
  return visibility instanceof StringAttr ? (visibility.value as Visibility) : "public";
}

/** The operation's body is a scope of uniquely named symbols. */
export const SymbolScope: Trait = defineTrait("SymbolScope", {
  verify(op) {
    const seen = new Map<string, Operation>();
    for (let child = op.regions[0].blocks[0]?.first; child; child = child.next) {
      const name = symbolName(child);
      if (name === undefined) continue;
      const earlier = seen.get(name);
      if (earlier) throw child.error(`redefines the symbol @${name}`).withNote("first defined here", earlier.location);
      seen.set(name, child);
    }
  },
});

/** The operation is named by `sym_name`, and others refer to it by that name. */
export const DefinesSymbol: Trait = defineTrait("DefinesSymbol", {
  verify(op) {
    if (symbolName(op) === undefined) return;
    const visibility = op.attribute("sym_visibility");
    if (visibility && !(visibility instanceof StringAttr && /^(public|private|nested)$/.test(visibility.value))) {
      throw op.error(`expects its visibility to be "public", "private" or "nested", got ${visibility}`);
    }
    const parent = op.parentOp;
    if (parent?.definition.isRegistered && !parent.hasTrait(SymbolScope)) {
      throw op.error(`is a symbol, so it must stand directly in a symbol table, not in '${parent.name}'`);
    }
  },
});

/** The symbols of one scope by name. It stays right as long as symbols come and go through it. */
export class SymbolTable {
  private readonly symbols = new Map<string, Operation>();
  private nextSuffix = 0;

  constructor(readonly scope: Operation) {
    for (let op = scope.regions[0].blocks[0]?.first; op; op = op.next) {
      const name = symbolName(op);
      if (name !== undefined) this.symbols.set(name, op);
    }
  }

  lookup(name: string): Operation | undefined {
    return this.symbols.get(name);
  }

  /** `name` if it is free, or else `name` with a number. */
  freshName(name: string): string {
    let fresh = name;
    while (this.symbols.has(fresh)) fresh = `${name}_${this.nextSuffix++}`;
    return fresh;
  }

  /** Adds a symbol, at the end or before an operation, renamed if its name is taken. Returns its name. */
  insert(op: Operation, before?: Operation): string {
    const name = this.freshName(symbolName(op)!);
    op.setAttribute("sym_name", StringAttr.get(name));
    this.symbols.set(name, op);
    this.scope.regions[0].entry.insert(op, before);
    return name;
  }

  erase(op: Operation): void {
    this.symbols.delete(symbolName(op)!);
    op.erase();
  }
}

/** Resolves symbol references, building each scope's table once. */
export class SymbolTables {
  private readonly tables = new Map<Operation, SymbolTable>();

  /** The table of the nearest scope that is `op` or encloses it. */
  nearest(op: Operation): SymbolTable {
    const scope = op.hasTrait(SymbolScope) ? op : op.closest((parent) => parent.hasTrait(SymbolScope));
    if (!scope) throw op.error("is not inside a symbol table");
    let table = this.tables.get(scope);
    if (!table) {
      table = new SymbolTable(scope);
      this.tables.set(scope, table);
    }
    return table;
  }

  /** The symbol that a reference names, as seen from `from`. */
  lookup(from: Operation, reference: SymbolRefAttr | string): Operation | undefined {
    if (typeof reference === "string") return this.nearest(from).lookup(reference);
    let symbol = this.nearest(from).lookup(reference.root);
    for (const name of reference.nested) {
      symbol = symbol?.hasTrait(SymbolScope) ? this.nearest(symbol).lookup(name) : undefined;
    }
    return symbol;
  }
}

export interface SymbolUse {
  readonly user: Operation;
  readonly reference: SymbolRefAttr;
}

/** Every symbol reference in the attributes of the operations in a scope. Without `nested`, only the outermost count. */
export function symbolUses(scope: Scope, { nested = true }: { nested?: boolean } = {}): SymbolUse[] {
  const uses: SymbolUse[] = [];
  const search = (user: Operation, attribute: Attribute): void => {
    if (attribute instanceof SymbolRefAttr) uses.push({ user, reference: attribute });
    else if (attribute instanceof ArrayAttr) for (const element of attribute.elements) search(user, element);
    else if (attribute instanceof DictionaryAttr) for (const { value } of attribute.entries) search(user, value);
  };
  walk(scope, (op) => {
    for (const { value } of op.attributes) search(op, value);
    return nested || "skip";
  });
  return uses;
}
