// Each workgroup computes a square tile of the nest, and each invocation a square of that:
//
//   for each of its iterations: the ops before the loop; load the accumulators
//   each invocation reads its share of the operands' first tiles
//   for each stretch of the loop:
//     it stores that share in workgroup memory
//     gpu.barrier
//     it reads its share of the next tiles, which arrives while it computes
//     for each step of the stretch: load a row and a column; for each of its iterations: the loop's body
//     gpu.barrier
//   for each of its iterations: store the accumulators; the ops after the loop

import { expandMap, expandMax, expandMin } from "@terrace-ir/dialect-affine";
import * as affine from "@terrace-ir/dialect-affine/affine";
import { arith, memref, scf, vector } from "@terrace-ir/dialect-std";
import { Builder, isScalar, type Mapping, type Value, VectorType } from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import {
  type Axis,
  allOf,
  axisOf,
  bind,
  delinearize,
  groupsOf,
  lastIteration,
  type Nest,
  unlessEmpty,
  valueAt,
  when,
} from "./nest.ts";
import { PADDING, type StagedLoad, THREADS, type TilePlan } from "./tile-plan.ts";

/** An invocation's iterations come in runs of this many neighbours, which a device reads at once. */
const RUN = 4;

/** One of an invocation's iterations of the nest. */
interface Point {
  /** Its place among the invocation's, along x and y. */
  readonly register: readonly number[];
  readonly mapping: Mapping;
  readonly isInside: Value;
}

/** An element of a tile that an invocation fills. */
interface Slot {
  readonly load: StagedLoad;
  readonly tile: Value;
  readonly k: Value;
  readonly offset: Value;
  /** A small tile has fewer elements than the workgroup has invocations. */
  readonly isOwn: Value;
}

function indices(b: Builder, { map, operands }: affine.ValueMap, mapping: Mapping): Value[] {
  return expandMap(b, { map, operands: mapping.getAll(operands) });
}

class TiledKernel {
  private readonly outer: readonly Axis[];
  private readonly sides: readonly Axis[];
  private readonly extent: number;
  private readonly plane: readonly Value[];
  private readonly origins: readonly Value[];
  /** For x and y, where the invocation's iterations lie in the tile. */
  private readonly offsets: readonly (readonly Value[])[];
  private readonly invocation: Value;

  constructor(
    private readonly b: Builder,
    { axes }: Nest,
    private readonly plan: TilePlan,
    private readonly serial: Axis,
    { blockIds, threadIds }: gpu.LaunchIds,
    private readonly tiles: readonly Value[],
  ) {
    const scaled = (value: Value, factor: number): Value => arith.muli(b, value, arith.index(b, factor));
    const run = Math.min(RUN, plan.registers);
    this.outer = axes.slice(0, -2);
    this.sides = axes.slice(-2).reverse();
    this.extent = plan.registers * THREADS;
    this.plane = delinearize(b, this.outer, blockIds[2]);
    this.origins = this.sides.map((_, d) => scaled(blockIds[d], this.extent));
    this.offsets = this.sides.map((_, d) => {
      const first = scaled(threadIds[d], run);
      const places = Array.from({ length: plan.registers }, (_, r) => Math.floor(r / run) * run * THREADS + (r % run));
      return places.map((place) => arith.addi(b, first, arith.index(b, place)));
    });
    this.invocation = arith.addi(b, scaled(threadIds[1], THREADS), threadIds[0]);
  }

  emit(): void {
    const { b, plan, serial } = this;
    const points = this.points();
    const sums = points.flatMap((point) => this.begin(point));
    const slots = plan.staged.flatMap((load, i) => this.slotsOf(load, this.tiles[i]));
    const zeros = slots.map(({ load }) => arith.constant(b, load.operation.results[0].type, 0));
    const inits = [...sums, ...this.fetch(b, slots, arith.index(b, 0), zeros)];
    const results = scf.forLoop(b, { from: 0, to: serial.count, step: plan.depth, inits }, (inner, start, carried) => {
      const fetched = carried.slice(sums.length);
      for (const [i, { tile, k, offset, isOwn }] of slots.entries())
        when(inner, isOwn, (own) => memref.store(own, fetched[i], tile, [k, offset]));
      inner.create(gpu.Barrier, {});
      const depth = arith.index(inner, plan.depth);
      const ahead = this.fetch(inner, slots, arith.addi(inner, start, depth), fetched);
      const isWhole = Number(arith.constantInteger(serial.count) ?? -1) % plan.depth === 0;
      const to = isWhole ? depth : arith.minui(inner, depth, arith.subi(inner, serial.count, start));
      const next = scf.forLoop(inner, { from: 0, to, inits: carried.slice(0, sums.length) }, (body, k, current) =>
        this.step(body, points, start, k, current),
      );
      inner.create(gpu.Barrier, {});
      return [...next, ...ahead];
    });
    const width = sums.length / points.length;
    for (const [i, point] of points.entries()) this.end(point, results.slice(i * width, (i + 1) * width));
  }

