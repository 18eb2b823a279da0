import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { lowerHostOps, outlineKernels, sinkIntoLaunch, withoutToken } from "@terrace-ir/dialect-gpu/lowering";
import { arith, cf, memref } from "@terrace-ir/dialect-std";
import {
  Builder,
  ConstantLike,
  collect,
  conversion,
  FunctionLike,
  type FunctionModel,
  findOp,
  i32,
  indexType,
  MemRefType,
  type Operation,
  type OpView,
  type Settings,
  StringAttr,
  SymbolTables,
  UnrankedMemRefType,
  type Value,
} from "@terrace-ir/ir-core";
import { sourceOf } from "../../analysis/host-uses.ts";
import * as device from "../../ir/device.ts";
import type { Capabilities, Kernel } from "../../ir/kernel.ts";
import { type LoweredKernel, lowerKernel, STATUS_TYPE } from "../kernel/index.ts";
import { passArgument } from "../kernel/signature.ts";

/** The kernels of one program, and the device that they are for. */
export interface KernelList {
  readonly capabilities: Capabilities;
  /** A launch names one by its place here. */
  readonly kernels: Kernel[];
  /** Whether the kernels that nothing launches are wanted too. */
  readonly takesAll: boolean;
}

/** Outlining would give a kernel a copy of a global, so the launch gets the host's from outside. */
function captureGlobals(launch: Operation): void {
  for (const { operation, result } of collect(launch, memref.GetGlobal)) {
    if (gpu.addressSpaceOf(result.type) !== "workgroup") operation.moveBefore(launch);
  }
}

class Launcher {
  private readonly lowered = new Map<Operation, Map<string, LoweredKernel & { readonly number: number }>>();
  private readonly hostGlobals = new Map<Operation, string>();
  private readonly symbols = new SymbolTables();

  constructor(
    private readonly root: Operation,
    private readonly list: KernelList,
    private readonly settings: Settings,
  ) {}

  /** A kernel is lowered once for each workgroup size that its launches state. */
  lower(source: FunctionModel, blockSize: readonly number[] | undefined): LoweredKernel & { readonly number: number } {
    const { kernels, capabilities } = this.list;
    const versions = this.lowered.get(source.operation) ?? new Map();
    this.lowered.set(source.operation, versions);
    if (!versions.has(String(blockSize))) {
      const name = `k${kernels.length}_${source.name.replace(/[^A-Za-z0-9]+/g, "_").slice(0, 64)}`.replace(/_+/g, "_");
      const lowered = lowerKernel(source, { ...this.settings, name, capabilities, blockSize });
      versions.set(String(blockSize), { ...lowered, number: kernels.push(lowered.kernel) - 1 });
    }
    return versions.get(String(blockSize));
  }

  isLowered(source: FunctionModel): boolean {
    return this.lowered.has(source.operation);
  }

  replace(launch: OpView<typeof gpu.LaunchFunc>, source: FunctionModel, b: Builder): void {
    const { grid, block } = gpu.launchSizes(launch);
    const { number, globals, assertions } = this.lower(
      source,
      gpu.knownBlockSize(source.operation) ?? gpu.constantSizes(block),
    );
    const sizes = [...grid, ...block, launch.dynamicSharedMemorySize ?? arith.index(b, 0)].map((size) =>
      arith.convert(b, size, indexType),
    );
    const unranked = launch.kernelOperands.find(({ type }) => type instanceof UnrankedMemRefType);
    if (unranked) throw launch.operation.error(`cannot pass ${unranked.type} to a GPU; cast it to a ranked memref`);
    const args = [
      ...launch.kernelOperands,
      ...globals.map((each) => memref.getGlobal(b, this.hostGlobal(each.operation), each.type)),
    ];
    const words = args.flatMap((each) => passArgument(b, each));
    // A kernel that makes views of its own strides may reach past the memref that it is given.
    const reachesPast = findOp(source.operation.parentOp ?? source.operation, (op) => memref.ReinterpretCast.is(op));
    const whole = (buffer: Value): Value =>
      sourceOf(
        buffer,
        (view) =>
          !memref.View.producing(view) &&
          !memref.ReinterpretCast.producing(view) &&
          view.definingOp?.operand(0).type instanceof MemRefType,
      );
    const buffers = args.filter((each) => each.is(MemRefType)).map((each) => (reachesPast ? whole(each) : each));
    if (assertions.length === 0) return void b.create(device.Launch, { kernel: number, sizes, buffers, words });

    const status = memref.alloc(b, STATUS_TYPE);
    memref.store(b, arith.constant(b, i32, 0), status);
    b.create(device.Launch, { kernel: number, sizes, buffers: [...buffers, status], words });
    const failed = memref.load(b, status);
    memref.dealloc(b, status);
    for (const [i, { message, location }] of assertions.entries()) {
      cf.assert(b.withLocation(location), arith.cmpi(b, "ne", failed, arith.constant(b, i32, i + 1)), message);
    }
  }

  /** A device module's global lives on the host, like all other buffers. */
  private hostGlobal(global: Operation): string {
    let name = this.hostGlobals.get(global);
    if (name === undefined) {
      const copy = new Builder(global.context).clone(global);
      copy.setAttribute("sym_visibility", StringAttr.get("private"));
      name = this.symbols.nearest(this.root).insert(copy);
      this.hostGlobals.set(global, name);
    }
    return name;
  }
}

/** Takes the kernels out of a module and into a list. What is left launches them by `device.launch`. */
export function extractKernels(root: Operation, list: KernelList, settings: Settings): void {
  for (const { operation } of collect(root, gpu.Launch)) {
    captureGlobals(operation);
    sinkIntoLaunch(operation, (op) => op.hasTrait(ConstantLike));
  }
  outlineKernels(root);
  const symbols = new SymbolTables();
  const sources = new Map(
    collect(root, gpu.LaunchFunc).map(({ operation, kernel }) => [
      kernel,
      FunctionLike.match(symbols.lookup(operation, kernel)),
    ]),
  );
  const modules = collect(root, gpu.Module).map(({ operation }) => operation);
  for (const module of modules) module.detach();

  const launcher = new Launcher(root, list, settings);
  const left = lowerHostOps(root, [
    conversion(gpu.LaunchFunc, (launch, b) => {
      const source = sources.get(launch.kernel);
      if (!source || source.body.isEmpty)
        throw launch.operation.error(`launches ${launch.kernel}, whose source is not in the module`);
      launcher.replace(launch, source, b);
      return withoutToken(launch.operation);
    }),
  ]);
  if (left)
    throw left.error(
      `cannot run on ${list.capabilities.name} here: it needs a kernel around it, or a vendor's library`,
    );
  for (const source of list.takesAll ? modules.flatMap((module) => collect(module, FunctionLike)) : []) {
    if (gpu.isKernel(source.operation) && !source.body.isEmpty && !launcher.isLowered(source))
      launcher.lower(source, gpu.knownBlockSize(source.operation));
  }
}
