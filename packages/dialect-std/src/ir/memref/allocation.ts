import {
  AffineMapAttr,
  AllocatesOnStack,
  AllocationScope,
  AnyMemRef,
  AnyType,
  allocates,
  count,
  DYNAMIC,
  defineOp,
  defineTrait,
  frees,
  hasParent,
  indexType,
  type MemRefType,
  NoRegionArguments,
  type OpBehaviour,
  type Operation,
  optional,
  Promotable,
  Pure,
  RecursiveEffects,
  RegionBranchLike,
  ReturnLike,
  reads,
  type Value,
  variadic,
  writes,
} from "@terrace-ir/ir-core";
import { verifyDynamicSizes } from "../shaping/indices.ts";
import { poison } from "../ub/index.ts";
import { Alignment, ContiguousVector, RankedOrUnranked, verifySameElements, verifySameSpace } from "./constraints.ts";

/** How many values a type's layout leaves to its allocation: the symbols of a map, or the dynamic offset and strides. */
function symbolCount({ layout }: MemRefType): number {
  if (layout instanceof AffineMapAttr) return layout.map.symbolCount;
  return layout ? [layout.offset, ...layout.strides].filter((each) => each === DYNAMIC).length : 0;
}

/** Checks that an allocation gives each size and each symbol that its type leaves open. */
export function verifyAllocation(
  op: Operation,
  {
    memref: { type },
    dynamicSizes,
    symbolOperands,
  }: { memref: Value<MemRefType>; dynamicSizes: readonly Value[]; symbolOperands: readonly Value[] },
): void {
  verifyDynamicSizes(op, type, dynamicSizes.length);
  if (symbolOperands.length !== symbolCount(type)) {
    throw op.error(`expects ${count(symbolCount(type), "symbol")} for ${type}, got ${symbolOperands.length}`);
  }
}

function allocation(
  mnemonic: string,
  summary: string,
  more: Pick<OpBehaviour<{ readonly memref: Value<MemRefType> }, never>, "traits" | "interfaces"> = {},
) {
  return defineOp(`memref.${mnemonic}`, {
    summary,
    ...more,
    operands: { dynamicSizes: variadic(indexType), symbolOperands: variadic(indexType) },
    results: { memref: AnyMemRef },
    attributes: { alignment: Alignment },
    format: "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
    resultNames: mnemonic,
    effects: ({ memref }) => [allocates(memref)],
    verify: (view, op) => verifyAllocation(op, view),
  });
}

export const Alloc = allocation("alloc", "Allocates a buffer on the heap.");

const InAllocationScope = defineTrait("InAllocationScope", {
  verify(op) {
    // An op that is not registered may be a scope.
    if (op.closest((parent) => parent.hasTrait(AllocationScope) || !parent.definition.isRegistered)) return;
    throw op.error("must stand inside a function or another allocation scope");
  },
});

export const Alloca = allocation("alloca", "Allocates a buffer that lasts until the enclosing scope ends.", {
  traits: [AllocatesOnStack, InAllocationScope],
  interfaces: (implement) => [
    implement(Promotable, ({ memref }) => {
      const type = memref.type.elementType;
      return memref.type.elementCount === 1
        ? { pointer: memref, type, initialValue: (b) => poison(b, type) }
        : undefined;
    }),
  ],
});

export const Realloc = defineOp("memref.realloc", {
  summary: "Gives a buffer another size, and keeps the elements that fit.",
  operands: { source: ContiguousVector, dynamicResultSize: optional(indexType) },
  results: { result: ContiguousVector },
  attributes: { alignment: Alignment },
  format: "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)",
  effects: ({ source, result }) => [reads(source), frees(source), allocates(result), writes(result)],
  verify({ source, dynamicResultSize, result }, op) {
    verifySameSpace(op, source.type, result.type);
    verifySameElements(op, source.type, result.type);
    verifyDynamicSizes(op, result.type, dynamicResultSize ? 1 : 0);
  },
});

export const Dealloc = defineOp("memref.dealloc", {
  summary: "Frees a buffer of the heap.",
  operands: { memref: RankedOrUnranked },
  format: "$memref attr-dict `:` type($memref)",
  effects: ({ memref }) => [frees(memref)],
});

export const AllocaScopeReturn = defineOp("memref.alloca_scope.return", {
  summary: "Ends an allocation scope with its results.",
  operands: { results: variadic(AnyType) },
  traits: [Pure, ReturnLike, hasParent("memref.alloca_scope")],
  format: "attr-dict ($results^ `:` type($results))?",
});

export const AllocaScope = defineOp("memref.alloca_scope", {
  summary: "Runs a region, and then frees what it allocated on the stack.",
  results: { results: variadic(AnyType) },
  regions: { bodyRegion: "single-block" },
  traits: [AllocationScope, RecursiveEffects, NoRegionArguments],
  implicitTerminator: () => AllocaScopeReturn,
  parse: (p) => ({ results: p.optionalArrow(), bodyRegion: p.body(), attributes: p.optionalAttributes() }),
  print({ operation, results, bodyRegion }, p) {
    const arrow = results.length > 0 ? ` -> (${p.typesOf(results)})` : "";
    return ` ${arrow} ${p.region(bodyRegion, { showTerminator: results.length > 0 })}${p.attributes(operation)}`;
  },
  interfaces: (implement) => [
    implement(RegionBranchLike, ({ operation, results, bodyRegion }) => {
      const { terminator } = bodyRegion.entry;
      return {
        edges: [
          { from: operation, to: bodyRegion, operands: [], inputs: [] },
          { from: terminator, to: undefined, operands: terminator.operandUses, inputs: results },
        ],
      };
    }),
  ],
});
