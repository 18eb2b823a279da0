import {
  AllocationScope,
  AnyTensor,
  AnyType,
  arrayOf,
  attributeKind,
  Block,
  constantIndex,
  count,
  DenseI64Array,
  DialectAttribute,
  defineInterface,
  defineOp,
  GraphRegions,
  hasParent,
  indexType,
  joinMixed,
  LoopLike,
  type MixedIndex,
  mixedIndices,
  NoRegionArguments,
  NoTerminator,
  type Operation,
  type OpInterface,
  type OpParser,
  optional,
  RecursiveEffects,
  sameItems,
  splitMixed,
  Terminator,
  typesOf,
  type Value,
  variadic,
  verifyMixed,
} from "@terrace-ir/ir-core";

/** An op that may stand in `scf.forall.in_parallel`: it writes a part of `destination`, a shared output. */
export const ParallelCombining: OpInterface<{ readonly destination: Value }> = defineInterface("ParallelCombining");

/** The grid of a parallel loop. */
export interface Grid<Index = MixedIndex> {
  readonly from: readonly Index[];
  readonly to: readonly Index[];
  readonly step: readonly Index[];
}

const bounds = mixedIndices("(", ")");

export const InParallel = defineOp("scf.forall.in_parallel", {
  summary: "Ends an iteration of a forall with the ops that write its part of the shared outputs.",
  regions: { region: "single-block" },
  traits: [Terminator, RecursiveEffects, GraphRegions, NoTerminator, NoRegionArguments, hasParent("scf.forall")],
  format: "$region attr-dict",
  verify({ region }, op) {
    for (const nested of region.entry.operations) {
      const destination = ParallelCombining.match(nested)?.destination;
      if (!destination) throw op.error(`holds only ops that write a part of a shared output, not '${nested.name}'`);
      if (destination.argumentOf !== op.block) throw nested.error("must write into a shared output of the forall");
    }
  },
});

export const Forall = defineOp("scf.forall", {
  summary: "Runs a region for each point of a grid, as if each had a thread of its own.",
  operands: {
    dynamicLowerBound: variadic(indexType),
    dynamicUpperBound: variadic(indexType),
    dynamicStep: variadic(indexType),
    outputs: variadic(AnyTensor),
  },
  results: { results: variadic(AnyType) },
  attributes: {
    staticLowerBound: DenseI64Array,
    staticUpperBound: DenseI64Array,
    staticStep: DenseI64Array,
    mapping: optional(arrayOf(attributeKind("a device mapping", (each) => each instanceof DialectAttribute))),
  },
  regions: { region: "single-block" },
  traits: [AllocationScope, RecursiveEffects],
  implicitTerminator: () => InParallel,
  parse(p) {
    const counters = p.operands("(", ")");
    const grid = p.eat("in")
      ? { from: counters.map(() => 0), to: parseBounds(p), step: counters.map(() => 1) }
      : { from: parseBounds(p, "="), to: parseBounds(p, "to"), step: parseBounds(p, "step") };
    const shares = p.eat("shared_outs");
    const { names, values } = shares ? p.assignments() : { names: [], values: [] };
    const results = shares ? p.optionalArrow() : [];
    const outputs = p.resolveAll(values, results);
    const region = p.body([
      ...counters.map((name) => ({ name, type: indexType })),
      ...names.map((name, i) => ({ name, type: results[i] })),
    ]);
    const combining = InParallel.match(region.entry.last)?.region;
    if (combining?.isEmpty) combining.append(new Block());
    return { ...gridFields(grid), outputs, results, region, attributes: p.optionalAttributes() };
  },
  print({ operation, outputs, region }, p): string {
    const { from, to, step } = forallGrid(operation);
    const text = (indices: readonly MixedIndex[]): string => bounds.print(p, ...splitMixed(indices));
    const isNormal = from.every((each, d) => constantIndex(each) === 0 && constantIndex(step[d]) === 1);
    const args = region.entry.arguments;
    const head = [
      ` (${p.values(args.slice(0, to.length))})`,
      isNormal ? ` in ${text(to)}` : ` = ${text(from)} to ${text(to)} step ${text(step)}`,
      outputs.length > 0
        ? ` shared_outs${p.assignments(args.slice(to.length), outputs)} -> (${p.typesOf(outputs)})`
        : "",
    ];
    const body = p.region(region, { showArguments: false, showTerminator: outputs.length > 0 });
    return `${head.join("")} ${body}${p.attributes(operation, ["staticLowerBound", "staticUpperBound", "staticStep"])}`;
  },
  verify(loop, op) {
    const { staticLowerBound, staticUpperBound, staticStep, outputs, mapping, region } = loop;
    const rank = staticUpperBound.length;
    if (staticLowerBound.length !== rank || staticStep.length !== rank) {
      throw op.error("expects as many lower bounds and steps as upper bounds");
    }
    verifyMixed(op, "lower bound", loop.dynamicLowerBound, staticLowerBound);
    verifyMixed(op, "upper bound", loop.dynamicUpperBound, staticUpperBound);
    verifyMixed(op, "step", loop.dynamicStep, staticStep);
    if (!sameItems(typesOf(outputs), op.resultTypes)) throw op.error("expects a result of each shared output's type");
    const expected = [...staticStep.map(() => indexType), ...op.resultTypes];
    if (!sameItems(typesOf(region.entry.arguments), expected)) {
      throw op.error(`expects its body to take (${expected.join(", ")})`);
    }
    // A `#DIALECT.mask` selects among the units, and maps no dimension.
    const axes =
      mapping?.filter((each) => !(each instanceof DialectAttribute && each.definition.mnemonic === "mask")) ?? [];
    if (mapping && mapping.length > axes.length + 1) throw op.error("expects at most one mask in its mapping");
    if (mapping?.length && axes.length !== rank) {
      throw op.error(`has ${count(axes.length, "mapping")} for ${count(rank, "dimension")}`);
    }
  },
  interfaces: (implement) => [
    implement(LoopLike, ({ operation, region, staticStep }) => ({
      regions: [region],
      inductionVariables: region.entry.arguments.slice(0, staticStep.length),
      isParallel: true,
      runsAtLeastOnce: isInhabited(forallGrid(operation)),
    })),
  ],
});

function isInhabited({ from, to }: Grid): boolean {
  return to.every((upper, d) => (constantIndex(from[d]) ?? Infinity) < (constantIndex(upper) ?? -Infinity));
}

function parseBounds(p: OpParser, keyword?: string): MixedIndex[] {
  if (keyword) p.expect(keyword);
  const [names, numbers] = bounds.parse(p);
  return joinMixed(p.resolveAll(names, indexType), numbers);
}

/** The bounds and steps of an `scf.forall`. */
export function forallGrid(op: Operation): Grid {
  const loop = Forall.view(op);
  return {
    from: joinMixed(loop.dynamicLowerBound, loop.staticLowerBound),
    to: joinMixed(loop.dynamicUpperBound, loop.staticUpperBound),
    step: joinMixed(loop.dynamicStep, loop.staticStep),
  };
}

/** The fields of an `scf.forall` that hold its grid. */
export function gridFields({ from, to, step }: Grid) {
  const [dynamicLowerBound, staticLowerBound] = splitMixed(from);
  const [dynamicUpperBound, staticUpperBound] = splitMixed(to);
  const [dynamicStep, staticStep] = splitMixed(step);
  return { dynamicLowerBound, staticLowerBound, dynamicUpperBound, staticUpperBound, dynamicStep, staticStep };
}
