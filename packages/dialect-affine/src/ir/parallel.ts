import { arith } from "@terrace-ir/dialect-std";
import {
  type AffineExpr,
  AffineMap,
  AffineMapValue,
  type AffineOperands,
  AllocationScope,
  AnyType,
  type AttributeKind,
  affineDim,
  affineSymbol,
  arrayOf,
  confined,
  count,
  DenseElementsAttr,
  defineOp,
  elementTypeOf,
  I64,
  IntegerAttr,
  i32,
  indexType,
  LoopLike,
  type OpParser,
  type OpPrinter,
  type OpView,
  parseValue,
  RecursiveEffects,
  RecursivelySpeculatable,
  TensorType,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { constantLength, type LoopRange } from "./for.ts";
import { verifyAffineOperands } from "./operand-syntax.ts";
import type { ValueMap } from "./value-map.ts";
import { Yield } from "./yield.ts";

/** How many results of a bounds map belong to each induction variable. */
const GroupSizes: AttributeKind<readonly number[]> = {
  summary: "a dense tensor of i32",
  is: (attribute) => attribute instanceof DenseElementsAttr && attribute.type.elementType === i32,
  decode: ({ type, data }: DenseElementsAttr) =>
    Array.from({ length: type.elementCount }, (_, i) => Number(data.integer(i % data.length))),
  encode: (sizes) =>
    DenseElementsAttr.get(
      TensorType.get([sizes.length], i32),
      sizes.map((size) => IntegerAttr.get(i32, size)),
    ),
};

/** One map that holds the bounds of all induction variables. */
interface JoinedBounds extends ValueMap {
  readonly groups: readonly number[];
}

function joinBounds(bounds: readonly ValueMap[]): JoinedBounds {
  const dims: Value[] = [];
  const symbols: Value[] = [];
  const place = (list: Value[], value: Value): number =>
    list.includes(value) ? list.indexOf(value) : list.push(value) - 1;
  const results = bounds.flatMap(({ map, operands }) => {
    const newDims = operands.slice(0, map.dimCount).map((value) => affineDim(place(dims, value)));
    const newSymbols = operands.slice(map.dimCount).map((value) => affineSymbol(place(symbols, value)));
    return map.results.map((result) => result.substitute(newDims, newSymbols));
  });
  const groups = bounds.map(({ map }) => map.results.length);
  return { map: AffineMap.get(dims.length, symbols.length, results), operands: [...dims, ...symbols], groups };
}

function splitBounds({ map, operands, groups }: JoinedBounds): ValueMap[] {
  const results = [...map.results];
  return groups.map((size) => ({ map: map.withResults(results.splice(0, size)), operands }));
}

/** @internal The fields of an `affine.parallel` over some ranges. */
export function parallelFields(ranges: readonly LoopRange[]) {
  const [lower, upper] = [joinBounds(ranges.map(({ from }) => from)), joinBounds(ranges.map(({ to }) => to))];
  return {
    lowerBoundsMap: lower.map,
    lowerBoundsGroups: lower.groups,
    upperBoundsMap: upper.map,
    upperBoundsGroups: upper.groups,
    steps: ranges.map(({ step }) => step),
    mapOperands: [...lower.operands, ...upper.operands],
  };
}

/** `(0, max(%i, 2))` */
function parseBounds(p: OpParser, keyword: "min" | "max"): ValueMap[] {
  return p.list("(", ")", () => {
    const names: AffineOperands = { dims: [], symbols: [] };
    const expr = (): AffineExpr => p.affineExpr(names);
    const results = p.eat(keyword) ? p.enclosed("(", ")", () => p.commaSeparated(expr)) : [expr()];
    return {
      map: AffineMap.get(names.dims.length, names.symbols.length, results),
      operands: p.resolveAll([...names.dims, ...names.symbols], indexType),
    };
  });
}

function printBounds(p: OpPrinter, bounds: readonly ValueMap[], keyword: "min" | "max"): string {
  const texts = bounds.map(({ map, operands }) => {
    const text = p.affineSubscripts(map, operands);
    return map.results.length === 1 ? text : `${keyword}(${text})`;
  });
  return `(${texts.join(", ")})`;
}

export const Parallel = defineOp("affine.parallel", {
  summary: "A loop over a box whose iterations may run in any order, and whose yielded values are reduced.",
  operands: { mapOperands: variadic(indexType) },
  results: { results: variadic(AnyType) },
  attributes: {
    reductions: arrayOf(arith.AtomicRMWKind),
    lowerBoundsMap: AffineMapValue,
    lowerBoundsGroups: GroupSizes,
    upperBoundsMap: AffineMapValue,
    upperBoundsGroups: GroupSizes,
    steps: arrayOf(confined(I64, "a positive integer", (step) => step > 0)),
  },
  regions: { region: "single-block" },
  traits: [AllocationScope, RecursiveEffects, RecursivelySpeculatable],
  implicitTerminator: () => Yield,
  parse(p) {
    const variables = p.operands("(", ")").map((name) => ({ name, type: indexType }));
    p.expect("=");
    const lowers = parseBounds(p, "max");
    p.expect("to");
    const uppers = parseBounds(p, "min");
    const steps = p.eat("step") ? p.list("(", ")", () => p.integer()) : variables.map(() => 1);
    if ([lowers, uppers, steps].some(({ length }) => length !== variables.length)) {
      throw p.opError(`expects two bounds and a step for each of its ${count(variables.length, "variable")}`);
    }
    return {
      ...parallelFields(steps.map((step, i) => ({ from: lowers[i], to: uppers[i], step }))),
      reductions: p.eat("reduce") ? p.list("(", ")", () => parseValue(arith.AtomicRMWKind, p)) : [],
      results: p.optionalArrow(),
      region: p.body(variables),
      attributes: p.optionalAttributes(),
    };
  },
  print(loop, p): string {
    const { operation, steps, reductions, results, region } = loop;
    const ranges = rangesOf(loop);
    const [lowers, uppers] = [ranges.map(({ from }) => from), ranges.map(({ to }) => to)];
    const kinds = reductions.map((kind) => `"${kind}"`).join(", ");
    return (
      ` (${p.values(region.entry.arguments)}) = ${printBounds(p, lowers, "max")} to ${printBounds(p, uppers, "min")}` +
      (steps.every((step) => step === 1) ? "" : ` step (${steps.join(", ")})`) +
      (results.length > 0 ? ` reduce (${kinds}) -> (${p.typesOf(results)})` : "") +
      ` ${p.region(region, { showArguments: false, showEmptyTerminator: false })}` +
      p.optionalDictionary(operation.discardableAttributes)
    );
  },
  verify: (loop): void => verifyParallel(loop),
  interfaces: (implement) => [
    implement(LoopLike, (loop) => ({
      regions: [loop.region],
      inductionVariables: loop.region.entry.arguments,
      isParallel: true,
      get runsAtLeastOnce(): boolean {
        return rangesOf(loop).every((range) => (constantLength(range) ?? 0) > 0);
      },
    })),
  ],
});

/** The view of an `affine.parallel`. */
export type ParallelOp = OpView<typeof Parallel>;

function joinedBounds(loop: ParallelOp): [lower: JoinedBounds, upper: JoinedBounds] {
  const { lowerBoundsMap, upperBoundsMap, mapOperands } = loop;
  return [
    { map: lowerBoundsMap, operands: mapOperands.slice(0, lowerBoundsMap.inputCount), groups: loop.lowerBoundsGroups },
    { map: upperBoundsMap, operands: mapOperands.slice(lowerBoundsMap.inputCount), groups: loop.upperBoundsGroups },
  ];
}

/** The range of each induction variable of an `affine.parallel`. */
export function rangesOf(loop: ParallelOp): LoopRange[] {
  const [lowers, uppers] = joinedBounds(loop).map(splitBounds);
  return loop.steps.map((step, i) => ({ from: lowers[i], to: uppers[i], step }));
}

function verifyParallel(loop: ParallelOp): void {
  const { operation: op, steps, reductions, results } = loop;
  const variables = loop.region.entry.arguments;
  if (variables.length !== steps.length || variables.some(({ type }) => type !== indexType)) {
    throw op.error(`expects its body to take one index for each of its ${count(steps.length, "step")}`);
  }
  for (const { map, operands, groups } of joinedBounds(loop)) {
    const total = groups.reduce((sum, size) => sum + size, 0);
    if (groups.length !== steps.length || groups.some((size) => size <= 0) || total !== map.results.length) {
      throw op.error(`expects groups that divide the results of ${map} among ${count(steps.length, "variable")}`);
    }
    if (operands.length !== map.inputCount) throw op.error("expects one operand for each input of its two maps");
    verifyAffineOperands(op, map.dimCount, operands);
  }
  if (reductions.length !== results.length) {
    throw op.error(`expects one reduction for each of its ${count(results.length, "result")}`);
  }
  for (const [i, kind] of reductions.entries()) {
    if (!arith.kindAccepts(kind, elementTypeOf(results[i].type))) {
      throw op.error(`cannot reduce ${results[i].type} with "${kind}"`);
    }
  }
}
