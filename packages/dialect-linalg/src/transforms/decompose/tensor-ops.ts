import { arith, IndexMath, scf } from "@terrace-ir/dialect-std";
import {
  AffineMap,
  type Builder,
  indexType,
  joinMixed,
  Mapping,
  type MixedIndex,
  type Pattern,
  pattern,
  type Region,
  TensorType,
  type Value,
} from "@terrace-ir/ir-core";
import * as linalg from "../../ir/linalg/index.ts";
import * as tensor from "../../ir/tensor/index.ts";

/** A tensor of a type, with all its sizes given. */
export function emptyAs(b: Builder, type: TensorType, sizes: readonly MixedIndex[]): Value<TensorType> {
  return tensor.empty(b, type, tensor.dynamicSizes(b, type, sizes));
}

/** Sets each element of `init` to what `element` computes from its subscripts. */
function tabulate(b: Builder, init: Value<TensorType>, element: (b: Builder, indices: Value[]) => Value): Value {
  const { rank, shape } = init.type;
  const indices = (b: Builder): Value[] => shape.map((_, d) => linalg.index(b, d));
  return linalg.generic(b, { inits: [init], indexingMaps: [AffineMap.identity(rank)] }, (b) => [
    element(b, indices(b)),
  ])[0];
}

/** Sets each element of `init` by the region of a `generate` or a `pad`. */
function tabulateRegion(b: Builder, init: Value<TensorType>, { entry }: Region): Value {
  const yielded = entry.terminator.operand(0);
  if (entry.first === entry.last && yielded.argumentOf !== entry) return linalg.fill(b, yielded, init);
  return tabulate(b, init, (b, indices) => b.cloneBody(entry, new Mapping(entry.arguments, indices))[0]);
}

const pad = pattern(tensor.Pad, (op, b) => {
  const math = new IndexMath(b);
  const [low, high] = [joinMixed(op.low, op.static_low), joinMixed(op.high, op.static_high)];
  const sizes = tensor.sizes(b, op.source);
  const padded = sizes.map((size, d) => math.add(math.add(low[d], size), high[d]));
  const border = tabulateRegion(b, emptyAs(b, op.result.type, padded), op.region);
  return tensor.insertSlice(b, op.source, border, tensor.box(sizes, low));
});

const concat = pattern(tensor.Concat, ({ inputs, dim, result }, b) => {
  const math = new IndexMath(b);
  const shapes = inputs.map((input) => tensor.sizes(b, input));
  const starts: MixedIndex[] = [0];
  for (const [i, shape] of shapes.entries()) starts.push(math.add(starts[i], shape[dim]));
  const whole: Value = emptyAs(b, result.type, shapes[0].with(dim, starts[inputs.length]));
  return inputs.reduce((joined, input, i) => {
    const offsets = shapes[i].map((_, d) => (d === dim ? starts[i] : 0));
    return tensor.insertSlice(b, input, joined, tensor.box(shapes[i], offsets));
  }, whole);
});

/** The subscripts in the whole tensor of an element of what `gather` makes or `scatter` takes. */
function pickedSubscripts(b: Builder, indices: Value<TensorType>, dims: readonly number[], rank: number, at: Value[]) {
  const row = at.slice(0, indices.type.rank - 1);
  const rest = at.slice(row.length);
  const others = rest.length === rank ? rest.filter((_, d) => !dims.includes(d)) : rest;
  return Array.from({ length: rank }, (_, d) => {
    if (!dims.includes(d)) return others[d - dims.filter((each) => each < d).length];
    const coordinate = tensor.extract(b, indices, [...row, dims.indexOf(d)]);
    return coordinate.type === indexType ? coordinate : arith.indexCast(b, coordinate, indexType);
  });
}

const gather = pattern(tensor.Gather, ({ source, indices, gather_dims: dims, result }, b) => {
  const rows = tensor.sizes(b, indices).slice(0, -1);
  const unit = rows.length + source.type.rank === result.type.rank ? [1] : [];
  const sizes = [...rows, ...tensor.sizes(b, source).flatMap((size, d) => (dims.includes(d) ? unit : [size]))];
  return tabulate(b, emptyAs(b, result.type, sizes), (b, at) =>
    tensor.extract(b, source, pickedSubscripts(b, indices, dims, source.type.rank, at)),
  );
});

const scatter = pattern(tensor.Scatter, ({ source, dest, indices, scatter_dims: dims }, b) => {
  const ranges = tensor.sizes(b, source).map((to) => ({ from: 0, to }));
  const move = (b: Builder, at: readonly Value[], [whole]: readonly Value[]): Value[] => {
    const subscripts = pickedSubscripts(b, indices, dims, dest.type.rank, [...at]);
    return [tensor.insert(b, tensor.extract(b, source, at), whole, subscripts)];
  };
  return scf.loopNest(b, ranges, move, [dest]);
});

const bitcast = pattern(tensor.Bitcast, ({ source, dest }, b) => {
  if (!source.is(TensorType)) return undefined;
  const { elementType } = dest.type;
  const map = AffineMap.identity(source.type.rank);
  const inits = [tensor.emptyOfSizes(b, tensor.sizes(b, source), elementType)];
  const [bits] = linalg.generic(b, { inputs: [source], inits, indexingMaps: [map, map] }, (b, [x]) => [
    arith.reinterpret(b, x, elementType),
  ]);
  return tensor.cast(b, bits, dest.type);
});

/** Takes the tensor ops that compute elements to structured ops and slices. */
export const tensorDecompositions: readonly Pattern[] = [
  pattern(tensor.Splat, (op, b) => linalg.fill(b, op.input, tensor.empty(b, op.aggregate.type, op.dynamicSizes))),
  pattern(tensor.Generate, (op, b) => tabulateRegion(b, tensor.empty(b, op.result.type, op.dynamicExtents), op.body)),
  pad,
  concat,
  gather,
  scatter,
  bitcast,
];
