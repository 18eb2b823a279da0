import { arith, IndexMath, llvm } from "@terrace-ir/dialect-std";
import {
  type Builder,
  type Converter,
  DYNAMIC,
  FunctionLike,
  i1,
  i32,
  indexType,
  type MixedIndex,
  type Operation,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { ATTRIBUTE, BOX } from "../runtime/box-layout.ts";
import type { DerivedTypes } from "./derived-types.ts";
import { isOpaqueBox, layoutOf } from "./layout.ts";

export interface Dimension {
  readonly lower: MixedIndex;
  readonly extent: MixedIndex;
  /** In bytes. */
  readonly stride: MixedIndex;
}

/** A box as separate values, with numbers for what is known. */
export interface Box {
  readonly base: Value;
  /** False for an optional argument that is left out. */
  readonly isPresent: Value;
  /** The code of the elements' type. */
  readonly type: Value;
  readonly elementBytes: MixedIndex;
  readonly dimensions: readonly Dimension[];
}

/** Gives dimensions the strides of elements that follow each other `unit` bytes apart. */
export function packed(b: Builder, dimensions: readonly Omit<Dimension, "stride">[], unit: MixedIndex): Dimension[] {
  const strides = new IndexMath(b).strides(dimensions.map(({ extent }) => extent).reverse(), unit).reverse();
  return dimensions.map(({ lower, extent }, d) => ({ lower, extent, stride: strides[d] }));
}

export function partsOf(b: Builder, { base, isPresent, type, elementBytes, dimensions }: Box): Value[] {
  const numbers = [elementBytes, ...dimensions.flatMap(({ lower, extent, stride }) => [lower, extent, stride])];
  return [base, isPresent, type, ...numbers.map((each) => new IndexMath(b).value(each))];
}

/** Stack memory that an op has to itself, reserved once for its function so that loops do not pile it up. */
export function frameSlot(b: Builder, op: Operation, bytes: number): Value {
  const body = FunctionLike.match(op.closest((each) => FunctionLike.match(each) !== undefined))?.body;
  if (!body) throw op.error("stands outside any function");
  const start = b.atStart(body.entry);
  return llvm.alloca(start, arith.index(start, Math.max(bytes, 1)), 8);
}

export function attributeOf(type: Type): number {
  return ATTRIBUTE[fir.isAllocatable(type) ? "allocatable" : fir.isPointer(type) ? "pointer" : "other"];
}

export function isNotNull(b: Builder, address: Value): Value {
  return b.value(llvm.ICmp, { predicate: "ne", lhs: address, rhs: llvm.nullPointer(b) });
}

/** Reads and writes boxes. What a box's type tells is taken from there, and not from its parts. */
export class Boxes {
  constructor(readonly types: DerivedTypes) {}

  private refine(b: Builder, type: Type, box: Box): Box {
    const element = this.types.complete(fir.scalarOf(type));
    const isFixed = !fir.ClassType.is(type) && !isOpaqueBox(type);
    const { size } = layoutOf(element);
    const elementBytes = isFixed && size !== DYNAMIC ? size : box.elementBytes;
    const known = fir.extentsOf(type);
    const dimensions = box.dimensions.map((each, d) =>
      (known[d] ?? DYNAMIC) === DYNAMIC ? each : { ...each, extent: known[d] },
    );
    return {
      ...box,
      type: isFixed ? arith.constant(b, i32, this.types.code(element)) : box.type,
      elementBytes,
      dimensions: fir.isAllocatable(type) ? packed(b, dimensions, elementBytes) : dimensions,
    };
  }

  /** The box that a value stands for. An opaque one is read as having `rank` dimensions. */
  of(b: Builder, c: Converter, value: Value, rank = 0): Box {
    if (isOpaqueBox(value.type)) return this.load(b, value.type, c.one(value), rank);
    const [base, isPresent, type, elementBytes, ...rest] = c.parts(value);
    const dimensions = fir
      .extentsOf(value.type)
      .map((_, d) => ({ lower: rest[3 * d], extent: rest[3 * d + 1], stride: rest[3 * d + 2] }));
    return this.refine(b, value.type, { base, isPresent, type, elementBytes, dimensions });
  }

  load(b: Builder, type: Type, address: Value, rank = fir.extentsOf(type).length): Box {
    const read = (part: Type, offset: number): Value => llvm.load(b, part, llvm.gep(b, address, offset));
    const dimensions = Array.from({ length: rank }, (_, d) => {
      const [lower, extent, stride] = [0, 8, 16].map((offset) =>
        read(indexType, BOX.dimensions + d * BOX.dimensionBytes + offset),
      );
      return { lower, extent, stride };
    });
    const isPresent = isOpaqueBox(type) ? isNotNull(b, address) : arith.constant(b, i1, 1);
    const [base, code, elementBytes] = [
      read(llvm.ptr, BOX.base),
      read(i32, BOX.type),
      read(indexType, BOX.elementBytes),
    ];
    return this.refine(b, type, { base, isPresent, type: code, elementBytes, dimensions });
  }

  store(b: Builder, type: Type, box: Box, address: Value): void {
    const write = (value: Value, offset: number): void => llvm.store(b, value, llvm.gep(b, address, offset));
    const [base, , code, elementBytes, ...numbers] = partsOf(b, box);
    write(base, BOX.base);
    write(code, BOX.type);
    write(elementBytes, BOX.elementBytes);
    write(
      arith.constant(b, i32, box.dimensions.length | (attributeOf(type) << (8 * (BOX.attribute - BOX.rank)))),
      BOX.rank,
    );
    for (const [i, number] of numbers.entries()) write(number, BOX.dimensions + 8 * i);
  }

  /** What stands for a box as a value of `type`, which `op` makes. `like` tells whether it is a pointer or allocatable. */
  as(b: Builder, op: Operation, box: Box, type: Type, like: Type = type): Value[] {
    if (!isOpaqueBox(type)) return partsOf(b, box);
    const isPresent = arith.constantInteger(box.isPresent);
    if (isPresent === 0n) return [llvm.nullPointer(b)];
    const slot = frameSlot(b, op, BOX.dimensions + box.dimensions.length * BOX.dimensionBytes);
    this.store(b, like, box, slot);
    return [arith.select(b, box.isPresent, slot, llvm.nullPointer(b))];
  }
}
