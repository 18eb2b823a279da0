import {
  type Builder,
  type Converter,
  indexType,
  MemRefType,
  type MixedIndex,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { flatten, structLayout } from "../../abi/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import type { StridedShape } from "../../ir/memref/index.ts";
import { refineShape } from "../../ir/memref/strided-views.ts";
import { foldIndex, IndexMath, indexValue } from "../../ir/shaping/index.ts";

export interface Pointers {
  /** What to free. */
  readonly allocated: Value;
  readonly aligned: Value;
}

/** The parts of a ranked memref, with numbers for all that is known. */
export interface Descriptor extends Pointers, StridedShape {
  readonly type: MemRefType;
}

export function descriptorFrom(type: MemRefType, [allocated, aligned, ...parts]: readonly Value[]): Descriptor {
  const [offset, ...rest] = parts.map((part) => foldIndex(part));
  const shape = refineShape(type, { offset, sizes: rest.slice(0, type.rank), strides: rest.slice(type.rank) });
  return { type, allocated, aligned, ...shape };
}

export function describe(c: Converter, memref: Value): Descriptor {
  return descriptorFrom(memref.as(MemRefType).type, c.parts(memref));
}

/** The values that stand for a ranked memref, in the order of the ABI. */
export function partsOf(b: Builder, { allocated, aligned }: Pointers, shape: StridedShape): Value[] {
  return [allocated, aligned, ...[shape.offset, ...shape.sizes, ...shape.strides].map((each) => indexValue(b, each))];
}

export function contiguous(b: Builder, sizes: readonly MixedIndex[]): StridedShape {
  return { offset: 0, sizes, strides: new IndexMath(b).strides(sizes) };
}

/** Reads the parts of a value of any type from memory. */
export function loadParts(b: Builder, type: Type, address: Value): Value[] {
  const types = flatten(type);
  if (types.length === 1) return [llvm.load(b, types[0], address)];
  return structLayout(types).offsets.map((offset, i) => llvm.load(b, types[i], llvm.gep(b, address, offset)));
}

export function storeParts(b: Builder, parts: readonly Value[], address: Value): void {
  const offsets = parts.length === 1 ? [0] : structLayout(parts.map(({ type }) => type)).offsets;
  for (const [i, part] of parts.entries()) llvm.store(b, part, offsets[i] ? llvm.gep(b, address, offsets[i]) : address);
}

/** A descriptor in memory, whose rank is known only at run time: what an unranked memref points to. */
export class StoredDescriptor {
  constructor(
    readonly rank: Value,
    readonly address: Value,
  ) {}

  static of(c: Converter, memref: Value): StoredDescriptor {
    const [rank, address] = c.parts(memref);
    return new StoredDescriptor(rank, address);
  }

  /** The bytes that a descriptor takes. */
  static size(b: Builder, rank: MixedIndex): MixedIndex {
    const math = new IndexMath(b);
    const [head, withOne] = [[], [1]].map((shape) => structLayout(flatten(MemRefType.get(shape, indexType))).size);
    return math.add(head, math.mul(rank, withOne - head));
  }

  get parts(): Value[] {
    return [this.rank, this.address];
  }

  /** The pointers and the offset. */
  head(b: Builder): Pointers & { readonly offset: Value } {
    const [allocated, aligned, offset] = loadParts(b, MemRefType.get([], indexType), this.address);
    return { allocated, aligned, offset };
  }

  sizeAddress(b: Builder, dimension: MixedIndex): Value {
    return llvm.gep(b, llvm.gep(b, this.address, StoredDescriptor.size(b, 0)), dimension, indexType);
  }

  strideAddress(b: Builder, dimension: MixedIndex): Value {
    return this.sizeAddress(b, new IndexMath(b).add(this.rank, dimension));
  }
}

/** The pointers of a memref, ranked or not. */
export function pointersOf(b: Builder, c: Converter, memref: Value): Pointers {
  return memref.type instanceof MemRefType ? describe(c, memref) : StoredDescriptor.of(c, memref).head(b);
}
