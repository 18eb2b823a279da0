import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";

interface Counters {
  value: number;
  argument: number;
  conflict: number;
}

/** A name that some op has asked for. Names recur from region to region, so all that follows from one is kept with it. */
interface Name {
  readonly label: string;
  isUsed: boolean;
  /** `name_0`, `name_1` and so on. */
  variants: Map<number, Name> | undefined;
}

function sanitize(name: string): string {
  if (/^[a-zA-Z_][\w$.-]*$/.test(name)) return name;
  const spelled = name
    .replaceAll(" ", "_")
    .replace(/[^\w$.-]/g, (character) => character.charCodeAt(0).toString(16).toUpperCase());
  return /^\d/.test(spelled) ? `_${spelled}` : spelled;
}

/**
 * Gives each value its printed name, as upstream does: a region's own values first, and then each nested region, which
 * counts on from there. In the generic form numbers never repeat, and later regions are numbered before earlier ones.
 */
export function nameValues(root: Operation, generic: boolean): void {
  const numbered: string[] = [];
  const names = new Map<string, Name>();
  let counters: Counters = { value: 0, argument: 0, conflict: 0 };
  let scope: Name[] = [];

  const nameOf = (wanted: string): Name => {
    let name = names.get(wanted);
    if (name) return name;
    const spelled = sanitize(wanted);
    name = spelled === wanted ? { label: `%${wanted}`, isUsed: false, variants: undefined } : nameOf(spelled);
    names.set(wanted, name);
    return name;
  };

  const fresh = (wanted: string | undefined): string => {
    if (!wanted) {
      numbered[counters.value] ??= `%${counters.value}`;
      return numbered[counters.value++];
    }
    const stem = nameOf(wanted);
    let name = stem;
    while (name.isUsed) {
      const suffix = counters.conflict++;
      stem.variants ??= new Map();
      const known = stem.variants.get(suffix);
      name = known ?? nameOf(`${stem.label.slice(1)}_${suffix}`);
      if (!known) stem.variants.set(suffix, name);
    }
    name.isUsed = true;
    scope.push(name);
    return name.label;
  };

  const nameResults = (op: Operation): void => {
    const { definition, results } = op;
    const { resultNames } = definition.spec;
    const given = generic
      ? undefined
      : typeof resultNames === "function"
        ? resultNames(definition.view(op))
        : resultNames;
    if (results.length === 1 && typeof given !== "object") {
      results[0].label = fresh(given);
      return;
    }
    // A name starts a group of results, which runs up to the next name.
    const wanted = typeof given === "string" ? [given] : (given ?? []);
    const groups: Value[][] = [];
    for (const result of results) {
      if (result.index === 0 || wanted[result.index] !== undefined) groups.push([]);
      groups.at(-1)!.push(result);
    }
    for (const group of groups) {
      const label = fresh(wanted[group[0].index]);
      for (const [i, result] of group.entries()) result.label = group.length > 1 ? `${label}#${i}` : label;
    }
  };

  const nameRegion = (region: Region): void => {
    const outer = { counters, scope };
    if (!generic) counters = { ...counters };
    scope = [];
    const owner = region.parentOp!;
    const wanted = generic ? undefined : owner.definition.spec.argumentNames?.(owner.definition.view(owner), region);
    const nested: Region[] = [];
    for (const block of region.blocks) {
      for (const argument of block.arguments) {
        argument.label = fresh(block.isEntry ? wanted?.[argument.index] || `arg${counters.argument++}` : undefined);
      }
      for (let op = block.first; op; op = op.next) {
        if (op.results.length > 0) nameResults(op);
        for (let i = 0; i < op.regions.length; i++) nested.push(op.regions[i]);
      }
    }
    nested.reverse().forEach(nameRegion);
    for (const name of scope) name.isUsed = false;
    ({ counters, scope } = outer);
  };

  if (root.results.length > 0) nameResults(root);
  root.regions.toReversed().forEach(nameRegion);
}