  /** Past the edge of the nest, the last iteration stands in, so that every load is one that the nest makes. */
  private clamped(b: Builder, axis: Axis, iteration: Value, multiple: number): Value {
    const isWhole = Number(arith.constantInteger(axis.count) ?? -1) % multiple === 0;
    return isWhole ? iteration : arith.minui(b, iteration, lastIteration(b, axis));
  }

  private points(): Point[] {
    const { b, sides } = this;
    const [columns, rows] = sides.map((axis, d) =>
      this.offsets[d].map((offset, register) => {
        const wanted = arith.addi(b, this.origins[d], offset);
        const iteration = this.clamped(b, axis, wanted, this.extent);
        return { register, iteration, isInside: arith.cmpi(b, "eq", wanted, iteration) };
      }),
    );
    return rows.flatMap((y) =>
      columns.map((x) => ({
        register: [x.register, y.register],
        mapping: bind(b, [...this.outer, ...sides], [...this.plane, x.iteration, y.iteration]),
        isInside: allOf(b, [x.isInside, y.isInside]),
      })),
    );
  }

  /** A cell is touched only if the loop runs. */
  private runs(b: Builder): Value {
    return arith.cmpi(b, "ne", this.serial.count, arith.index(b, 0));
  }

  /** Runs the ops before the loop, and returns what the loop starts from. */
  private begin({ mapping, isInside }: Point): Value[] {
    const { b } = this;
    const { prefix, loop, cells } = this.plan;
    const guarded = (condition: Value, like: readonly Value[], compute: (b: Builder) => Value[]): readonly Value[] =>
      arith.constantInteger(condition)
        ? compute(b)
        : scf.ifThen(b, condition, compute, (inner) => like.map(({ type }) => arith.constant(inner, type, 0)));
    const defined = prefix.flatMap((op) => op.results);
    const run = (inner: Builder): Value[] => prefix.flatMap((op) => inner.clone(op, mapping).results);
    if (prefix.length > 0) mapping.setAll(defined, guarded(isInside, defined, run));
    const read = (inner: Builder): Value[] =>
      cells.map(({ load, subscripts }) => memref.load(inner, load.memref, indices(inner, subscripts, mapping)));
    const sums =
      cells.length > 0
        ? guarded(
            allOf(b, [isInside, this.runs(b)]),
            cells.map(({ load }) => load.value),
            read,
          )
        : [];
    return [...mapping.getAll(loop.inits), ...sums];
  }

  /** The invocation's part in copying an operand. Neighbouring invocations read neighbouring elements. */
  private slotsOf(load: StagedLoad, tile: Value): Slot[] {
    const { b, extent, plan } = this;
    const [elements, invocations] = [plan.depth * extent, THREADS * THREADS];
    const width = load.isContiguous ? extent : plan.depth;
    const index = (value: number): Value => arith.index(b, value);
    const isFilled = elements >= invocations;
    const place = isFilled ? this.invocation : arith.remui(b, this.invocation, index(elements));
    const isOwn = allOf(b, isFilled ? [] : [arith.cmpi(b, "eq", place, this.invocation)]);
    const [row, fast] = [arith.divui(b, place, index(width)), arith.remui(b, place, index(width))];
    return Array.from({ length: Math.ceil(elements / invocations) }, (_, round) => {
      const slow = arith.addi(b, row, index((round * invocations) / width));
      const [k, offset] = load.isContiguous ? [slow, fast] : [fast, slow];
      return { load, tile, k, offset, isOwn };
    });
  }

