import {
  AnyType,
  type ConstantLookup,
  count,
  DenseI64Array,
  defineOp,
  Flag,
  IntegerAttr,
  i1,
  indexType,
  NoRegionArguments,
  RecursiveEffects,
  RecursivelySpeculatable,
  type Region,
  RegionBranchLike,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { branchEdges, Yield } from "./yield.ts";

/** Whether a value may meet a condition, given the known constants. */
function may(value: Value, condition: (known: bigint) => boolean): (constant: ConstantLookup) => boolean {
  return (constant) => {
    const known = constant(value);
    return !(known instanceof IntegerAttr) || condition(known.value);
  };
}

export const If = defineOp("scf.if", {
  summary: "Runs one of two regions, by a condition.",
  operands: { condition: i1 },
  results: { results: variadic(AnyType) },
  regions: { thenRegion: "single-block", elseRegion: "at-most-one-block" },
  traits: [RecursiveEffects, RecursivelySpeculatable, NoRegionArguments],
  implicitTerminator: () => Yield,
  parse: (p) => ({
    condition: p.resolve(p.operand(), i1),
    results: p.optionalArrow(),
    thenRegion: p.body(),
    elseRegion: p.eat("else") ? p.body() : undefined,
    attributes: p.optionalAttributes(),
  }),
  print({ operation, condition, results, thenRegion, elseRegion }, p) {
    const arrow = results.length > 0 ? ` -> (${p.typesOf(results)})` : "";
    const [then, otherwise] = [thenRegion, elseRegion].map((region) =>
      p.region(region, { showTerminator: results.length > 0 }),
    );
    return ` ${p.value(condition)}${arrow} ${then}${elseRegion.isEmpty ? "" : ` else ${otherwise}`}${p.attributes(operation)}`;
  },
  verify({ results, elseRegion }, op) {
    if (results.length > 0 && elseRegion.isEmpty) throw op.error("has results, so it needs an else region");
  },
  interfaces: (implement) => [
    implement(RegionBranchLike, ({ operation, condition, thenRegion, elseRegion }) => ({
      edges: [thenRegion, elseRegion].flatMap((region) =>
        branchEdges(
          operation,
          region,
          may(condition, (known) => (known !== 0n) === (region === thenRegion)),
        ),
      ),
    })),
  ],
});

export const IndexSwitch = defineOp("scf.index_switch", {
  summary: "Runs the region whose case equals an index, or a default region.",
  operands: { arg: indexType },
  results: { results: variadic(AnyType) },
  attributes: { cases: DenseI64Array },
  regions: { defaultRegion: "single-block", caseRegions: variadic("single-block") },
  traits: [RecursiveEffects, NoRegionArguments],
  implicitTerminator: () => Yield,
  parse(p) {
    const arg = p.resolve(p.operand(), indexType);
    const attributes = p.optionalAttributes();
    const results = p.eat("->") ? p.types() : [];
    const cases: number[] = [];
    const caseRegions: Region[] = [];
    while (p.eat("case")) {
      cases.push(p.integer());
      caseRegions.push(p.body());
    }
    p.expect("default");
    return { arg, attributes, results, cases, caseRegions, defaultRegion: p.body() };
  },
  print({ operation, arg, results, cases, caseRegions, defaultRegion }, p) {
    const head = ` ${p.value(arg)}${p.attributes(operation, ["cases"])}${results.length > 0 ? ` -> ${p.typesOf(results)}` : ""} `;
    const arms = caseRegions.map((region, i) => `${p.newline()}case ${BigInt(cases[i])} ${p.region(region)}`);
    return `${head}${arms.join("")}${p.newline()}default ${p.region(defaultRegion, { showEmptyTerminator: false })}`;
  },
  verify({ cases, caseRegions }, op) {
    if (cases.length !== caseRegions.length) {
      throw op.error(`has ${count(caseRegions.length, "case region")} for ${count(cases.length, "case value")}`);
    }
    const seen = new Set<number>();
    for (const value of cases) {
      if (seen.has(value)) throw op.error(`has the case ${value} twice`);
      seen.add(value);
    }
  },
  interfaces: (implement) => [
    implement(RegionBranchLike, ({ operation, arg, cases, caseRegions, defaultRegion }) => ({
      edges: [defaultRegion, ...caseRegions].flatMap((region, i) => {
        const selects = (known: bigint): boolean =>
          i === 0 ? cases.every((value) => BigInt(value) !== known) : BigInt(cases[i - 1]) === known;
        return branchEdges(operation, region, may(arg, selects));
      }),
    })),
  ],
});

export const ExecuteRegion = defineOp("scf.execute_region", {
  summary: "Runs a region of any number of blocks once.",
  results: { results: variadic(AnyType) },
  attributes: { no_inline: Flag },
  regions: { region: "any" },
  traits: [RecursiveEffects, NoRegionArguments],
  parse: (p) => ({
    results: p.optionalArrow(),
    no_inline: p.eat("no_inline") || undefined,
    region: p.region(),
    attributes: p.optionalAttributes(),
  }),
  print: ({ operation, no_inline, region }, p) =>
    `${p.optionalArrow(operation.resultTypes)} ${no_inline ? "no_inline " : ""}${p.region(region)}${p.attributes(operation, ["no_inline"])}`,
  verify({ region }, op) {
    if (region.isEmpty) throw op.error("needs at least one block");
  },
  interfaces: (implement) => [
    implement(RegionBranchLike, ({ operation, region }) => ({ edges: branchEdges(operation, region) })),
  ],
});
