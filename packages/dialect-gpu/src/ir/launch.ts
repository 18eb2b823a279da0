import {
  AffineScope,
  AllocationScope,
  defineOp,
  FlatSymbolRef,
  hasParent,
  i32,
  indexType,
  KeepsConstants,
  type OperandName,
  type OpParser,
  type OpPrinter,
  optional,
  Pure,
  RecursiveEffects,
  Terminator as TerminatorTrait,
  type TypeSpec,
  type Value,
} from "@terrace-ir/ir-core";
import { completion, dependencies, parseAsync, printAsync, token } from "./async.ts";
import {
  attributionsAfter,
  parseAttributions,
  printAttributions,
  verifyAttributions,
  WORKGROUP_COUNT,
  workgroupCount,
} from "./attributions.ts";

/** The operands that give a launch's sizes. */
export function sizeFields<Size extends TypeSpec, Cluster extends TypeSpec>(size: Size, cluster: Cluster) {
  return {
    gridSizeX: size,
    gridSizeY: size,
    gridSizeZ: size,
    blockSizeX: size,
    blockSizeY: size,
    blockSizeZ: size,
    clusterSizeX: optional(cluster),
    clusterSizeY: optional(cluster),
    clusterSizeZ: optional(cluster),
    dynamicSharedMemorySize: optional(i32),
  };
}

/** The sizes of a launch, x first. Without clusters, `cluster` is empty. */
export interface LaunchSizes {
  readonly grid: readonly Value[];
  readonly block: readonly Value[];
  readonly cluster: readonly Value[];
}

type SizeOperands = Record<`${"grid" | "block"}Size${"X" | "Y" | "Z"}`, Value> &
  Record<`clusterSize${"X" | "Y" | "Z"}`, Value | undefined>;

/** The sizes of a `gpu.launch` or a `gpu.launch_func`. */
export function launchSizes(op: SizeOperands): LaunchSizes {
  return {
    grid: [op.gridSizeX, op.gridSizeY, op.gridSizeZ],
    block: [op.blockSizeX, op.blockSizeY, op.blockSizeZ],
    cluster: [op.clusterSizeX, op.clusterSizeY, op.clusterSizeZ].filter((size) => size !== undefined),
  };
}

export function sizeOperands({ grid, block, cluster }: LaunchSizes): SizeOperands {
  const [[gridSizeX, gridSizeY, gridSizeZ], [blockSizeX, blockSizeY, blockSizeZ]] = [grid, block];
  const [clusterSizeX, clusterSizeY, clusterSizeZ] = cluster;
  return {
    gridSizeX,
    gridSizeY,
    gridSizeZ,
    blockSizeX,
    blockSizeY,
    blockSizeZ,
    clusterSizeX,
    clusterSizeY,
    clusterSizeZ,
  };
}

/** The body's arguments come in threes, in this order. The last two groups are there only with clusters. */
export const ARGUMENT_GROUPS = [
  "blockIds",
  "threadIds",
  "gridSizes",
  "blockSizes",
  "clusterIds",
  "clusterSizes",
] as const;
export type LaunchIds = Record<(typeof ARGUMENT_GROUPS)[number], readonly Value[]>;

export function idCount({ clusterSizeX }: SizeOperands): number {
  return clusterSizeX ? 18 : 12;
}

export function groupIds(args: readonly Value[]): LaunchIds {
  const [blockIds, threadIds, gridSizes, blockSizes, clusterIds, clusterSizes] = ARGUMENT_GROUPS.map((_, i) =>
    args.slice(3 * i, 3 * i + 3),
  );
  return { blockIds, threadIds, gridSizes, blockSizes, clusterIds, clusterSizes };
}

/** `keyword(%x, %y, %z) in (%sx = %a, %sy = %b, %sz = %c)` */
function parseLevel(p: OpParser, keyword: string): { ids: OperandName[]; sizes: OperandName[]; values: Value[] } {
  p.expect(keyword);
  const ids = p.operands("(", ")");
  p.expect("in");
  const { names, values } = p.assignments();
  if (ids.length !== 3 || names.length !== 3) throw p.opError(`expects three ids and three sizes after '${keyword}'`);
  return { ids, sizes: names, values: p.resolveAll(values, indexType) };
}