  /** Reads the slots' elements of the stretch from `start` on, if there is one. */
  private fetch(outer: Builder, slots: readonly Slot[], start: Value, otherwise: readonly Value[]): readonly Value[] {
    const { extent, serial, plan } = this;
    const read = (b: Builder): Value[] =>
      slots.map(({ load: { memref: source, subscripts, side }, k, offset }) => {
        const along = this.clamped(b, this.sides[side], arith.addi(b, this.origins[side], offset), extent);
        const step = this.clamped(b, serial, arith.addi(b, start, k), plan.depth);
        const mapping = bind(b, [...this.outer, this.sides[side], serial], [...this.plane, along, step]);
        return memref.load(b, source, indices(b, subscripts, mapping));
      });
    return scf.ifThen(outer, arith.cmpi(outer, "ult", start, serial.count), read, () => otherwise);
  }

  /** The elements of a tile's row that the invocation's iterations need, a run at a time. */
  private line(b: Builder, { operation, side }: StagedLoad, tile: Value, k: Value): Value[] {
    const { type } = operation.results[0];
    const offsets = this.offsets[side];
    if (offsets.length < RUN || !isScalar(type) || type.width !== 32)
      return offsets.map((offset) => memref.load(b, tile, [k, offset]));
    return offsets.flatMap((offset, r) => {
      const run = r % RUN === 0 && vector.load(b, VectorType.get([RUN], type), tile, [k, offset]);
      return run ? Array.from({ length: RUN }, (_, lane) => vector.extract(b, run, [lane])) : [];
    });
  }

  /** One iteration of the loop, for all of the invocation's points. */
  private step(b: Builder, points: readonly Point[], start: Value, k: Value, carried: readonly Value[]): Value[] {
    const { loop, cells, staged } = this.plan;
    const body = loop.region.entry;
    const counter = valueAt(b, this.serial, arith.addi(b, start, k));
    const lines = staged.map((load, i) => this.line(b, load, this.tiles[i], k));
    const inputs = [...affine.carriedValues(loop), ...cells.map(({ load }) => load.value)];
    const outputs = [...affine.yieldedBy(body), ...cells.map(({ store }) => store.value)];
    const replaced = new Set(
      [...staged, ...cells.flatMap(({ load, store }) => [load, store])].map(({ operation }) => operation),
    );
    return points.flatMap(({ mapping, register }, p) => {
      mapping.set(this.serial.variable, counter);
      mapping.setAll(inputs, carried.slice(p * inputs.length));
      for (const [i, { operation, side }] of staged.entries())
        mapping.set(operation.results[0], lines[i][register[side]]);
      for (const op of body.withoutTerminator) if (!replaced.has(op)) b.clone(op, mapping);
      return mapping.getAll(outputs);
    });
  }

  private end({ mapping, isInside }: Point, results: readonly Value[]): void {
    const { loop, cells, suffix } = this.plan;
    mapping.setAll(loop.operation.results, results);
    when(this.b, isInside, (b) => {
      for (const [i, { store, subscripts }] of cells.entries()) {
        when(b, this.runs(b), (inner) =>
          memref.store(inner, results[loop.inits.length + i], store.memref, indices(inner, subscripts, mapping)),
        );
      }
      for (const op of suffix) b.clone(op, mapping);
    });
  }
}

/** Runs a nest by a plan that keeps its reused operands in workgroup memory, and its accumulators in registers. */
export function launchTiled(nest: Nest, plan: TilePlan): void {
  const { operation, axes } = nest;
  const { loop, registers, depth, staged } = plan;
  const extent = registers * THREADS;
  unlessEmpty(Builder.before(operation), axes, (host) => {
    const [from, to] = [expandMax(host, affine.lowerBound(loop)), expandMin(host, affine.upperBound(loop))];
    const serial = axisOf(host, affine.inductionVariable(loop), from, to, arith.index(host, loop.step));
    const counts = axes.map(({ count }) => count);
    const planes = gpu.product(host, [arith.index(host, 1), ...counts.slice(0, -2)]);
    const grid = [
      ...counts
        .slice(-2)
        .reverse()
        .map((count) => groupsOf(host, count, extent)),
      planes,
    ];
    const workgroup = staged.map((load) =>
      gpu.workgroupBufferType([depth, extent + PADDING], load.operation.results[0].type),
    );
    gpu.launch(host, { grid, block: [THREADS, THREADS], workgroup }, (b, ids, tiles) =>
      new TiledKernel(b, nest, plan, serial, ids, tiles).emit(),
    );
  });
}
