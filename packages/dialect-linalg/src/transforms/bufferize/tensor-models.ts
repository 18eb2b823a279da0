import { indexValue, memref, type Slice, type SliceFields, sliceOf } from "@terrace-ir/dialect-std";
import {
  type Attachment,
  Builder,
  constantIndex,
  DYNAMIC,
  joinMixed,
  MemRefType,
  type Operation,
  type TensorType,
  type Use,
  type Value,
} from "@terrace-ir/ir-core";
import { Bufferizable, type BufferLookup, bufferType, type TensorAccess } from "../../ir/bufferization/index.ts";
import * as tensor from "../../ir/tensor/index.ts";
import { expandedShape } from "../../ir/tensor/reshapes.ts";
import { conform, copyOf, uncast, withShapeOf } from "./buffers.ts";

const shapeOnly = (): TensorAccess => ({});

/** For an op whose first operand shows through its result. */
const viewedAs =
  (result: Value, slice?: Slice) =>
  ({ index }: Use): TensorAccess =>
    index === 0 ? { views: [result], slice } : { reads: true };

function subview(b: Builder, buffer: Value, view: SliceFields, part: TensorType): Value {
  return memref.subview(b, buffer, sliceOf(view), tensor.sliceDimensions(view, part));
}

interface Insertion extends SliceFields {
  readonly operation: Operation;
  readonly source: Value<TensorType>;
  readonly dest: Value<TensorType>;
}

function insertionAccess(view: Insertion, writing: TensorAccess): (use: Use) => TensorAccess {
  const replaces = { slice: sliceOf(view), source: view.source };
  return ({ index }) => (index === 0 ? { reads: true } : { reads: true, replaces, ...writing });
}

/** Copies the source into its box, unless it was computed there. */
function insert(b: Builder, view: Insertion, bufferOf: BufferLookup): Value {
  const [source, dest] = [bufferOf(view.source), bufferOf(view.dest)];
  const made = memref.SubView.producing(uncast(source));
  const isThere = made && uncast(made.source) === uncast(dest) && tensor.sameSlice(sliceOf(made), sliceOf(view));
  if (!isThere) memref.copy(b, source, subview(b, dest, view, view.source.type));
  return dest;
}

function contiguous(b: Builder, buffer: Value): Value {
  return buffer.is(MemRefType) ? conform(b, buffer, bufferType(buffer.type)) : copyOf(b, buffer);
}

export const tensorModels: readonly Attachment[] = [
  Bufferizable.attach(tensor.Empty, ({ result, dynamicSizes }) => ({
    results: "undefined",
    bufferize: (b) => [memref.alloc(b, bufferType(result.type), dynamicSizes)],
  })),

  Bufferizable.attach(tensor.FromElements, ({ result: { type }, elements }) => ({
    bufferize(b) {
      const buffer = memref.alloc(b, bufferType(type));
      const strides = buffer.type.strided?.strides ?? [];
      for (const [i, element] of elements.entries()) {
        const indices = type.shape.map((size, d) => Math.floor(i / strides[d]) % size);
        memref.store(b, element, buffer, indices);
      }
      return [buffer];
    },
  })),

  Bufferizable.attach(tensor.Dim, (op) => ({
    access: shapeOnly,
    bufferize: (b, bufferOf) => [memref.dim(b, bufferOf(op.source), constantIndex(op.index) ?? op.index)],
  })),

  Bufferizable.attach(tensor.Rank, (op) => ({
    access: shapeOnly,
    bufferize: (b, bufferOf) => [b.value(memref.Rank, { memref: bufferOf(op.tensor) })],
  })),

  Bufferizable.attach(tensor.Extract, (op) => ({
    bufferize: (b, bufferOf) => [memref.load(b, bufferOf(op.tensor), op.indices)],
  })),

  Bufferizable.attach(tensor.Insert, (op) => ({
    access: () => ({ reads: true, writes: true, same: [op.result] }),
    bufferize(b, bufferOf) {
      memref.store(b, op.scalar, bufferOf(op.dest), op.indices);
      return [bufferOf(op.dest)];
    },
  })),

  Bufferizable.attach(tensor.Cast, (op) => ({
    access: () => ({ same: [op.dest] }),
    bufferize: (b, bufferOf) => [withShapeOf(b, bufferOf(op.source), op.dest.type)],
  })),

  Bufferizable.attach(tensor.ExtractSlice, (op) => ({
    access: viewedAs(op.result, sliceOf(op)),
    bufferize: (b, bufferOf) => [subview(b, bufferOf(op.source), op, op.result.type)],
  })),

  Bufferizable.attach(tensor.InsertSlice, (op) => ({
    access: insertionAccess(op, { writes: true, same: [op.result] }),
    bufferize: (b, bufferOf) => [insert(b, op, bufferOf)],
  })),

  // The loop around it has already claimed the destination.
  Bufferizable.attach(tensor.ParallelInsertSlice, (op) => ({
    access: insertionAccess(op, {}),
    bufferize(b, bufferOf) {
      insert(Builder.before(op.operation.parentOp ?? op.operation).withLocation(b.location), op, bufferOf);
      return [];
    },
  })),

  Bufferizable.attach(tensor.ExpandShape, (op) => ({
    access: viewedAs(op.result),
    bufferize(b, bufferOf) {
      const shape = expandedShape(op.result.type, op.reassociation);
      const sizes = joinMixed(op.output_shape, op.static_output_shape).map((size, d) =>
        shape[d] === DYNAMIC ? indexValue(b, size) : shape[d],
      );
      return [memref.expandShape(b, bufferOf(op.src), op.reassociation, sizes)];
    },
  })),

  Bufferizable.attach(tensor.CollapseShape, (op) => ({
    access: viewedAs(op.result),
    bufferize(b, bufferOf) {
      const { type } = op.src;
      const source = withShapeOf(b, bufferOf(op.src), type.withShape(expandedShape(type, op.reassociation))).as(
        MemRefType,
      );
      const isCollapsible = memref.collapsedType(source.type, op.reassociation, true) !== undefined;
      return [memref.collapseShape(b, isCollapsible ? source : copyOf(b, source), op.reassociation)];
    },
  })),

  Bufferizable.attach(tensor.Reshape, (op) => ({
    access: viewedAs(op.result),
    bufferize(b, bufferOf) {
      const [source, shape] = [op.source, op.shape].map((each) => contiguous(b, bufferOf(each)));
      return [b.create(memref.Reshape, { source, shape, result: bufferType(op.result.type) }).result];
    },
  })),
];
