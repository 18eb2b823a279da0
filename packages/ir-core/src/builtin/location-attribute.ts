import { type Location, resolveLocation } from "../ir/location.ts";
import { quote } from "../text/strings.ts";
import type { TextPrinter } from "../text/text-printer.ts";
import { Attribute } from "./attribute.ts";
import { idsOf, Uniquer } from "./uniquer.ts";

function childrenOf(location: Location): readonly Location[] {
  if (location.kind === "name") return location.child.kind === "unknown" ? [] : [location.child];
  if (location.kind === "callsite") return [location.callee, location.caller];
  return location.kind === "fused" ? location.locations : [];
}

function spell(location: Location, children: readonly string[], metadata: (attribute: Attribute) => string): string {
  switch (location.kind) {
    case "unknown":
      return "unknown";
    case "name":
      return quote(location.name) + children.map((child) => `(${child})`).join("");
    case "callsite":
      return `callsite(${children.join(" at ")})`;
    case "fused":
      return `fused${location.metadata ? `<${metadata(location.metadata)}>` : ""}[${children.join(", ")}]`;
    default: {
      const { file, line, column } = resolveLocation(location)!;
      const end = (location.kind === "file" && location.end) || { line, column };
      const range =
        end.line === line ? (end.column === column ? "" : ` to :${end.column}`) : ` to ${end.line}:${end.column}`;
      return `${quote(file)}:${line}:${column}${range}`;
    }
  }
}

/** A location as an attribute: `loc("file":1:2)`. */
export class LocationAttr extends Attribute {
  private static readonly table = new Uniquer<LocationAttr>();

  private constructor(
    readonly location: Location,
    private readonly children: readonly LocationAttr[],
  ) {
    super();
  }

  static get(location: Location): LocationAttr {
    const children = childrenOf(location).map(LocationAttr.get);
    const key = spell(location, [idsOf(children)], (metadata) => String(metadata.id));
    return LocationAttr.table.find(key) ?? LocationAttr.table.add(key, new LocationAttr(location, children));
  }

  override get alias(): string {
    return "loc";
  }

  print(p: TextPrinter): string {
    const children = this.children.map((child) => p.attribute(child).replace(/^loc\((.*)\)$/s, "$1"));
    return `loc(${spell(this.location, children, (metadata) => p.attribute(metadata))})`;
  }
}

/** One location for several. Unknown and repeated ones are dropped, and nested fusions flattened. */
export function fuseLocations(locations: readonly Location[], metadata?: Attribute): Location {
  const flat = locations.flatMap((each) =>
    each.kind === "fused" && each.metadata === metadata ? each.locations : each,
  );
  const known = flat.filter((each) => each.kind !== "unknown");
  const distinct: Location[] = [...new Map(known.map((each) => [LocationAttr.get(each), each])).values()];
  if (distinct.length === 0) distinct.push({ kind: "unknown" });
  return distinct.length === 1 && !metadata ? distinct[0] : { kind: "fused", locations: distinct, metadata };
}
