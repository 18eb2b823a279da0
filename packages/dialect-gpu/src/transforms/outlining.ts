import {
  Block,
  Builder,
  Module as BuiltinModule,
  capturedValues,
  collect,
  definePass,
  FunctionLike,
  FunctionType,
  type Operation,
  type OpView,
  Region,
  StringAttr,
  SymbolRefAttr,
  type SymbolTable,
  SymbolTables,
  symbolUses,
  typesOf,
  UnitAttr,
  type Value,
} from "@terrace-ir/ir-core";
import { workgroupCount } from "../ir/attributions.ts";
import * as gpu from "../ir/index.ts";
import { sizeOperands } from "../ir/launch.ts";

type Launch = OpView<typeof gpu.Launch>;

/** The ops that stand for a launch's arguments, in their order. */
const IDS = [gpu.BlockId, gpu.ThreadId, gpu.GridDim, gpu.BlockDim, gpu.ClusterId, gpu.ClusterDimBlocks];

/** Moves a launch's body into a new kernel, which takes `operands` as its arguments. */
function takeKernel(b: Builder, launch: Launch, name: string, operands: readonly Value[]): Operation {
  const { operation } = launch;
  const { grid, block, cluster } = gpu.launchSizes(launch);
  const buffers = gpu.attributionsOf(operation);
  const entry = new Block(typesOf([...operands, ...buffers.workgroup, ...buffers.private]), b.location);
  const ids = IDS.slice(0, cluster.length > 0 ? 6 : 4).flatMap((id) => gpu.perAxis(b.atEnd(entry), id));
  for (const [i, operand] of operands.entries()) {
    operand.replaceUsesIf(entry.arguments[i], ({ owner }) => launch.body.contains(owner));
  }
  const [first, ...others] = launch.body.blocks;
  first.mergeInto(entry, [...ids, ...entry.arguments.slice(operands.length)]);
  const body = new Region([entry, ...others]);
  for (const { terminator } of body.blocks) {
    if (!gpu.Terminator.is(terminator)) continue;
    Builder.before(terminator).create(gpu.Return, {});
    terminator.erase();
  }
  return b.create(gpu.Func, {
    function_type: FunctionType.get(typesOf(operands), []),
    known_block_size: gpu.constantSizes(block),
    known_grid_size: gpu.constantSizes(grid),
    known_cluster_size: gpu.constantSizes(cluster),
    body,
    attributes: [
      ...operation.discardableAttributes.filter((attribute) => attribute.name === gpu.SUBGROUP_SIZE),
      { name: "sym_name", value: StringAttr.get(name) },
      { name: gpu.KERNEL, value: UnitAttr.instance },
      workgroupCount(buffers.workgroup.length),
    ],
  }).operation;
}

/** Copies into a device module the host's symbols that a function there needs, and those that they need. */
function copyCallees(b: Builder, user: Operation, host: SymbolTable): void {
  const needed = new Set([user]);
  for (const op of needed) {
    for (const { reference } of symbolUses(op)) {
      const symbol = reference.nested.length === 0 ? host.lookup(reference.root) : undefined;
      if (symbol) needed.add(symbol);
    }
  }
  for (const op of needed) if (op !== user) b.clone(op);
}

function outline(launch: Launch, symbols: SymbolTables): void {
  const { operation } = launch;
  const host = symbols.nearest(operation);
  const caller = FunctionLike.match(operation.closest((op) => op.parentOp === host.scope));
  if (!caller || !BuiltinModule.is(host.scope))
    throw operation.error("can be outlined only from a function of the host");
  const name = host.freshName(`${caller.name}_kernel`);
  const kernelName = launch.function ?? `${caller.name}_kernel`;
  const operands = capturedValues(operation);

  const b = Builder.before(operation);
  const bodyRegion = b.region([], (inner) => copyCallees(inner, takeKernel(inner, launch, kernelName, operands), host));
  const module = gpu.Module.build(b.context, b.location, { sym_name: launch.module ?? name, bodyRegion });
  const moduleName = host.insert(module, caller.operation.next);
  host.scope.setAttribute(gpu.CONTAINER, UnitAttr.instance);

  const replacement = b.create(gpu.LaunchFunc, {
    ...sizeOperands(gpu.launchSizes(launch)),
    asyncDependencies: launch.asyncDependencies,
    asyncToken: launch.asyncToken?.type,
    dynamicSharedMemorySize: launch.dynamicSharedMemorySize,
    kernel: SymbolRefAttr.get(moduleName, [kernelName]),
    kernelOperands: operands,
  });
  operation.replaceWith(replacement.operation.results);
}

/** Turns each `gpu.launch` under `root` into a `gpu.launch_func` of a kernel in a module of its own. */
export function outlineKernels(root: Operation): void {
  const symbols = new SymbolTables();
  for (const launch of collect(root, gpu.Launch)) outline(launch, symbols);
}

export const kernelOutlining = definePass({
  name: "gpu-kernel-outlining",
  summary: "Moves the body of each launch into a kernel function in a `gpu.module`.",
  run: outlineKernels,
});
