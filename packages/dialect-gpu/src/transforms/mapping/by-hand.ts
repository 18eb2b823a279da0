// Upstream's passes, with which a user says which loop goes to which id.

import { expandMap, lowerAffine } from "@terrace-ir/dialect-affine";
import * as affine from "@terrace-ir/dialect-affine/affine";
import { Legality, outermostLoops, perfectNest } from "@terrace-ir/dialect-affine/analysis";
import { arith, scf } from "@terrace-ir/dialect-std";
import {
  AffineMap,
  ArrayAttr,
  type Block,
  Builder,
  collect,
  definePass,
  findOp,
  isPure,
  Mapping,
  type Operation,
  type OpView,
  option,
  TerraceError,
  type Value,
} from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { type Axis, allOf, axisOf, bind, hasInvariantBounds, nestOfLoops, unlessEmpty, valueAt, when } from "./nest.ts";

const MAPPING = "mapping";
const LEVELS = [
  ["block_x", "block_y", "block_z"],
  ["thread_x", "thread_y", "thread_z"],
] as const;
const PROCESSORS: readonly gpu.Processor[] = LEVELS.flat();

type Parallel = OpView<typeof scf.Parallel>;

function isOnHost(op: Operation): boolean {
  return !op.closest((parent) => parent.definition.dialect === "gpu");
}

export const mapParallelLoops = definePass({
  name: "gpu-map-parallel-loops",
  summary: "Marks the outermost `scf.parallel` loops for workgroups, and those directly inside them for invocations.",
  options: {
    mappingPolicy: option.choice("Which dimension of a loop goes to x.", ["outermost-first", "innermost-first"]),
  },
  run(root, { mappingPolicy }) {
    const identity = AffineMap.identity(1);
    const mark = ({ operation, step, region }: Parallel, level: number): void => {
      if (operation.attribute(MAPPING)) return;
      const mappings = step.map((_, d) => {
        const processor =
          LEVELS[level]?.[mappingPolicy === "outermost-first" ? d : step.length - 1 - d] ?? "sequential";
        return gpu.LoopDimMap.get({ processor, map: identity, bound: identity });
      });
      operation.setAttribute(MAPPING, ArrayAttr.get(mappings));
      for (const inner of region.entry.operations.flatMap((op) => scf.Parallel.match(op) ?? [])) mark(inner, level + 1);
    };
    for (const loop of collect(root, scf.Parallel))
      if (!loop.operation.closest((op) => scf.Parallel.is(op))) mark(loop, 0);
  },
});

function mappingsOf({ operation, step }: Parallel) {
  const attribute = operation.attribute(MAPPING);
  const mappings = attribute instanceof ArrayAttr ? attribute.elements.filter((each) => gpu.LoopDimMap.is(each)) : [];
  return mappings.length === step.length && operation.results.length === 0
    ? mappings.map(({ parameters }) => parameters)
    : undefined;
}

/** The marked loops from `loop` inward, while all that stands beside each inner one is pure. */
function markedChain(loop: Parallel): Parallel[] {
  const ops = loop.region.entry.withoutTerminator.filter((op) => !isPure(op) || scf.Parallel.is(op));
  const inner = ops.length === 1 ? scf.Parallel.match(ops[0]) : undefined;
  return [loop, ...(inner && mappingsOf(inner) ? markedChain(inner) : [])];
}

/** A value as the host can have it: itself if it stands outside the nest, or else a constant that it does not exceed. */
function hostBound(b: Builder, value: Value, root: Operation, mayOverstate: boolean): Value | undefined {
  if (!root.defines(value)) return value;
  const least = mayOverstate
    ? affine.Min.producing(value)?.map.results.find((result) => result.kind === "constant")
    : undefined;
  const operands = mayOverstate && arith.MinSI.is(value.definingOp) ? (value.definingOp?.operands ?? []) : [];
  const constant = [value, ...operands].map(arith.constantInteger).find((each) => each !== undefined);
  const number = constant ?? (least?.kind === "constant" ? least.value : undefined);
  return number === undefined ? undefined : arith.constant(b, value.type, number);
}

