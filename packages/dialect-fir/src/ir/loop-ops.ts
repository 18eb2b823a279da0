import {
  AllocationScope,
  AnyAttribute,
  AnySymbolRef,
  AnyType,
  type Attribute,
  arrayOf,
  DenseBoolArray,
  defineOp,
  Flag,
  hasParent,
  i1,
  indexType,
  NoRegionArguments,
  NoTerminator,
  type OperandName,
  type Operation,
  type OpParser,
  type OpPrinter,
  optional,
  Pure,
  RecursiveEffects,
  type Region,
  ReturnLike,
  SymbolRefAttr,
  sameItems,
  Terminator,
  type Type,
  typesOf,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";

export const Result = defineOp("fir.result", {
  summary: "Passes values to the loop or the `fir.if` around it.",
  operands: { results: variadic(AnyType) },
  traits: [Pure, ReturnLike, hasParent("fir.if", "fir.do_loop", "fir.iterate_while")],
  format: "($results^ `:` type($results))? attr-dict",
  verify({ results }, op) {
    const expected = op.parentOp?.resultTypes ?? [];
    if (!sameItems(typesOf(results), expected)) throw op.error(`must pass (${expected.join(", ")})`);
  },
});

const bounds = { lowerBound: indexType, upperBound: indexType, step: indexType };

function parseRange(p: OpParser) {
  const counter = { name: p.operand(), type: indexType };
  const [lowerBound, upperBound, step] = ["=", "to", "step"].map((token) => {
    p.expect(token);
    return p.resolve(p.operand(), indexType);
  });
  return { counter, range: { lowerBound, upperBound, step } };
}

function printRange({ operands: [from, to, step], regions }: Operation, p: OpPrinter): string {
  return `${p.value(regions[0].entry.arguments[0])} = ${p.value(from)} to ${p.value(to)} step ${p.value(step)}`;
}

/** `iter_args(%x = %init) -> (types)`. There may be more types than values; the values have the last of them. */
function parseCarried(p: OpParser) {
  const { names, values } = p.eat("iter_args") ? p.assignments() : { names: [], values: [] };
  const types = p.optionalArrow();
  const carried = types.slice(Math.max(0, types.length - names.length));
  const initArgs = p.resolveAll(values, carried);
  return { types, initArgs, args: names.map((name, i) => ({ name, type: carried[i] })) };
}

function verifyLoop(op: Operation, carried: readonly Value[], finalValue: boolean): void {
  const types = [indexType, ...typesOf(carried)];
  if (!sameItems(typesOf(op.regions[0].entry.arguments), types))
    throw op.error(`expects a body that takes (${types.join(", ")})`);
  const results = types.slice(finalValue ? 0 : 1);
  if (!sameItems(op.resultTypes, results)) throw op.error(`must have the results (${results.join(", ")})`);
}

export const DoLoop = defineOp("fir.do_loop", {
  summary: "Runs a region for each value of a counter, the last bound included.",
  operands: { ...bounds, reduceOperands: variadic(AnyType), initArgs: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { unordered: Flag, finalValue: Flag },
  regions: { region: "single-block" },
  traits: [RecursiveEffects],
  implicitTerminator: () => Result,
  parse(p) {
    const { counter, range } = parseRange(p);
    const unordered = p.eat("unordered");
    const { types, initArgs, args } = parseCarried(p);
    const attributes = p.keywordAttributes();
    const finalValue = types.length > initArgs.length;
    return {
      ...range,
      unordered,
      finalValue,
      initArgs,
      results: types,
      attributes,
      region: p.body([counter, ...args]),
    };
  },
  print: ({ operation, unordered, finalValue, initArgs, results, region }, p) =>
    [
      ` ${printRange(operation, p)}${unordered ? " unordered" : ""}`,
      initArgs.length > 0
        ? ` iter_args${p.assignments(region.entry.arguments.slice(1), initArgs)} -> (${p.typesOf(results)})`
        : finalValue
          ? " -> index"
          : "",
      p.keywordAttributes(operation, ["unordered", "finalValue"]),
      ` ${p.region(region, { showArguments: false, showTerminator: results.length > 0 })}`,
    ].join(""),
  verify: ({ initArgs, finalValue }, op) => verifyLoop(op, initArgs, finalValue),
});

export const IterWhile = defineOp("fir.iterate_while", {
  summary: "A counted loop that also ends when a carried condition turns false.",
  operands: { ...bounds, iterateIn: i1, initArgs: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { finalValue: Flag },
  regions: { region: "single-block" },
  traits: [RecursiveEffects],
  implicitTerminator: () => Result,
  parse(p) {
    const { counter, range } = p.enclosed("(", ")", () => parseRange(p));
    p.expect("and");
    const { names, values } = p.assignments();
    if (names.length !== 1) throw p.opError("expects one condition after 'and'");
    const { types, initArgs, args } = parseCarried(p);
    const finalValue = types.length > initArgs.length;
    const attributes = p.keywordAttributes();
    const region = p.body([counter, { name: names[0], type: i1 }, ...args]);
    const results = finalValue ? types : [i1, ...types];
    return { ...range, iterateIn: p.resolve(values[0], i1), initArgs, finalValue, results, attributes, region };
  },
  print({ operation, finalValue, iterateIn, initArgs, results, region }, p) {
    const [, goesOn, ...carried] = region.entry.arguments;
    const shown = results.slice(finalValue ? 0 : 1);
    return [
      ` (${printRange(operation, p)}) and ${p.assignments([goesOn], [iterateIn])}`,
      initArgs.length > 0 ? ` iter_args${p.assignments(carried, initArgs)}` : "",
      shown.length > 0 ? ` -> (${p.typesOf(shown)})` : "",
      p.keywordAttributes(operation, ["finalValue"]),
      ` ${p.region(region, { showArguments: false })}`,
    ].join("");
  },
  verify: ({ iterateIn, initArgs, finalValue }, op) => verifyLoop(op, [iterateIn, ...initArgs], finalValue),
});

export const If = defineOp("fir.if", {
  summary: "Runs one of two regions.",
  operands: { condition: i1 },
  results: { results: variadic(AnyType) },
  regions: { thenRegion: "single-block", elseRegion: "any" },
  traits: [RecursiveEffects, NoRegionArguments],
  implicitTerminator: () => Result,
  parse: (p) => ({
    condition: p.resolve(p.operand(), i1),
    results: p.optionalArrow(),
    thenRegion: p.body(),
    elseRegion: p.eat("else") ? p.body() : undefined,
    attributes: p.optionalAttributes(),
  }),
  print({ operation, condition, results, thenRegion, elseRegion }, p) {
    const show = (region: Region): string => p.region(region, { showTerminator: results.length > 0 });
    const types = results.length > 0 ? ` -> (${p.typesOf(results)})` : "";
    const otherwise = elseRegion.isEmpty ? "" : ` else ${show(elseRegion)}`;
    return ` ${p.value(condition)}${types} ${show(thenRegion)}${otherwise}${p.attributes(operation)}`;
  },
  verify({ results, elseRegion }, op) {
    if (elseRegion.blocks.length > 1) throw op.error("expects at most one block in its 'else'");
    if (results.length > 0 && elseRegion.isEmpty) throw op.error("needs an 'else' to give results");
  },
});

export const DoConcurrent = defineOp("fir.do_concurrent", {
  summary: "Holds the counters of a `do concurrent`, and its loop.",
  regions: { region: "single-block" },
  traits: [AllocationScope, RecursiveEffects],
  format: "$region attr-dict",
  verify({ region }, op) {
    if (region.entry.last?.name !== "fir.do_concurrent.loop") throw op.error("must end in a 'fir.do_concurrent.loop'");
  },
});

interface Specifier {
  readonly isByReference: boolean;
  readonly symbol: SymbolRefAttr;
  readonly operation: Attribute | undefined;
  readonly outer: Value;
  readonly inner: { readonly name: OperandName; readonly type: Type };
}

/** `local(@symbol %outer -> %inner, ... : types)`, or the same for `reduce`. */
function parseSpecifiers(p: OpParser, keyword: string): Specifier[] {
  if (!p.eat(keyword)) return [];
  return p.enclosed("(", ")", () => {
    const items = p.commaSeparated(() => {
      const head = { isByReference: p.eat("byref"), symbol: SymbolRefAttr.get(p.symbol()) };
      const operation = keyword === "reduce" ? p.attribute() : undefined;
      const outer = p.operand();
      p.expect("->");
      return { ...head, operation, outer, name: p.operand() };
    });
    p.expect(":");
    const values = p.resolveAll(
      items.map(({ outer }) => outer),
      p.types(),
    );
    return items.map((item, i) => ({ ...item, outer: values[i], inner: { name: item.name, type: values[i].type } }));
  });
}

export const DoConcurrentLoop = defineOp("fir.do_concurrent.loop", {
  summary: "Runs a region for each point of a grid, in any order.",
  operands: {
    lowerBound: variadic(indexType),
    upperBound: variadic(indexType),
    step: variadic(indexType),
    local_vars: variadic(AnyType),
    reduce_vars: variadic(AnyType),
  },
  attributes: {
    local_syms: optional(arrayOf(AnySymbolRef)),
    reduce_byref: optional(DenseBoolArray),
    reduce_syms: optional(arrayOf(AnySymbolRef)),
    reduce_attrs: optional(arrayOf(AnyAttribute)),
  },
  regions: { region: "single-block" },
  traits: [Terminator, NoTerminator, RecursiveEffects, hasParent("fir.do_concurrent")],
  parse(p) {
    const counters = p.operands("(", ")").map((name) => ({ name, type: indexType }));
    const [lowerBound, upperBound, step] = ["=", "to", "step"].map((token) => {
      p.expect(token);
      return p.resolveAll(p.operands("(", ")"), indexType);
    });
    const [locals, reductions] = ["local", "reduce"].map((keyword) => parseSpecifiers(p, keyword));
    const some = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
    return {
      lowerBound,
      upperBound,
      step,
      local_vars: locals.map(({ outer }) => outer),
      local_syms: some(locals.map(({ symbol }) => symbol)),
      reduce_vars: reductions.map(({ outer }) => outer),
      reduce_syms: some(reductions.map(({ symbol }) => symbol)),
      reduce_byref: some(reductions.map(({ isByReference }) => isByReference)),
      reduce_attrs: some(reductions.flatMap(({ operation }) => operation ?? [])),
      region: p.body([...counters, ...[...locals, ...reductions].map(({ inner }) => inner)]),
      attributes: p.optionalAttributes(),
    };
  },
  print(loop, p) {
    const { operation, lowerBound, upperBound, step, local_vars, reduce_vars, region } = loop;
    const { local_syms = [], reduce_syms = [], reduce_attrs = [], reduce_byref = [] } = loop;
    const args = [...region.entry.arguments];
    const clause = (keyword: string, values: readonly Value[], head: (i: number) => string): string => {
      const items = args
        .splice(0, values.length)
        .map((inner, i) => `${head(i)} ${p.value(values[i])} -> ${p.value(inner)}`);
      return values.length > 0 ? ` ${keyword}(${items.join(", ")} : ${p.typesOf(values)})` : "";
    };
    return [
      ` (${p.values(args.splice(0, step.length))}) = (${p.values(lowerBound)}) to (${p.values(upperBound)}) step (${p.values(step)})`,
      clause("local", local_vars, (i) => p.attribute(local_syms[i])),
      clause(
        "reduce",
        reduce_vars,
        (i) => `${reduce_byref[i] ? "byref " : ""}${p.attribute(reduce_syms[i])} ${p.attribute(reduce_attrs[i])}`,
      ),
      ` ${p.region(region, { showArguments: false })}`,
      p.attributes(operation, ["local_syms", "reduce_syms", "reduce_attrs", "reduce_byref"]),
    ].join("");
  },
  verify(
    {
      lowerBound,
      upperBound,
      step,
      local_vars,
      local_syms = [],
      reduce_vars,
      reduce_syms = [],
      reduce_attrs = [],
      region,
    },
    op,
  ) {
    const types = typesOf([...step, ...local_vars, ...reduce_vars]);
    if (lowerBound.length !== step.length || upperBound.length !== step.length)
      throw op.error("expects as many bounds as steps");
    if (!sameItems(typesOf(region.entry.arguments), types))
      throw op.error(`expects a body that takes (${types.join(", ")})`);
    if (
      local_syms.length !== local_vars.length ||
      [reduce_syms, reduce_attrs].some(({ length }) => length !== reduce_vars.length)
    )
      throw op.error("expects a symbol for each local and each reduced variable");
  },
});
