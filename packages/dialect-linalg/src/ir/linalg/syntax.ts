import {
  type AffineMap,
  AffineMapValue,
  arrayOf,
  type NamedAttribute,
  type OpParser,
  type OpPrinter,
  parseValue,
  type Value,
} from "@terrace-ir/ir-core";

export const AffineMaps = arrayOf(AffineMapValue);

/** Upstream caches a named op's maps under this name, so its generic form shows them. */
export const MEMOIZED_MAPS = "linalg.memoized_indexing_maps";

export interface Operands {
  readonly inputs: Value[];
  readonly outputs: Value[];
  readonly attributes: NamedAttribute[];
}

/** `<{properties}> {attributes} ins(...) outs(...)`, each part optional. */
export function parseOperands(p: OpParser): Operands {
  const properties = p.at("<") ? p.enclosed("<", ">", () => p.dictionary()) : [];
  const attributes = [...properties, ...p.optionalAttributes()];
  const group = (keyword: string): Value[] => (p.eat(keyword) ? p.enclosed("(", ")", () => p.typedOperands()) : []);
  return { attributes, inputs: group("ins"), outputs: group("outs") };
}

export function printOperands(p: OpPrinter, inputs: readonly Value[], outputs: readonly Value[]): string {
  const group = (keyword: string, values: readonly Value[]): string =>
    values.length > 0 ? ` ${keyword}(${p.typedValues(values)})` : "";
  return group("ins", inputs) + group("outs", outputs);
}

/** `indexing_maps = [...]`, or nothing. */
export function parseIndexingMaps(p: OpParser): readonly AffineMap[] | undefined {
  if (!p.eat("indexing_maps")) return undefined;
  p.expect("=");
  return parseValue(AffineMaps, p);
}

export function printIndexingMaps(p: OpPrinter, maps: readonly AffineMap[]): string {
  return ` indexing_maps = ${p.attribute(AffineMaps.encode(maps))}`;
}
