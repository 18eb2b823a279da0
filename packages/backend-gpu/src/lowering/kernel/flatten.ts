// Each memref becomes the number of its buffer, the position of its aligned pointer there, and its offset, sizes and
// strides. Each access becomes one of a flat array, and each vector and complex number its scalars.

import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { arith, cf, IndexMath, indexValue, memref, mixedSizes, scf, sliceOf, vector } from "@terrace-ir/dialect-std";
import {
  applyConversion,
  type Builder,
  type ConversionPattern,
  type Converter,
  conversion,
  FunctionType,
  indexType,
  Mapping,
  MemRefType,
  type MixedIndex,
  type Operation,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import * as device from "../../ir/device.ts";
import type { Draft } from "./draft.ts";
import { bytesOn, lanePatterns, scalarOf, scalarsPer, scalarTypes } from "./scalars.ts";

interface Descriptor extends memref.StridedShape {
  readonly type: MemRefType;
  readonly buffer: Value;
  /** In scalars, where the offset and the strides count elements. */
  readonly base: MixedIndex;
}

function describe(c: Converter, value: Value): Descriptor {
  const { type } = value.as(MemRefType);
  const [buffer, base, offset, ...rest] = c.parts(value);
  const shape = memref.refineShape(type, { offset, sizes: rest.slice(0, type.rank), strides: rest.slice(type.rank) });
  return { type, buffer, base, ...shape };
}

function partsOf(b: Builder, { buffer, base }: Omit<Descriptor, "type">, shape: memref.StridedShape): Value[] {
  return [buffer, base, shape.offset, ...shape.sizes, ...shape.strides].map((part) => indexValue(b, part));
}

function contiguous(b: Builder, sizes: readonly MixedIndex[]): memref.StridedShape {
  return { offset: 0, sizes, strides: new IndexMath(b).strides(sizes) };
}

function viewPatterns(draft: Draft): ConversionPattern[] {
  const bytes = ({ elementType }: MemRefType): number => bytesOn(draft.capabilities, scalarOf(elementType));
  return [
    conversion(device.View, ({ parts }) => [parts]),
    conversion(memref.Alloca, ({ memref: { type } }, b) => draft.allocate(b, "private", type)),
    conversion(memref.StridedViews, ({ source, result, derive }, b, c) => {
      const from = describe(c, source);
      return [partsOf(b, from, memref.refineShape(result.type, derive(new IndexMath(b), from)))];
    }),
    conversion(memref.ReinterpretCast, (view, b, c) => {
      const { offsets, sizes, strides } = sliceOf(view);
      return [partsOf(b, describe(c, view.source), { offset: offsets[0], sizes, strides })];
    }),
    conversion(memref.View, ({ source, byte_shift, sizes, result }, b, c) => {
      const [math, from] = [new IndexMath(b), describe(c, source)];
      const base = math.div(math.add(from.base, byte_shift), bytes(result.type));
      return [partsOf(b, { ...from, base }, contiguous(b, mixedSizes(result.type, sizes)))];
    }),
    conversion(vector.TypeCast, ({ memref: source, result }, b, c) => {
      const from = describe(c, source);
      const base = new IndexMath(b).dot([from.offset], [scalarsPer(from.type.elementType)], from.base);
      return [partsOf(b, { ...from, base }, contiguous(b, result.type.shape))];
    }),
    ...[memref.Cast, memref.MemorySpaceCast, memref.AssumeAlignment].map((definition) =>
      conversion<{ operation: Operation }>(
        definition,
        ({ operation: { operands, resultTypes } }, _, c) =>
          [operands[0].type, ...resultTypes].every((type) => type instanceof MemRefType) && [c.parts(operands[0])],
      ),
    ),
    conversion(memref.DistinctObjects, ({ memrefs }, _, c) => memrefs.map((each) => c.parts(each))),
    conversion(memref.ExtractStridedMetadata, ({ source }, b, c) => {
      const from = describe(c, source);
      return [partsOf(b, from, contiguous(b, [])), ...partsOf(b, from, from).slice(2)];
    }),
    conversion(memref.Dim, ({ source, index }, b, c) => {
      const math = new IndexMath(b);
      const { sizes } = describe(c, source);
      return math.value(sizes.reduce((others, size, d) => math.select(math.compare("eq", index, d), size, others)));
    }),
  ];
}

function accessPatterns(check: boolean): ConversionPattern[] {
  const locate = (
    b: Builder,
    c: Converter,
    op: Operation,
    base: Value,
    indices: readonly Value[],
    moved?: Type,
  ): device.Place => {
    const [math, target] = [new IndexMath(b), describe(c, base)];
    const span = moved instanceof VectorType && moved !== target.type.elementType ? moved.elementCount : 1;
    // A kernel runs on after a failed assertion, so the access goes to the first element.
    const checked = (index: Value, d: number): MixedIndex => {
      const last = d === indices.length - 1 ? math.add(index, span - 1) : index;
      const isInside = arith.andi(
        b,
        math.compare("ult", index, target.sizes[d]),
        math.compare("ult", last, target.sizes[d]),
      );
      cf.assert(b, isInside, `'${op.name}' op is out of bounds in dimension ${d}`);
      return math.select(isInside, index, 0);
    };
    const element = math.dot(check ? indices.map(checked) : indices, target.strides, target.offset);
    const position = math.add(target.base, math.mul(element, scalarsPer(target.type.elementType)));
    return { buffer: target.buffer, position: math.value(position) };
  };
  const load = (b: Builder, c: Converter, op: Operation, base: Value, indices: readonly Value[]) => {
    const { type } = op.results[0];
    return [b.create(device.Load, { ...locate(b, c, op, base, indices, type), values: c.types(type) }).values];
  };
  const store = (b: Builder, c: Converter, op: Operation, base: Value, indices: readonly Value[], value: Value) => {
    b.create(device.Store, { ...locate(b, c, op, base, indices, value.type), values: c.parts(value) });
    return [];
  };
  return [
    conversion(memref.Load, (op, b, c) => load(b, c, op.operation, op.memref, op.indices)),
    conversion(vector.Load, (op, b, c) => load(b, c, op.operation, op.base, op.indices)),
    conversion(memref.Store, (op, b, c) => store(b, c, op.operation, op.memref, op.indices, op.value)),
    conversion(vector.Store, (op, b, c) => store(b, c, op.operation, op.base, op.indices, op.valueToStore)),
    conversion(
      memref.AtomicRMW,
      ({ operation, memref: base, indices, kind, value }, b, c) =>
        b.create(device.Atomic, { ...locate(b, c, operation, base, indices), kind, value }).old,
    ),
    conversion(
      memref.GenericAtomicRMW,
      ({ operation, memref: base, indices, atomic_body: { entry }, result }, b, c) => {
        const place = locate(b, c, operation, base, indices);
        const body = b.region([result.type], (inner, args) =>
          inner.create(gpu.Yield, { values: inner.cloneBody(entry, new Mapping(entry.arguments, args)) }),
        );
        return b.create(device.Update, { ...place, old: result.type, body }).old;
      },
    ),
    conversion(memref.Copy, ({ source, target }, b) => {
      const ranges = memref.sizes(b, source).map((to) => ({ from: 0, to }));
      scf.loopNest(b, ranges, (inner, indices) =>
        memref.store(inner, memref.load(inner, source, indices), target, indices),
      );
      return [];
    }),
    conversion(memref.Prefetch, () => []),
  ];
}

function partTypes(type: Type): Type[] {
  return type instanceof MemRefType ? Array<Type>(3 + 2 * type.rank).fill(indexType) : scalarTypes(type);
}

export function flatten(draft: Draft, check: boolean): void {
  applyConversion(draft.operation, {
    convertType: (type) => (type instanceof FunctionType ? undefined : partTypes(type)),
    patterns: [...viewPatterns(draft), ...accessPatterns(check), ...lanePatterns],
    partial: true,
  });
}
