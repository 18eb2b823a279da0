import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";

interface Counters {
  value: number;
  argument: number;
  conflict: number;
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
  // Names recur from region to region, so their texts are made once, and entries are overwritten instead of deleted.
  const numbered: string[] = [];
  const used = new Map<string, boolean>();
  let counters: Counters = { value: 0, argument: 0, conflict: 0 };
  let scope: string[] = [];

  const fresh = (wanted: string | undefined): string => {
    if (!wanted) {
      numbered[counters.value] ??= `%${counters.value}`;
      return numbered[counters.value++];
    }
    let name = wanted;
    while (used.get(name)) name = `${wanted}_${counters.conflict++}`;
    used.set(name, true);
    scope.push(name);
    return `%${name}`;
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
      results[0].label = fresh(given && sanitize(given));
      return;
    }
    // A name starts a group of results, which runs up to the next name.
    const names = typeof given === "string" ? [given] : (given ?? []);
    const groups: Value[][] = [];
    for (const result of results) {
      if (result.index === 0 || names[result.index] !== undefined) groups.push([]);
      groups.at(-1)!.push(result);
    }
    for (const group of groups) {
      const wanted = names[group[0].index];
      const label = fresh(wanted && sanitize(wanted));
      for (const [i, result] of group.entries()) result.label = group.length > 1 ? `${label}#${i}` : label;
    }
  };

  const nameRegion = (region: Region): void => {
    const outer = { counters, scope };
    if (!generic) counters = { ...counters };
    scope = [];
    const owner = region.parentOp!;
    const names = generic ? undefined : owner.definition.spec.argumentNames?.(owner.definition.view(owner), region);
    const nested: Region[] = [];
    for (const block of region.blocks) {
      for (const argument of block.arguments) {
        const given = block.isEntry ? names?.[argument.index] : undefined;
        argument.label = fresh(given ? sanitize(given) : block.isEntry ? `arg${counters.argument++}` : undefined);
      }
      for (let op = block.first; op; op = op.next) {
        if (op.results.length > 0) nameResults(op);
        for (let i = 0; i < op.regions.length; i++) nested.push(op.regions[i]);
      }
    }
    nested.reverse().forEach(nameRegion);
    for (const name of scope) used.set(name, false);
    ({ counters, scope } = outer);
  };

  if (root.results.length > 0) nameResults(root);
  root.regions.toReversed().forEach(nameRegion);
}