function printLevel(
  p: OpPrinter,
  keyword: string,
  ids: readonly Value[],
  args: readonly Value[],
  sizes: readonly Value[],
): string {
  return sizes.length > 0 ? ` ${keyword}(${p.values(ids)}) in ${p.assignments(args, sizes)}` : "";
}

export const Launch = defineOp("gpu.launch", {
  summary: "Runs its body once for each invocation of a grid of workgroups.",
  operands: { ...dependencies, ...sizeFields(indexType, indexType) },
  results: completion,
  attributes: { module: optional(FlatSymbolRef), function: optional(FlatSymbolRef) },
  regions: { body: "any" },
  traits: [AffineScope, AllocationScope, RecursiveEffects, KeepsConstants],
  parse(p) {
    const [asyncToken, waitsFor] = parseAsync(p);
    const clusters = p.at("clusters") ? parseLevel(p, "clusters") : { ids: [], sizes: [], values: [] };
    const [blocks, threads] = [parseLevel(p, "blocks"), parseLevel(p, "threads")];
    const dynamicSharedMemorySize = p.eat("dynamic_shared_memory_size") ? p.resolve(p.operand(), i32) : undefined;
    const [module, name] = ["module", "function"].map((word) =>
      p.eat(word) ? p.enclosed("(", ")", () => p.symbol()) : undefined,
    );
    const [shared, own] = [parseAttributions(p, "workgroup").args, parseAttributions(p, "private").args];
    const ids = [blocks.ids, threads.ids, blocks.sizes, threads.sizes, clusters.ids, clusters.sizes].flat();
    return {
      ...sizeOperands({ grid: blocks.values, block: threads.values, cluster: clusters.values }),
      asyncToken,
      asyncDependencies: p.resolveAll(waitsFor, token),
      dynamicSharedMemorySize,
      module,
      function: name,
      body: p.region([...ids.map((id) => ({ name: id, type: indexType })), ...shared, ...own]),
      attributes: [...p.optionalAttributes(), workgroupCount(shared.length)],
    };
  },
  print(view, p) {
    const { operation, body, asyncToken, dynamicSharedMemorySize: bytes } = view;
    const ids = groupIds(body.entry.arguments);
    const { grid, block, cluster } = launchSizes(view);
    const buffers = attributionsAfter(operation, idCount(view));
    const asynchrony = printAsync(p, asyncToken, view.asyncDependencies);
    return [
      asynchrony && ` ${asynchrony}`,
      printLevel(p, "clusters", ids.clusterIds, ids.clusterSizes, cluster),
      printLevel(p, "blocks", ids.blockIds, ids.gridSizes, grid),
      printLevel(p, "threads", ids.threadIds, ids.blockSizes, block),
      bytes ? ` dynamic_shared_memory_size ${p.value(bytes)}` : "",
      view.module === undefined ? "" : ` module(${p.symbol(view.module)})`,
      view.function === undefined ? "" : ` function(${p.symbol(view.function)})`,
      printAttributions(p, "workgroup", buffers.workgroup),
      printAttributions(p, "private", buffers.private),
      ` ${p.region(body, { showArguments: false })}`,
      p.attributes(operation, ["module", "function", WORKGROUP_COUNT]),
    ].join("");
  },
  verify(view, op) {
    if (launchSizes(view).cluster.length % 3 !== 0) throw op.error("expects three cluster sizes, or none");
    verifyAttributions(op, idCount(view));
    if (view.body.entry.arguments.slice(0, idCount(view)).some(({ type }) => type !== indexType)) {
      throw op.error("expects its ids and sizes to be of type index");
    }
    for (const { terminator } of view.body.blocks) {
      if (terminator.successors.length === 0 && !Terminator.is(terminator)) {
        throw terminator.error("cannot end the body of a launch; use 'gpu.terminator' or a branch");
      }
    }
  },
});

export const Terminator = defineOp("gpu.terminator", {
  summary: "Ends an invocation of a launch's body.",
  traits: [Pure, TerminatorTrait, hasParent("gpu.launch")],
  format: "attr-dict",
});
