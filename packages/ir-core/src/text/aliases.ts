import type { Attribute } from "../builtin/attribute.ts";
import { Type } from "../builtin/type.ts";

type Printable = Type | Attribute;

interface Entry {
  readonly item: Printable;
  /** The alias, or the item's own text when it has none. */
  text: string;
  /** For an aliased item, its own text. */
  definition: string;
  /** How many aliases deep the item is. Definitions print shallowest first, so none is used before it is defined. */
  depth: number;
  /** Whether only trailing locations use it, so that its definition can follow the module. */
  deferred: boolean;
  readonly children: Entry[];
}

/**
 * Remembers the text of each type and attribute, and names those that have aliases. Names are given in the order of
 * first use. Where upstream's order by depth comes out differently, `sorted` gives a table for a second printing.
 */
export class AliasTable {
  private readonly entries = new Map<Printable, Entry>();
  private readonly counts = new Map<string, number>();
  private readonly borrowed = new Set<Printable>();
  private parent: Entry | undefined = undefined;

  constructor(
    private readonly enabled: boolean,
    private readonly fixedNames?: ReadonlyMap<Printable, string>,
  ) {}

  text(item: Printable, spell: (item: Printable) => string, deferred: boolean): string {
    const { parent } = this;
    let entry = this.entries.get(item);
    if (!entry) {
      const stem = this.enabled ? item.alias : undefined;
      const alias = stem && (this.fixedNames?.get(item) ?? this.nextName(item, this.counts));
      entry = { item, text: "", definition: "", depth: alias ? 1 : 0, deferred, children: [] };
      this.entries.set(item, entry);
      this.parent = entry;
      const text = spell(item);
      this.parent = parent;
      [entry.text, entry.definition] = alias ? [alias, text] : [text, ""];
    }
    if (entry.deferred && !deferred) this.hoist(entry);
    if (parent && entry.depth > 0) {
      parent.children.push(entry);
      parent.depth = Math.max(parent.depth, entry.depth + 1);
    }
    return entry.text;
  }

  /** The text of an item in a place that uses the aliases which other places bring about, and adds none. */
  borrow(item: Printable, spell: (item: Printable) => string): string {
    if (item.alias && !this.fixedNames) this.borrowed.add(item);
    return this.fixedNames?.get(item) ?? spell(item);
  }

  /** The lines that define the aliases: those that precede the module, or those that follow it. */
  definitions(deferred: boolean): string {
    return this.aliased()
      .map((entry) => (entry.deferred === deferred ? `${entry.text} = ${entry.definition}\n` : ""))
      .join("");
  }

  /** A table with the names in their final order, or nothing if they are in it already. */
  sorted(): AliasTable | undefined {
    const counts = new Map<string, number>();
    const aliased = this.aliased();
    const names = new Map(aliased.map(({ item }) => [item, this.nextName(item, counts)]));
    return aliased.every(({ item, text }) => names.get(item) === text && !this.borrowed.has(item))
      ? undefined
      : new AliasTable(true, names);
  }

  private aliased(): Entry[] {
    const stem = ({ item }: Entry): string => (item instanceof Type ? "!" : "#") + item.alias;
    const aliased = [...this.entries.values()].filter((entry) => entry.definition);
    return aliased.sort((a, b) => a.depth - b.depth || (stem(a) < stem(b) ? -1 : Number(stem(a) > stem(b))));
  }

  private nextName(item: Printable, counts: Map<string, number>): string {
    const stem = (item instanceof Type ? "!" : "#") + item.alias;
    const count = counts.get(stem) ?? 0;
    counts.set(stem, count + 1);
    return count === 0 ? stem : `${stem}${/\d$/.test(stem) ? "_" : ""}${count}`;
  }

  private hoist(entry: Entry): void {
    entry.deferred = false;
    for (const child of entry.children) if (child.deferred) this.hoist(child);
  }
}
