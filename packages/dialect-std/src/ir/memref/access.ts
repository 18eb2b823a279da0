import {
  AnyFloat,
  AnyMemRef,
  AnySignlessInteger,
  AnyType,
  anyOf,
  Bool,
  confined,
  containerOf,
  defineOp,
  derivedType,
  findOp,
  hasParent,
  haveCompatibleShapes,
  I32,
  impliedDefault,
  indexType,
  isEffectFree,
  type OpParser,
  Pure,
  ReturnLike,
  reads,
  SlotAccess,
  typeVariable,
  variadic,
  writes,
} from "@terrace-ir/ir-core";
import { AtomicRMWKind, kindAccepts } from "../arith/index.ts";
import { verifyIndices } from "../shaping/indices.ts";
import { Alignment, RankedOrUnranked, verifySameElements } from "./constraints.ts";

const Buffer = typeVariable(AnyMemRef);
const Element = derivedType(Buffer, "the memref's element type", (memref) => memref.elementType);
const hints = { nontemporal: impliedDefault(Bool, false), alignment: Alignment };

export const Load = defineOp("memref.load", {
  summary: "Reads an element.",
  operands: { memref: Buffer, indices: variadic(indexType) },
  results: { result: Element },
  attributes: hints,
  format: "$memref `[` $indices `]` attr-dict `:` type($memref)",
  effects: ({ memref }) => [reads(memref)],
  interfaces: (implement) => [implement(SlotAccess, ({ memref }) => ({ pointer: memref }))],
  verify: ({ memref, indices }, op) => verifyIndices(op, memref, indices),
});

export const Store = defineOp("memref.store", {
  summary: "Writes an element.",
  operands: { value: Element, memref: Buffer, indices: variadic(indexType) },
  attributes: hints,
  format: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
  effects: ({ memref }) => [writes(memref)],
  interfaces: (implement) => [implement(SlotAccess, ({ memref, value }) => ({ pointer: memref, stored: value }))],
  verify: ({ memref, indices }, op) => verifyIndices(op, memref, indices),
});

export const Copy = defineOp("memref.copy", {
  summary: "Copies all elements to a memref of the same shape.",
  operands: { source: RankedOrUnranked, target: RankedOrUnranked },
  format: "$source `,` $target attr-dict `:` type($source) `to` type($target)",
  effects: ({ source, target }) => [reads(source), writes(target)],
  verify({ source, target }, op) {
    verifySameElements(op, source.type, target.type);
    if (!haveCompatibleShapes(source.type, target.type)) {
      throw op.error(`expects operands of one shape, got ${source.type} and ${target.type}`);
    }
  },
});

/** Reads one of two keywords, and says whether it was the first. */
function either(p: OpParser, first: string, second: string): boolean {
  p.expect(",");
  if (p.eat(first)) return true;
  if (p.eat(second)) return false;
  throw p.expected(`'${first}' or '${second}'`);
}

export const Prefetch = defineOp("memref.prefetch", {
  summary: "Hints that an element will soon be used.",
  operands: { memref: AnyMemRef, indices: variadic(indexType) },
  attributes: {
    isWrite: Bool,
    localityHint: confined(I32, "an i32 from 0 to 3", (hint) => hint >= 0 && hint <= 3),
    isDataCache: Bool,
  },
  parse(p) {
    const name = p.operand();
    const indices = p.resolveAll(p.operands("[", "]"), indexType);
    const isWrite = either(p, "write", "read");
    for (const token of [",", "locality"]) p.expect(token);
    const localityHint = p.enclosed("<", ">", () => p.integer());
    const isDataCache = either(p, "data", "instr");
    const attributes = p.optionalAttributes();
    return { indices, isWrite, localityHint, isDataCache, attributes, memref: p.resolve(name, p.colonType()) };
  },
  print: ({ operation, memref, indices, isWrite, localityHint, isDataCache }, p) =>
    [
      ` ${p.value(memref)}[${p.values(indices)}], ${isWrite ? "write" : "read"}`,
      `, locality<${localityHint}>, ${isDataCache ? "data" : "instr"}`,
      `${p.attributes(operation, ["isWrite", "localityHint", "isDataCache"])} : ${p.type(memref.type)}`,
    ].join(""),
  effects: ({ memref }) => [writes(memref)],
  verify: ({ memref, indices }, op) => verifyIndices(op, memref, indices),
});

const Numbers = typeVariable(containerOf(AnyMemRef, anyOf(AnySignlessInteger, AnyFloat)));
const NumberElement = derivedType(Numbers, "the memref's element type", (memref) => memref.elementType);

export const AtomicRMW = defineOp("memref.atomic_rmw", {
  summary: "Combines an element with a value in one step, and gives what the element was.",
  operands: { value: NumberElement, memref: Numbers, indices: variadic(indexType) },
  results: { result: NumberElement },
  attributes: { kind: AtomicRMWKind },
  format:
    "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
  effects: ({ memref }) => [reads(memref), writes(memref)],
  verify({ kind, value, memref, indices }, op) {
    verifyIndices(op, memref, indices);
    if (!kindAccepts(kind, value.type)) {
      throw op.error(`cannot apply '${kind}' to ${value.type}`);
    }
  },
});

export const AtomicYield = defineOp("memref.atomic_yield", {
  summary: "Gives the value that an atomic update stores.",
  operands: { result: AnyType },
  traits: [Pure, ReturnLike, hasParent("memref.generic_atomic_rmw")],
  format: "$result attr-dict `:` type($result)",
});

export const GenericAtomicRMW = defineOp("memref.generic_atomic_rmw", {
  summary: "Replaces an element with what a region makes of it, in one step.",
  operands: { memref: Numbers, indices: variadic(indexType) },
  results: { result: NumberElement },
  regions: { atomic_body: "single-block" },
  parse(p) {
    const name = p.operand();
    const indices = p.resolveAll(p.operands("[", "]"), indexType);
    const memref = p.resolve(name, p.colonType());
    return { memref, indices, atomic_body: p.region(), attributes: p.optionalAttributes() };
  },
  print: ({ operation, memref, indices, atomic_body }, p) =>
    ` ${p.value(memref)}[${p.values(indices)}] : ${p.type(memref.type)} ${p.region(atomic_body)}${p.attributes(operation)}`,
  effects: ({ memref }) => [reads(memref), writes(memref)],
  verify({ memref, indices, result: { type }, atomic_body }, op) {
    const { entry } = atomic_body;
    verifyIndices(op, memref, indices);
    if (entry.arguments.length !== 1 || entry.arguments[0].type !== type) {
      throw op.error(`expects its body to take one argument of type ${type}`);
    }
    if (AtomicYield.match(entry.last)?.result.type !== type) {
      throw op.error(`expects its body to end in a 'memref.atomic_yield' of type ${type}`);
    }
    const effectful = findOp(atomic_body, (nested) => !isEffectFree(nested));
    if (effectful) throw effectful.error("has side effects, so it cannot be part of an atomic update");
  },
});
