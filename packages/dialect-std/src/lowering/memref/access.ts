import {
  type Builder,
  type ConversionPattern,
  type Converter,
  conversion,
  FloatType,
  IntegerType,
  i1,
  i8,
  Mapping,
  type Operation,
  type OpView,
  type Pattern,
  pattern,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import { widthOf } from "../../ir/arith/types.ts";
import * as llvm from "../../ir/llvm/index.ts";
import * as memref from "../../ir/memref/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { indexValue } from "../../ir/shaping/index.ts";
import * as vector from "../../ir/vector/index.ts";
import { elementAddress } from "./addresses.ts";
import { checkAccess } from "./checks.ts";
import { type Descriptor, describe, loadParts, storeParts } from "./descriptor.ts";

const ATOMIC_OPERATORS = {
  addf: "fadd",
  addi: "add",
  andi: "_and",
  assign: "xchg",
  maximumf: "fmaximum",
  maxnumf: "fmax",
  maxs: "max",
  maxu: "umax",
  minimumf: "fminimum",
  minnumf: "fmin",
  mins: "min",
  minu: "umin",
  mulf: undefined,
  muli: undefined,
  ori: "_or",
  xori: "_xor",
} as const;

const ATOMIC_WIDTHS = { float: [32, 64], integer: [8, 16, 32, 64] };

function nativeOperator({ kind, value: { type } }: OpView<typeof memref.AtomicRMW>) {
  const isNative = ATOMIC_WIDTHS[type instanceof FloatType ? "float" : "integer"].includes(widthOf(type));
  return isNative ? ATOMIC_OPERATORS[kind] : undefined;
}

function generalize({ kind, value, memref: target, indices }: OpView<typeof memref.AtomicRMW>, b: Builder): Value {
  const atomic_body = b.region([value.type], (b, [old]) =>
    b.create(memref.AtomicYield, { result: kind === "assign" ? value : arith.combine(b, kind, old, value) }),
  );
  return b.create(memref.GenericAtomicRMW, { memref: target, indices, atomic_body }).result;
}

/** Spells out the arithmetic of the updates that no instruction does, early enough for it to be expanded in its turn. */
export const generalizeAtomics: Pattern = pattern(
  memref.AtomicRMW,
  (view, b) => !nativeOperator(view) && generalize(view, b),
);

/** Tries to swap in the body's result until no other thread has come between. Floats are compared by their bits. */
function updateAtomically(b: Builder, address: Value, { atomic_body, result }: OpView<typeof memref.GenericAtomicRMW>) {
  const bits = IntegerType.get(widthOf(result.type));
  const [old] = scf.whileLoop(
    b,
    [llvm.load(b, bits, address)],
    (b, [seen]) => {
      const { entry } = atomic_body;
      const [next] = b.cloneBody(entry, new Mapping(entry.arguments, [arith.bitcast(b, seen, result.type)]));
      const { old, success } = llvm.cmpxchg(b, address, seen, arith.bitcast(b, next, bits));
      return { condition: arith.not(b, success), args: [old] };
    },
    (_, args) => args,
  );
  return arith.bitcast(b, old, result.type);
}

/** WebAssembly has no prefetch, so a load stands in. A prefetch may lie outside its memref, where the load must not. */
function touch(b: Builder, target: Descriptor, indices: readonly Value[]): void {
  const lasts = target.sizes.map((size) => arith.subi(b, indexValue(b, size), arith.index(b, 1)));
  const hasElements = lasts.reduce(
    (all, last) => arith.andi(b, all, arith.cmpi(b, "sge", last, arith.index(b, 0))),
    arith.constant(b, i1, true),
  );
  const inside = indices.map((index, d) => arith.minui(b, index, lasts[d]));
  scf.ifThen(b, hasElements, (b) => {
    b.create(llvm.Load, { addr: elementAddress(b, target, inside), res: i8, volatile_: true });
  });
}

export function accessPatterns(check: boolean): ConversionPattern[] {
  const locate = (b: Builder, c: Converter, op: Operation, base: Value, indices: readonly Value[], moved?: Type) => {
    const target = describe(c, base);
    const length = moved instanceof VectorType && moved !== target.type.elementType ? moved.elementCount : 1;
    if (check) checkAccess(b, op, target, indices, length);
    return elementAddress(b, target, indices);
  };
  return [
    conversion(memref.Load, ({ operation, memref, indices, result }, b, c) => [
      loadParts(b, result.type, locate(b, c, operation, memref, indices)),
    ]),
    conversion(memref.Store, ({ operation, value, memref, indices }, b, c) => {
      storeParts(b, c.parts(value), locate(b, c, operation, memref, indices));
      return [];
    }),
    conversion(
      vector.Load,
      ({ operation, base, indices, result: { type } }, b, c) =>
        type.rank <= 1 && llvm.load(b, type, locate(b, c, operation, base, indices, type)),
    ),
    conversion(vector.Store, ({ operation, valueToStore, base, indices }, b, c) => {
      if (valueToStore.type.rank > 1) return false;
      llvm.store(b, valueToStore, locate(b, c, operation, base, indices, valueToStore.type));
      return [];
    }),
    conversion(memref.AtomicRMW, (view, b, c) => {
      const operator = nativeOperator(view);
      if (!operator) return generalize(view, b);
      return llvm.atomicrmw(b, operator, locate(b, c, view.operation, view.memref, view.indices), view.value);
    }),
    conversion(memref.GenericAtomicRMW, (view, b, c) =>
      updateAtomically(b, locate(b, c, view.operation, view.memref, view.indices), view),
    ),
    conversion(memref.Prefetch, ({ memref, indices, isWrite, isDataCache }, b, c) => {
      if (!isWrite && isDataCache) touch(b, describe(c, memref), indices);
      return [];
    }),
  ];
}
