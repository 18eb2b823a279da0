import {
  AffineMap,
  AffineMapValue,
  AllocationScope,
  AnyType,
  type Block,
  Builder,
  ConditionallySpeculatable,
  ceilDiv,
  confined,
  count,
  defineOp,
  IndexValue,
  indexType,
  LoopLike,
  type Operation,
  type OpParser,
  type OpPrinter,
  type OpView,
  RecursiveEffects,
  RecursivelySpeculatable,
  RegionBranchLike,
  type RegionEdge,
  Token,
  typesOf,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { constantDifference } from "./linear-form.ts";
import { parseValueMap, printValueMap, symbolBound, verifyAffineOperands, verifyInputCount } from "./operand-syntax.ts";
import { type Bound, composed, Inputs, type ValueMap } from "./value-map.ts";
import { Yield, yieldedBy } from "./yield.ts";

/** The values from `from` up to but without `to`, `step` apart. */
export interface Range {
  readonly from: Bound;
  readonly to: Bound;
  readonly step?: number;
}

/** A range as a loop stores it. */
export interface LoopRange extends Range {
  readonly from: ValueMap;
  readonly to: ValueMap;
  readonly step: number;
}

function parseBound(p: OpParser, keyword: "min" | "max"): ValueMap {
  const hasKeyword = p.eat(keyword);
  if (p.at(Token.Value)) return symbolBound(p.resolve(p.operand(), indexType));
  if (p.at(Token.Integer) || p.at("-")) return { map: AffineMap.constant(p.bigint(indexType)), operands: [] };
  const { offset } = p;
  const bound = parseValueMap(p);
  if (bound.map.results.length > 1 && !hasKeyword) {
    throw p.error(`a bound with several results needs '${keyword}' before it`, offset);
  }
  return bound;
}

function printBound(p: OpPrinter, bound: ValueMap, keyword: "min" | "max"): string {
  const { map, operands } = bound;
  if (map.results.length !== 1) return `${keyword} ${printValueMap(p, bound)}`;
  if (map.inputCount === 0 && map.constantValue !== undefined) return String(map.constantValue);
  return map.inputCount === 1 && map.results[0].kind === "symbol" ? p.value(operands[0]) : printValueMap(p, bound);
}

export const For = defineOp("affine.for", {
  summary: "A loop with affine bounds and a constant step, which may carry values from one iteration to the next.",
  operands: {
    lowerBoundOperands: variadic(indexType),
    upperBoundOperands: variadic(indexType),
    inits: variadic(AnyType),
  },
  results: { results: variadic(AnyType) },
  attributes: {
    lowerBoundMap: AffineMapValue,
    upperBoundMap: AffineMapValue,
    step: confined(IndexValue, "a positive index", (step) => step > 0),
  },
  regions: { region: "single-block" },
  traits: [AllocationScope, RecursiveEffects, RecursivelySpeculatable],
  implicitTerminator: () => Yield,
  parse(p) {
    const variable = { name: p.operand(), type: indexType };
    p.expect("=");
    const from = parseBound(p, "max");
    p.expect("to");
    const to = parseBound(p, "min");
    const step = p.eat("step") ? p.integer(indexType) : 1;
    const carried = p.eat("iter_args") ? p.assignments() : undefined;
    const results = carried && p.expect("->") ? p.resultTypes() : [];
    const inits = p.resolveAll(carried?.values ?? [], results);
    const region = p.body([variable, ...(carried?.names ?? []).map((name, i) => ({ name, type: results[i] }))]);
    return { ...rangeFields({ from, to, step }), inits, results, region, attributes: p.optionalAttributes() };
  },
  print(loop, p): string {
    const { operation, step, inits } = loop;
    const bounds = `${printBound(p, lowerBound(loop), "max")} to ${printBound(p, upperBound(loop), "min")}`;
    const carried =
      inits.length > 0 ? ` iter_args${p.assignments(carriedValues(loop), inits)} -> (${p.typesOf(inits)})` : "";
    return (
      ` ${p.value(inductionVariable(loop))} = ${bounds}${step === 1 ? "" : ` step ${BigInt(step)}`}${carried} ` +
      p.region(loop.region, { showArguments: false, showEmptyTerminator: false }) +
      p.attributes(operation, ["lowerBoundMap", "upperBoundMap", "step"])
    );
  },
  verify(loop, op): void {
    const args = loop.region.entry.arguments;
    if (args[0]?.type !== indexType || args.length !== 1 + loop.results.length) {
      throw op.error(`expects its body to take an index and ${count(loop.results.length, "carried value")}`);
    }
    for (const { map, operands } of [lowerBound(loop), upperBound(loop)]) {
      if (map.results.length === 0) throw op.error("expects each bound to have at least one result");
      verifyInputCount(op, map, operands);
      verifyAffineOperands(op, map.dimCount, operands);
    }
  },
  interfaces: (implement) => [
    implement(ConditionallySpeculatable, (loop): boolean => loop.step === 1 || constantTripCount(loop) !== undefined),
    implement(RegionBranchLike, (loop): { edges: RegionEdge[] } => ({ edges: edgesOf(loop) })),
    implement(LoopLike, (loop) => ({
      regions: [loop.region],
      inductionVariables: loop.region.entry.arguments.slice(0, 1),
      get runsAtLeastOnce(): boolean {
        return (constantTripCount(loop) ?? 0) > 0;
      },
      carry: (inits, next): Operation => carry(loop, inits, next).operation,
    })),
  ],
});

/** The view of an `affine.for`. */
export type ForOp = OpView<typeof For>;

/** @internal The fields of an `affine.for` over a range. */
export function rangeFields({ from, to, step }: LoopRange) {
  return {
    lowerBoundMap: from.map,
    lowerBoundOperands: from.operands,
    upperBoundMap: to.map,
    upperBoundOperands: to.operands,
    step,
  };
}

/** A range with its bounds in canonical form. */
export function loopRange({ from, to, step = 1 }: Range): LoopRange {
  return { from: composed(from), to: composed(to), step };
}

export function inductionVariable(loop: ForOp): Value {
  return loop.region.entry.arguments[0];
}

/** The arguments of the body that hold the loop's `iter_args`. */
export function carriedValues(loop: ForOp): Value[] {
  return loop.region.entry.arguments.slice(1);
}

export function lowerBound(loop: ForOp): ValueMap {
  return { map: loop.lowerBoundMap, operands: loop.lowerBoundOperands };
}

export function upperBound(loop: ForOp): ValueMap {
  return { map: loop.upperBoundMap, operands: loop.upperBoundOperands };
}

export function rangeOf(loop: ForOp): LoopRange {
  return { from: lowerBound(loop), to: upperBound(loop), step: loop.step };
}

/** Changes either bound or the step of a loop in place. */
export function setBounds(loop: ForOp, range: Partial<Range>): void {
  For.update(loop.operation, rangeFields(loopRange({ ...rangeOf(loop), ...range })));
}

/** How many values a range has, if that is always the same. */
export function constantLength({ from, to, step = 1 }: Range): number | undefined {
  const inputs = new Inputs();
  const [lowers, uppers] = [inputs.results(from), inputs.results(to)];
  const spans = uppers.flatMap((upper) => lowers.map((lower) => constantDifference(upper, lower)));
  const known = spans.filter((span) => span !== undefined);
  if (known.some((span) => span <= 0n)) return 0;
  if (known.length < spans.length) return undefined;
  const length = Math.min(...known.map((span) => Number(ceilDiv(span, BigInt(step)))));
  return Number.isSafeInteger(length) ? length : undefined;
}

/** How often a loop runs, if that is always the same. */
export function constantTripCount(loop: ForOp): number | undefined {
  return constantLength(rangeOf(loop));
}

function edgesOf(loop: ForOp): RegionEdge[] {
  const { operation, region, results } = loop;
  const { terminator } = region.entry;
  const [inits, carried] = [For.uses(operation, "inits"), carriedValues(loop)];
  const mayRun = (times: number): boolean => (constantTripCount(loop) ?? times) >= times;
  return [
    { from: operation, to: region, operands: inits, inputs: carried, isPossible: () => mayRun(1) },
    { from: operation, to: undefined, operands: inits, inputs: results, isPossible: () => !constantTripCount(loop) },
    { from: terminator, to: region, operands: terminator.operandUses, inputs: carried, isPossible: () => mayRun(2) },
    { from: terminator, to: undefined, operands: terminator.operandUses, inputs: results },
  ];
}

/** Replaces a loop with one that carries more values. `next` gives those for the next iteration. */
export function carry(
  loop: ForOp,
  inits: readonly Value[],
  next: (args: readonly Value[], body: Block) => readonly Value[],
): ForOp {
  const { operation } = loop;
  const allInits = [...loop.inits, ...inits];
  const wider = Builder.before(operation).create(For, {
    ...rangeFields(rangeOf(loop)),
    inits: allInits,
    results: typesOf(allInits),
    region: loop.region.take(),
    attributes: operation.discardableAttributes,
  });
  operation.replaceWith(wider.results.slice(0, operation.results.length));
  const body = wider.region.entry;
  const added = next(
    inits.map(({ type }) => body.addArgument(type, operation.location)),
    body,
  );
  body.terminator.setOperands([...yieldedBy(body), ...added]);
  return wider;
}