function launchMarked(outermost: Parallel): void {
  const root = outermost.operation;
  const host = Builder.before(root);
  const sizes = new Map<gpu.Processor, Axis>();
  // An inner loop that the host cannot size, or that wants an id which is taken, stays a loop in the kernel.
  const mapped: Parallel[] = [];
  for (const loop of markedChain(outermost)) {
    const wanted = (mappingsOf(loop) ?? []).flatMap(({ processor, bound }, d): [gpu.Processor, Axis | undefined][] => {
      const [from, to, step] = [loop.lowerBound[d], loop.upperBound[d], loop.step[d]].map((value, i) =>
        hostBound(host, value, root, i === 1),
      );
      const axis = from && to && step && axisOf(host, loop.region.entry.arguments[d], from, to, step);
      return processor === "sequential"
        ? []
        : [[processor, axis && { ...axis, count: expandMap(host, { map: bound, operands: [axis.count] })[0] }]];
    });
    if (
      new Set([...sizes.keys(), ...wanted.map(([id]) => id)]).size < sizes.size + wanted.length ||
      wanted.some(([, axis]) => !axis)
    )
      break;
    for (const [processor, axis] of wanted) if (axis) sizes.set(processor, axis);
    mapped.push(loop);
  }
  if (mapped.length === 0) return;

  const [grid, block] = LEVELS.map((level) => level.map((processor) => sizes.get(processor)?.count ?? 1));
  unlessEmpty(host, [...sizes.values()], (outer) =>
    gpu.launch(outer, { grid, block }, (kernel, { blockIds, threadIds }) => {
      const mapping = new Mapping();
      const copy = (b: Builder, body: Block, depth: number): void => {
        for (const op of body.withoutTerminator) {
          if (op === mapped[depth]?.operation) enter(b, depth, 0);
          else b.clone(op, mapping);
        }
      };
      const enter = (b: Builder, depth: number, d: number): void => {
        const loop = mapped[depth];
        const dimension = mappingsOf(loop)?.[d];
        if (!dimension) {
          copy(b, loop.region.entry, depth + 1);
          return;
        }
        const [from, to, step] = mapping.getAll([loop.lowerBound[d], loop.upperBound[d], loop.step[d]]);
        const iterate = (inner: Builder, value: Value): void => {
          mapping.set(loop.region.entry.arguments[d], value);
          enter(inner, depth, d + 1);
        };
        const axis = sizes.get(dimension.processor);
        if (!axis) {
          scf.forLoop(b, { from, to, step }, iterate);
          return;
        }
        const id = [...blockIds, ...threadIds][PROCESSORS.indexOf(dimension.processor)];
        const value = valueAt(b, axis, expandMap(b, { map: dimension.map, operands: [id] })[0]);
        when(b, allOf(b, root.defines(loop.upperBound[d]) ? [arith.cmpi(b, "slt", value, to)] : []), (inner) =>
          iterate(inner, value),
        );
      };
      enter(kernel, 0, 0);
    }),
  );
  root.erase();
}

export const convertParallelLoops = definePass({
  name: "convert-parallel-loops-to-gpu",
  summary: "Turns the `scf.parallel` loops that have a mapping into launches.",
  run(root) {
    for (const loop of collect(root, scf.Parallel)) {
      const { operation } = loop;
      if (
        root.contains(operation) &&
        isOnHost(operation) &&
        mappingsOf(loop) &&
        !findOp(operation, (op) => gpu.Launch.is(op))
      )
        launchMarked(loop);
    }
  },
});

export const convertAffineFor = definePass({
  name: "convert-affine-for-to-gpu",
  summary: "Turns each outermost nest whose first loops are parallel into a launch.",
  options: {
    gpuBlockDims: option.integer("How many loops go to workgroups, up to 3.", 1),
    gpuThreadDims: option.integer("How many of the loops inside those go to invocations, up to 3.", 1),
  },
  run(root, { gpuBlockDims, gpuThreadDims }, analyses) {
    if (gpuBlockDims > 3 || gpuThreadDims > 3) throw new TerraceError("a launch has at most 3 dimensions of each kind");
    const legality = new Legality(root);
    for (const outermost of outermostLoops(root)) {
      const { operation } = outermost;
      const band = perfectNest(outermost).slice(0, gpuBlockDims + gpuThreadDims);
      if (band.length === 0 || band.length < gpuBlockDims + gpuThreadDims || !isOnHost(operation)) continue;
      if (!band.every((loop) => hasInvariantBounds(loop, operation) && !legality.parallel(loop))) continue;
      const { axes, body } = nestOfLoops(band);
      const counts = axes.map(({ count }) => count);
      unlessEmpty(Builder.before(operation), axes, (host) => {
        const launch = gpu.launch(
          host,
          { grid: counts.slice(0, gpuBlockDims), block: counts.slice(gpuBlockDims) },
          (b, ids) => {
            b.cloneBody(body, bind(b, axes, [...ids.blockIds.slice(0, gpuBlockDims), ...ids.threadIds]));
          },
        );
        lowerAffine.run(launch, analyses);
      });
      operation.erase();
    }
  },
});
