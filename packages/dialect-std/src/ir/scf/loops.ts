import {
  AllocationScope,
  AnySignlessIntegerOrIndex,
  AnyType,
  Builder,
  ConditionallySpeculatable,
  type ConstantLookup,
  constantIndex,
  constantOf,
  count,
  defineOp,
  Flag,
  hasParent,
  InfersRanges,
  IntegerAttr,
  IntegerRange,
  i1,
  indexType,
  type Loop,
  LoopLike,
  type Operation,
  Pure,
  RecursiveEffects,
  RecursivelySpeculatable,
  RegionBranchLike,
  Terminator,
  typesOf,
  typeVariable,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { Yield } from "./yield.ts";

const Counter = typeVariable(AnySignlessIntegerOrIndex);

interface Bounds {
  readonly lowerBound: Value;
  readonly upperBound: Value;
  readonly step: Value;
  readonly unsignedCmp?: boolean;
}

/** How often a loop runs, where constants decide it. */
export function constantTripCount(loop: Bounds, constant: ConstantLookup = constantOf): bigint | undefined {
  if (loop.lowerBound === loop.upperBound) return 0n;
  const [lower, upper, step] = [loop.lowerBound, loop.upperBound, loop.step].map((value) => {
    const known = constant(value);
    return known instanceof IntegerAttr ? (loop.unsignedCmp ? known.unsigned : known.value) : undefined;
  });
  if (lower === undefined || upper === undefined) return undefined;
  if (upper <= lower) return 0n;
  return step !== undefined && step > 0n ? (upper - lower + step - 1n) / step : undefined;
}

/** The values of a counter that goes up from one bound, and stops before another. */
export function counterRange(from: IntegerRange, to: IntegerRange, unsigned = false): IntegerRange | undefined {
  const [low, end] = unsigned ? [from.umin, to.umax] : [from.smin, to.smax];
  return low < end ? IntegerRange.between(from.width, low, end - 1n) : undefined;
}

export const For = defineOp("scf.for", {
  summary: "Runs a region for each value of a counter, and carries values from one iteration to the next.",
  operands: { lowerBound: Counter, upperBound: Counter, step: Counter, initArgs: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { unsignedCmp: Flag },
  regions: { region: "single-block" },
  traits: [AllocationScope, RecursiveEffects, RecursivelySpeculatable],
  implicitTerminator: () => Yield,
  parse(p) {
    const unsignedCmp = p.eat("unsigned") || undefined;
    const counter = p.operand();
    const bounds = ["=", "to", "step"].map((token) => {
      p.expect(token);
      return p.operand();
    });
    const carries = p.eat("iter_args");
    const { names, values } = carries ? p.assignments() : { names: [], values: [] };
    const results = carries && p.expect("->") ? p.resultTypes() : [];
    const type = p.eat(":") ? p.type() : indexType;
    const [lowerBound, upperBound, step] = p.resolveAll(bounds, type);
    const initArgs = p.resolveAll(values, results);
    const region = p.body([{ name: counter, type }, ...names.map((name, i) => ({ name, type: results[i] }))]);
    return { unsignedCmp, lowerBound, upperBound, step, initArgs, results, region, attributes: p.optionalAttributes() };
  },
  print({ operation, unsignedCmp, lowerBound, upperBound, step, initArgs, region }, p) {
    const [counter, ...carried] = region.entry.arguments;
    return [
      unsignedCmp ? " unsigned" : "",
      ` ${p.value(counter)} = ${p.value(lowerBound)} to ${p.value(upperBound)} step ${p.value(step)}`,
      initArgs.length > 0 ? ` iter_args${p.assignments(carried, initArgs)} -> (${p.typesOf(initArgs)}) ` : " ",
      counter.type === indexType ? "" : ` : ${p.type(counter.type)} `,
      p.region(region, { showArguments: false, showTerminator: initArgs.length > 0 }),
      p.attributes(operation, ["unsignedCmp"]),
    ].join("");
  },
  verify({ lowerBound, initArgs, results, region }, op) {
    if (initArgs.length !== results.length) {
      throw op.error(`has ${count(results.length, "result")} for ${count(initArgs.length, "carried value")}`);
    }
    if (region.entry.arguments[0]?.type !== lowerBound.type) {
      throw op.error(`expects its body's first argument to be the counter, of type ${lowerBound.type}`);
    }
  },
  interfaces: (implement) => [
    implement(ConditionallySpeculatable, (loop) => constantIndex(loop.step) === 1 || constantTripCount(loop) === 0n),
    implement(
      InfersRanges,
      ({ region, lowerBound, upperBound, unsignedCmp }) =>
        (defined, rangeOf) =>
          defined === region.entry.arguments[0]
            ? counterRange(rangeOf(lowerBound), rangeOf(upperBound), unsignedCmp)
            : undefined,
    ),
    implement(LoopLike, (loop) => ({
      regions: [loop.region],
      inductionVariables: [loop.region.entry.arguments[0]],
      runsAtLeastOnce: (constantTripCount(loop) ?? 0n) > 0n,
      carry: carrier(loop.operation),
    })),
    implement(RegionBranchLike, (loop) => {
      const { operation, region, results } = loop;
      const { terminator } = region.entry;
      const carried = region.entry.arguments.slice(1);
      const inits = operation.operandUses.slice(3);
      const mayRun =
        (condition: (trips: bigint) => boolean) =>
        (constant: ConstantLookup): boolean => {
          const trips = constantTripCount(loop, constant);
          return trips === undefined || condition(trips);
        };
      const yielded = { from: terminator, operands: terminator.operandUses };
      return {
        edges: [
          { from: operation, to: region, operands: inits, inputs: carried, isPossible: mayRun((n) => n > 0n) },
          { from: operation, to: undefined, operands: inits, inputs: results, isPossible: mayRun((n) => n === 0n) },
          { ...yielded, to: region, inputs: carried, isPossible: mayRun((n) => n > 1n) },
          { ...yielded, to: undefined, inputs: results },
        ],
      };
    }),
  ],
});

function carrier(op: Operation): Loop["carry"] {
  return (inits, next) => {
    const wider = Builder.before(op).recreate(op, {
      operands: [...op.operands, ...inits],
      resultTypes: [...op.resultTypes, ...typesOf(inits)],
    });
    op.replaceWith(wider.results.slice(0, op.results.length));
    const body = wider.regions[0].entry;
    const yielded = next(
      inits.map(({ type, location }) => body.addArgument(type, location)),
      body,
    );
    body.terminator.setOperands([...body.terminator.operands, ...yielded]);
    return wider;
  };
}

export const Condition = defineOp("scf.condition", {
  summary: "Ends the first region of a while loop, and says whether the loop goes on.",
  operands: { condition: i1, args: variadic(AnyType) },
  traits: [Pure, Terminator, hasParent("scf.while")],
  format: "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
});

export const While = defineOp("scf.while", {
  summary: "Runs two regions in turn, for as long as the first one says.",
  operands: { inits: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  regions: { before: "single-block", after: "single-block" },
  traits: [RecursiveEffects],
  parse(p) {
    const { names, values } = p.at("(") ? p.assignments() : { names: [], values: [] };
    p.expect(":");
    const { inputs, results } = p.functionType();
    const inits = p.resolveAll(values, inputs);
    const before = p.region(names.map((name, i) => ({ name, type: inputs[i] })));
    p.expect("do");
    return { inits, results, before, after: p.region(), attributes: p.keywordAttributes() };
  },
  print: ({ operation, inits, before, after }, p) =>
    [
      inits.length > 0 ? ` ${p.assignments(before.entry.arguments, inits)}` : "",
      ` : ${p.functionType(typesOf(inits), operation.resultTypes)} `,
      `${p.region(before, { showArguments: false })} do ${p.region(after)}`,
      p.keywordAttributes(operation),
    ].join(""),
  verify({ before, after }, op) {
    if (!Condition.is(before.entry.last)) throw op.error("expects its first region to end in 'scf.condition'");
    if (!Yield.is(after.entry.last)) throw op.error("expects its second region to end in 'scf.yield'");
  },
  interfaces: (implement) => [
    implement(LoopLike, ({ before, after }) => ({
      regions: [before, after],
      inductionVariables: [],
      runsAtLeastOnce: false,
    })),
    implement(RegionBranchLike, ({ operation, before, after, results }) => {
      const [test, yielded] = [before.entry.terminator, after.entry.terminator];
      const tested = { from: test, operands: test.operandUses.slice(1) };
      const mayBe = (value: boolean) => (constant: ConstantLookup) =>
        constant(test.operand(0)) !== IntegerAttr.bool(!value);
      return {
        edges: [
          { from: operation, to: before, operands: operation.operandUses, inputs: before.entry.arguments },
          { ...tested, to: after, inputs: after.entry.arguments, isPossible: mayBe(true) },
          { ...tested, to: undefined, inputs: results, isPossible: mayBe(false) },
          { from: yielded, to: before, operands: yielded.operandUses, inputs: before.entry.arguments },
        ],
      };
    }),
  ],
});
