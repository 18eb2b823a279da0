import {
  AffineMapValue,
  AnyTensor,
  AnyType,
  arrayOf,
  count,
  defineOp,
  derivedType,
  I64,
  IndexValue,
  indexType,
  type OperandName,
  type Operation,
  type OpParser,
  type OpPrinter,
  optional,
  Pure,
  RecursiveEffects,
  type RegionArgument,
  sameItems,
  type Type,
  typesOf,
  typeVariable,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { AnySparseTensor, EncodingAttr, encodingOf, encodingOfSparse } from "./encoding.ts";
import { verifyRegion, Yield } from "./semiring-ops.ts";
import { IteratorType, IterSpaceType, type LevelRange, levelRangeText, parseLevelRange } from "./types.ts";

function verifyCarried(op: Operation, inits: readonly Value[]): void {
  if (!sameItems(typesOf(inits), op.resultTypes))
    throw op.error(`expects results of the types that it carries, (${typesOf(inits).join(", ")})`);
}

export const Foreach = defineOp("sparse_tensor.foreach", {
  summary: "Runs its body on the coordinates and the value of each stored entry, in the order of storage.",
  operands: { tensor: AnyTensor, initArgs: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { order: optional(AffineMapValue) },
  regions: { region: "single-block" },
  implicitTerminator: () => Yield,
  format:
    "`in` $tensor (`init` `(` $initArgs^ `)`)? attr-dict `:` type($tensor) (`,` type($initArgs)^)? " +
    "(`->` type($results)^)? `do` $region",
  verify({ tensor: { type }, initArgs, order, region }, op) {
    const levels = encodingOf(type)?.levels.length ?? type.rank;
    if (order && order.dimCount !== levels)
      throw op.error(`expects an order of ${count(levels, "level")}, got ${order}`);
    verifyCarried(op, initArgs);
    verifyRegion(
      op,
      "body",
      region,
      [...type.shape.map(() => indexType), type.elementType, ...op.resultTypes],
      op.resultTypes,
    );
  },
});

function verifyIterator(op: Operation, tensor: Value, { encoding, hi }: LevelRange, expectedHi: number): void {
  if (EncodingAttr.get(encoding) !== EncodingAttr.get(encodingOfSparse(tensor.type)))
    throw op.error("expects an iterator of its tensor's encoding");
  if (hi !== expectedHi) throw op.error(`expects an iterator that ends at level ${expectedHi - 1}, not at ${hi - 1}`);
}

export const ExtractIterSpace = defineOp("sparse_tensor.extract_iteration_space", {
  summary: "The stored coordinates of some levels, below an entry of the level before them.",
  operands: { tensor: AnySparseTensor, parentIter: optional(IteratorType) },
  results: { extractedSpace: IterSpaceType },
  attributes: { loLvl: IndexValue, hiLvl: IndexValue },
  traits: [Pure],
  format:
    "$tensor (`at` $parentIter^)? `lvls` `=` custom<LevelRange>($loLvl, $hiLvl) attr-dict " +
    "`:` type($tensor) (`,` qualified(type($parentIter))^)? `->` qualified(type($extractedSpace))",
  directives: { LevelRange: { parse: parseLevelRange, print: (_, lo: number, hi: number) => levelRangeText(lo, hi) } },
  inferResultTypes: ({ tensor, loLvl, hiLvl }) => [
    IterSpaceType.get({ encoding: encodingOfSparse(tensor.type), lo: loLvl, hi: hiLvl }),
  ],
  verify({ tensor, parentIter, loLvl, hiLvl }, op) {
    if (loLvl < 0 || loLvl >= hiLvl || hiLvl > encodingOfSparse(tensor.type).levels.length)
      throw op.error(`asks for the levels from ${loLvl} up to ${hiLvl}, which ${tensor.type} does not have`);
    if (parentIter) verifyIterator(op, tensor, parentIter.type.parameters, loLvl);
    else if (loLvl > 0) throw op.error(`needs an iterator of level ${loLvl - 1}`);
  },
});

const Source = typeVariable(AnySparseTensor);

export const ExtractVal = defineOp("sparse_tensor.extract_value", {
  summary: "The value at an iterator of the last level.",
  operands: { tensor: Source, iterator: IteratorType },
  results: { result: derivedType(Source, "the tensor's element type", (tensor) => tensor.elementType) },
  traits: [Pure],
  format: "$tensor `at` $iterator attr-dict `:` type($tensor) `,` qualified(type($iterator))",
  verify: ({ tensor, iterator }, op) =>
    verifyIterator(op, tensor, iterator.type.parameters, encodingOfSparse(tensor.type).levels.length),
});

/** The numbers of the bits that are set. */
export function members(set: number): number[] {
  return [...set.toString(2)].reverse().flatMap((digit, bit) => (digit === "1" ? [bit] : []));
}

/** `%a, _, %c`: the names, and the set of places that have one. */
function parseSlots(p: OpParser): { names: OperandName[]; set: number } {
  const slots = p.at(")") || p.at("{") ? [] : p.commaSeparated(() => (p.eat("_") ? undefined : p.operand()));
  return {
    names: slots.flatMap((slot) => slot ?? []),
    set: slots.reduce((set, slot, i) => set + (slot ? 2 ** i : 0), 0),
  };
}

function slotsText(p: OpPrinter, values: readonly Value[], set: number, length: number): string {
  const places = members(set);
  const slots = Array.from({ length: set ? length : 0 }, (_, i) =>
    places.includes(i) ? p.value(values[places.indexOf(i)]) : "_",
  );
  return slots.join(", ");
}

/** `at(coordinates) iter_args(...) : SPACES -> types`, which both loops share. */
function parseHead<Spaces>(p: OpParser, parseSpaces: () => Spaces) {
  const coordinates = p.eat("at") ? p.enclosed("(", ")", () => parseSlots(p)) : { names: [], set: 0 };
  const carried = p.eat("iter_args") ? p.assignments() : { names: [], values: [] };
  p.expect(":");
  const spaces = parseSpaces();
  const results = p.optionalArrow();
  const initArgs = p.resolveAll(carried.values, results);
  const args: RegionArgument[] = [
    ...carried.names.map((name, i) => ({ name, type: results[i] })),
    ...coordinates.names.map((name) => ({ name, type: indexType })),
  ];
  return { spaces, args, fields: { initArgs, results, crdUsedLvls: coordinates.set } };
}

function headText(
  p: OpPrinter,
  args: readonly Value[],
  inits: readonly Value[],
  used: number,
  { lo, hi }: LevelRange,
): string {
  const coordinates = used ? ` at(${slotsText(p, args.slice(inits.length), used, hi - lo)})` : "";
  return coordinates + (inits.length > 0 ? ` iter_args${p.assignments(args.slice(0, inits.length), inits)}` : "");
}

/** What a loop's body takes: the carried values, the coordinates that it uses, and an iterator of each space. */
function bodyTypes(op: Operation, used: number, { lo, hi }: LevelRange, spaces: readonly LevelRange[]): Type[] {
  if (used < 0 || used >= 2 ** (hi - lo)) throw op.error(`names more coordinates than its ${count(hi - lo, "level")}`);
  return [...op.resultTypes, ...members(used).map(() => indexType), ...spaces.map((space) => IteratorType.get(space))];
}

export const Iterate = defineOp("sparse_tensor.iterate", {
  summary: "A loop over an iteration space.",
  operands: { iterSpace: IterSpaceType, initArgs: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { crdUsedLvls: I64 },
  regions: { region: "single-block" },
  traits: [RecursiveEffects],
  implicitTerminator: () => Yield,
  parse(p) {
    const name = p.operand();
    p.expect("in");
    const space = p.operand();
    const { spaces: type, args, fields } = parseHead(p, () => p.typeOf(IterSpaceType));
    const iterSpace = p.resolve(space, type);
    const region = p.body([...args, { name, type: IteratorType.get(type.parameters) }]);
    return { ...fields, iterSpace, region, attributes: p.optionalAttributes() };
  },
  print({ operation, iterSpace, initArgs, crdUsedLvls, region }, p) {
    const args = region.entry.arguments;
    const head = headText(p, args, initArgs, crdUsedLvls, iterSpace.type.parameters);
    const types = `${p.type(iterSpace.type)} ${p.optionalArrow(operation.resultTypes)}`;
    const body = p.region(region, { showArguments: false, showEmptyTerminator: false });
    return ` ${p.values(args.slice(-1))} in ${p.value(iterSpace)}${head} : ${types} ${body}`;
  },
  verify({ iterSpace, initArgs, crdUsedLvls, region }, op) {
    const space = iterSpace.type.parameters;
    verifyCarried(op, initArgs);
    verifyRegion(op, "body", region, bodyTypes(op, crdUsedLvls, space, [space]), op.resultTypes);
  },
});

export const CoIterate = defineOp("sparse_tensor.coiterate", {
  summary:
    "A loop over several iteration spaces. At each coordinate it runs the largest case whose spaces all store it.",
  operands: { iterSpaces: variadic(IterSpaceType), initArgs: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { crdUsedLvls: I64, cases: arrayOf(I64) },
  regions: { caseRegions: variadic("single-block") },
  traits: [RecursiveEffects],
  implicitTerminator: () => Yield,
  parse(p) {
    const names = p.operands("(", ")");
    const { spaces, args, fields } = parseHead(p, () => p.list("(", ")", () => p.typeOf(IterSpaceType)));
    const iterSpaces = p.resolveAll(names, spaces);
    const cases: number[] = [];
    const caseRegions = [];
    while (p.eat("case")) {
      const { names, set } = parseSlots(p);
      if (set >= 2 ** spaces.length) throw p.opError(`has a case with more than ${count(spaces.length, "iterator")}`);
      cases.push(set);
      caseRegions.push(
        p.body([
          ...args,
          ...members(set).map((s, i) => ({ name: names[i], type: IteratorType.get(spaces[s].parameters) })),
        ]),
      );
    }
    return { ...fields, iterSpaces, cases, caseRegions, attributes: p.optionalAttributes() };
  },
  print({ operation, iterSpaces, initArgs, crdUsedLvls, cases, caseRegions }, p) {
    const shared = initArgs.length + members(crdUsedLvls).length;
    const head = headText(p, caseRegions[0].entry.arguments, initArgs, crdUsedLvls, iterSpaces[0].type.parameters);
    const types = `(${p.typesOf(iterSpaces)})${p.optionalArrow(operation.resultTypes)}`;
    const bodies = caseRegions.map((region, i) => {
      const iterators = slotsText(p, region.entry.arguments.slice(shared), cases[i], iterSpaces.length);
      return `${p.newline()}case ${iterators} ${p.region(region, { showArguments: false, showEmptyTerminator: false })}`;
    });
    return ` (${p.values(iterSpaces)})${head} : ${types}${bodies.join("")}`;
  },
  verify({ iterSpaces, initArgs, crdUsedLvls, cases, caseRegions }, op) {
    const spaces = iterSpaces.map(({ type }) => type.parameters);
    if (new Set(spaces.map(({ lo, hi }) => hi - lo)).size !== 1)
      throw op.error("expects one or more spaces with as many levels each");
    if (cases.length === 0 || cases.length !== caseRegions.length)
      throw op.error("expects one or more cases, each with a region");
    if (new Set(cases).size < cases.length) throw op.error("has the same case twice");
    if (cases.some((set) => set < 0 || set >= 2 ** spaces.length))
      throw op.error("has a case for a space that it lacks");
    verifyCarried(op, initArgs);
    caseRegions.forEach((region, i) => {
      const types = bodyTypes(
        op,
        crdUsedLvls,
        spaces[0],
        members(cases[i]).map((s) => spaces[s]),
      );
      verifyRegion(op, `case #${i}`, region, types, op.resultTypes);
    });
  },
});
