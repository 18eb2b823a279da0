import { arith, cf, IndexMath, scf, ub } from "@terrace-ir/dialect-std";
import {
  Block,
  Builder,
  constantIndex,
  IntegerAttr,
  i1,
  indexType,
  Mapping,
  type Operation,
  type OpView,
  type Region,
  reversePostOrder,
  SymbolTables,
  UnitAttr,
  type Value,
  walkPostOrder,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { tripCount } from "../transforms/counters.ts";
import type { DerivedTypes } from "./derived-types.ts";

/** Moves a block's ops to a builder that stands at the end of a block, and returns what its `fir.result` passed. */
function moveBody(b: Builder, block: Block, args: readonly Value[]): Value[] {
  for (const argument of block.arguments) argument.replaceAllUsesWith(args[argument.index]);
  for (const op of block.operations) if (!fir.Result.is(op)) b.insert(op);
  return block.last?.operands ?? [];
}

/** An `scf.for` from the first bound to the last. With any step but one, it counts the iterations. */
function countedLoop(
  b: Builder,
  [from, to, step]: readonly Value[],
  inits: readonly Value[],
  body: (b: Builder, counter: Value, carried: readonly Value[]) => scf.Yielded,
): readonly Value[] {
  if (constantIndex(step) === 1) return scf.forLoop(b, { from, to: new IndexMath(b).add(to, 1), inits }, body);
  if (!constantIndex(step)) cf.assert(b, arith.cmpi(b, "ne", step, arith.index(b, 0)), "the step of a DO loop is zero");
  return scf.forLoop(b, { from: 0, to: tripCount(b, from, to, step), inits }, (b, iteration, carried) =>
    body(b, arith.addi(b, from, arith.muli(b, iteration, step)), carried),
  );
}

function lowerDoLoop(b: Builder, { operation, lowerBound, initArgs, finalValue, region }: OpView<typeof fir.DoLoop>) {
  const inits = finalValue ? [lowerBound, ...initArgs] : initArgs;
  return countedLoop(b, operation.operands, inits, (b, counter, carried) =>
    moveBody(b, region.entry, [counter, ...carried.slice(finalValue ? 1 : 0)]),
  );
}

function lowerIterWhile(b: Builder, loop: OpView<typeof fir.IterWhile>) {
  const { lowerBound, upperBound, step, iterateIn, initArgs, finalValue, region } = loop;
  const results = scf.whileLoop(
    b,
    [lowerBound, iterateIn, ...initArgs],
    (b, args) => {
      const [counter, goesOn] = args;
      const rises = arith.cmpi(b, "sgt", step, arith.index(b, 0));
      const inRange = arith.select(
        b,
        rises,
        arith.cmpi(b, "sle", counter, upperBound),
        arith.cmpi(b, "sge", counter, upperBound),
      );
      return { condition: arith.andi(b, goesOn, inRange), args };
    },
    (b, args) => {
      const carried = moveBody(b, region.entry, args).slice(finalValue ? 1 : 0);
      return [arith.addi(b, args[0], step), ...carried];
    },
  );
  return results.slice(finalValue ? 0 : 1);
}

/** The iterations run in order, the first counter innermost, so a reduction works on its variable itself. */
function lowerDoConcurrent(b: Builder, outer: Block, symbols: SymbolTables): void {
  const loop = fir.DoConcurrentLoop.view(outer.terminator);
  const { operation, lowerBound, upperBound, step, local_vars, local_syms = [], reduce_vars, region } = loop;
  const specifiers = local_syms.map((name) => {
    const specifier = fir.LocalitySpecifier.match(symbols.lookup(operation, name));
    if (!specifier) throw operation.error(`finds no 'fir.local' ${name}`);
    return specifier;
  });
  const run = (b: Builder, part: Region, args: readonly Value[]): void => {
    if (part.blocks.length > 1)
      throw operation.error("has a local variable whose set-up branches, which is not supported");
    if (!part.isEmpty)
      b.cloneBody(part.entry, new Mapping(part.entry.arguments, args.slice(0, part.entry.arguments.length)));
  };
  const level = (b: Builder, counters: readonly Value[]): void => {
    const d = step.length - 1 - counters.length;
    if (d >= 0)
      return void countedLoop(b, [lowerBound[d], upperBound[d], step[d]], [], (b, counter) =>
        level(b, [counter, ...counters]),
      );
    const locals = specifiers.map(({ type, init_region, copy_region }, i) => {
      const local = fir.alloca(b, type);
      for (const part of [init_region, copy_region]) run(b, part, [local_vars[i], local]);
      return local;
    });
    moveBody(b, region.entry, [...counters, ...locals, ...reduce_vars]);
    for (const [i, { dealloc_region }] of specifiers.entries()) run(b, dealloc_region, [locals[i]]);
  };
  for (const op of outer.withoutTerminator) b.insert(op);
  level(b, []);
}

function caseCondition(
  b: Builder,
  op: Operation,
  { tag, compared: [first, second] }: fir.Case,
  types: DerivedTypes,
): Value {
  const selector = op.operand(0);
  const compare = (predicate: arith.IntegerPredicate, bound: Value): Value =>
    arith.cmpi(b, predicate, fir.convert(b, selector, indexType), fir.convert(b, bound, indexType));
  if (tag instanceof IntegerAttr) return compare("eq", arith.index(b, Number(tag.value)));
  if (fir.ExactTypeCase.is(tag) || fir.SubclassCase.is(tag)) {
    const { type } = tag.parameters;
    const code = b.value(fir.BoxTypeCode, { val: selector, res: indexType });
    const codes = fir.SubclassCase.is(tag) ? types.extensionsOf(type) : [types.code(type)];
    return codes.reduce(
      (any, each) => arith.ori(b, any, arith.cmpi(b, "eq", code, arith.index(b, each))),
      arith.constant(b, i1, 0),
    );
  }
  if (fir.IntervalCase.is(tag)) return arith.andi(b, compare("sge", first), compare("sle", second));
  if (!first) throw op.error(`has the unknown case ${tag}`);
  return compare(fir.PointCase.is(tag) ? "eq" : fir.LowerCase.is(tag) ? "sge" : "sle", first);
}

/** Of the type guards that match, Fortran takes `type is`, or else the most extended `class is`, in any order of writing. */
function narrowestFirst(cases: readonly fir.Case[], types: DerivedTypes): fir.Case[] {
  const breadth = ({ tag }: fir.Case): number =>
    fir.SubclassCase.is(tag) ? types.extensionsOf(tag.parameters.type).length : 0;
  return cases.toSorted((x, y) => breadth(x) - breadth(y));
}

/** A chain of conditional branches, with the default last. */
function lowerSelection(op: Operation, cases: readonly fir.Case[], types: DerivedTypes): void {
  let b = Builder.before(op);
  const fallback = cases.find(({ tag }) => tag instanceof UnitAttr);
  for (const each of narrowestFirst(cases, types)) {
    if (each === fallback || !op.parentRegion) continue;
    const next = op.parentRegion.append(new Block());
    cf.condBr(b, caseCondition(b, op, each, types), each, { block: next, operands: [] });
    b = b.atEnd(next);
  }
  if (fallback) cf.br(b, fallback.block, fallback.operands);
  else b.create(ub.Unreachable, {});
}

/** Turns FIR's loops, conditions and multiway branches into `scf` and `cf`. The values keep their FIR types. */
export function lowerControlFlow(root: Operation, types: DerivedTypes): void {
  const symbols = new SymbolTables();
  const lower = (b: Builder, op: Operation): readonly Value[] | undefined => {
    if (fir.DoLoop.is(op)) return lowerDoLoop(b, fir.DoLoop.view(op));
    if (fir.IterWhile.is(op)) return lowerIterWhile(b, fir.IterWhile.view(op));
    if (fir.If.is(op)) {
      const [then, otherwise] = op.regions.map((region) =>
        region.isEmpty ? undefined : (b: Builder) => moveBody(b, region.entry, []),
      );
      return then && scf.ifThen(b, op.operand(0), then, otherwise);
    }
    const selection = [fir.Select, fir.SelectCase, fir.SelectRank, fir.SelectType].find((kind) => kind.is(op));
    if (selection) lowerSelection(op, fir.casesOf(selection.view(op)), types);
    else if (fir.DoConcurrent.is(op)) lowerDoConcurrent(b, op.regions[0].entry, symbols);
    else if (fir.Unreachable.is(op)) b.create(ub.Unreachable, {});
    else return undefined;
    return [];
  };
  walkPostOrder(root, (op) => {
    const results = op.definition.dialect === "fir" ? lower(Builder.before(op), op) : undefined;
    if (results) op.replaceWith(results);
    for (const region of results ? [] : op.regions.filter(({ blocks }) => blocks.length > 1)) {
      const reachable = new Set(reversePostOrder(region));
      region.eraseBlocks((block) => !reachable.has(block));
    }
  });
}
