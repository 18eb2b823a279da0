import {
  AllocationScope,
  AnyType,
  constantIndex,
  count,
  defineOp,
  hasParent,
  InfersRanges,
  indexType,
  LoopLike,
  Pure,
  RecursiveEffects,
  sameItems,
  Terminator,
  typesOf,
  variadic,
} from "@terrace-ir/ir-core";
import { constantTripCount, counterRange } from "./loops.ts";

export const ReduceReturn = defineOp("scf.reduce.return", {
  summary: "Gives the combination of two values of a reduction.",
  operands: { result: AnyType },
  traits: [Pure, Terminator, hasParent("scf.reduce")],
  format: "$result attr-dict `:` type($result)",
});

export const Reduce = defineOp("scf.reduce", {
  summary: "Ends an iteration of a parallel loop with its share of each reduction, and says how shares combine.",
  operands: { values: variadic(AnyType) },
  regions: { reductions: variadic("single-block") },
  traits: [Terminator, RecursiveEffects, hasParent("scf.parallel")],
  format: "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict",
  verify({ values, reductions }, op) {
    if (values.length !== reductions.length) {
      throw op.error(`has ${count(reductions.length, "region")} for ${count(values.length, "operand")}`);
    }
    for (const [i, { entry }] of reductions.entries()) {
      const { type } = values[i];
      if (!sameItems(typesOf(entry.arguments), [type, type])) {
        throw op.error(`expects region #${i} to take two arguments of type ${type}`);
      }
      if (ReduceReturn.match(entry.last)?.result.type !== type) {
        throw op.error(`expects region #${i} to end in an 'scf.reduce.return' of type ${type}`);
      }
    }
  },
});

export const Parallel = defineOp("scf.parallel", {
  summary: "Runs a region for each point of a grid, in any order or at once, and reduces values over them.",
  operands: {
    lowerBound: variadic(indexType),
    upperBound: variadic(indexType),
    step: variadic(indexType),
    initVals: variadic(AnyType),
  },
  results: { results: variadic(AnyType) },
  regions: { region: "single-block" },
  traits: [AllocationScope, RecursiveEffects],
  implicitTerminator: () => Reduce,
  parse(p) {
    const counters = p.operands("(", ")");
    const [lowerBound, upperBound, step] = ["=", "to", "step"].map((token) => {
      p.expect(token);
      return p.resolveAll(p.operands("(", ")"), indexType);
    });
    const inits = p.eat("init") ? p.operands("(", ")") : [];
    const results = p.optionalArrow();
    const initVals = p.resolveAll(inits, results);
    const region = p.body(counters.map((name) => ({ name, type: indexType })));
    return { lowerBound, upperBound, step, initVals, results, region, attributes: p.optionalAttributes() };
  },
  print: ({ operation, lowerBound, upperBound, step, initVals, region }, p) =>
    [
      ` (${p.values(region.entry.arguments)}) = (${p.values(lowerBound)})`,
      ` to (${p.values(upperBound)}) step (${p.values(step)})`,
      initVals.length > 0 ? ` init (${p.values(initVals)})` : "",
      `${p.optionalArrow(operation.resultTypes)} ${p.region(region, { showArguments: false })}`,
      p.attributes(operation),
    ].join(""),
  verify({ lowerBound, upperBound, step, initVals, region }, op) {
    const counters = region.entry.arguments;
    if (step.length === 0) throw op.error("needs at least one dimension");
    if ([lowerBound, upperBound, counters].some(({ length }) => length !== step.length)) {
      throw op.error("expects as many counters, lower bounds and upper bounds as steps");
    }
    if (counters.some(({ type }) => type !== indexType)) throw op.error("expects counters of type index");
    if (step.some((each) => (constantIndex(each) ?? 1) <= 0)) throw op.error("expects positive steps");
    for (const [noun, values] of Object.entries({ initial: initVals, reduced: region.entry.terminator.operands })) {
      if (!sameItems(typesOf(values), op.resultTypes)) {
        throw op.error(
          `has the results (${op.resultTypes.join(", ")}) for the ${noun} values (${typesOf(values).join(", ")})`,
        );
      }
    }
  },
  interfaces: (implement) => [
    implement(
      InfersRanges,
      ({ lowerBound, upperBound }) =>
        ({ argumentOf, index }, rangeOf) =>
          argumentOf && counterRange(rangeOf(lowerBound[index]), rangeOf(upperBound[index])),
    ),
    implement(LoopLike, ({ region, lowerBound, upperBound, step }) => ({
      regions: [region],
      inductionVariables: region.entry.arguments,
      isParallel: true,
      runsAtLeastOnce: step.every((_, d) =>
        constantTripCount({ lowerBound: lowerBound[d], upperBound: upperBound[d], step: step[d] }),
      ),
    })),
  ],
});
