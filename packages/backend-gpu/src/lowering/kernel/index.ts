import { lowerAffine } from "@terrace-ir/dialect-affine";
import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { copyKernel } from "@terrace-ir/dialect-gpu/lowering";
import { arith, complex, func, math, memref, vector } from "@terrace-ir/dialect-std";
import { alignUp } from "@terrace-ir/dialect-std/abi";
import {
  Builder,
  CallGraph,
  canonicalize,
  collect,
  cse,
  FunctionLike,
  type FunctionModel,
  FunctionType,
  findOp,
  i32,
  loopInvariantCodeMotion,
  MemRefType,
  mem2reg,
  type Operation,
  type OpView,
  type Pipeline,
  runPipeline,
  type Settings,
  StringAttr,
  SymbolTables,
  TerraceError,
  UnitAttr,
  type Value,
} from "@terrace-ir/ir-core";
import * as device from "../../ir/device.ts";
import { type Capabilities, excessOver, type Kernel, PARAMETERS } from "../../ir/kernel.ts";
import { generalizeAtomics, resolveBuffers } from "./accesses.ts";
import { lowerCollectives } from "./collectives.ts";
import { type Assertion, agreeOnBarriers, inlineRoutines, recordAssertions, structure } from "./control.ts";
import { Draft } from "./draft.ts";
import { flatten } from "./flatten.ts";
import { resolveIds } from "./ids.ts";
import { refuseUnsupported } from "./refusals.ts";
import { bytesOn } from "./scalars.ts";
import { receiveArgument } from "./signature.ts";

export interface KernelOptions extends Pick<Settings, "fastMath" | "check"> {
  readonly name: string;
  readonly capabilities: Capabilities;
  readonly blockSize: readonly number[] | undefined;
}

export interface LoweredKernel {
  readonly kernel: Kernel;
  /** The globals of the device module that the launch passes after the kernel's own arguments. */
  readonly globals: readonly Global[];
  /** If there are any, the last buffer is an i32 that starts as zero. */
  readonly assertions: readonly Assertion[];
}

type Global = OpView<typeof memref.Global>;

export const STATUS_TYPE: MemRefType = MemRefType.get([], i32);

/** The functions that a kernel reaches, itself first. */
function reachedFunctions(source: FunctionModel, symbols: SymbolTables): FunctionModel[] {
  const reached = new Map([[source.operation, source]]);
  for (const { operation } of reached.values()) {
    for (const { operation: call, callee } of collect(operation, func.Call)) {
      const model = FunctionLike.match(symbols.lookup(call, callee));
      if (!model || model.body.isEmpty) throw call.error(`calls @${callee}, which has no body, from a kernel`);
      reached.set(model.operation, model);
    }
  }
  for (const component of reached.size > 1 ? new CallGraph(symbols.nearest(source.operation).scope).components() : []) {
    const again = component[0].calls.find(({ callee }) => component.includes(callee));
    if (again && reached.has(again.callee.model.operation))
      throw again.operation.error("is recursive, which a kernel cannot be on a GPU");
  }
  return [...reached.values()];
}

/** An empty kernel, alone in a detached module. */
function emptyKernel({ operation: source }: FunctionModel, { name, blockSize }: KernelOptions): Operation {
  const b = new Builder(source.context, source.location);
  const attributes = [
    ...source.discardableAttributes.filter((attribute) => attribute.name === gpu.SUBGROUP_SIZE),
    { name: "sym_name", value: StringAttr.get(name) },
    { name: gpu.KERNEL, value: UnitAttr.instance },
  ];
  const body = b.region([], (inner) => inner.create(gpu.Return, {}));
  const fields = { function_type: FunctionType.get([], []), known_block_size: blockSize, body, attributes };
  const module = b.create(gpu.Module, { sym_name: name, bodyRegion: b.region([], () => undefined) });
  return b.atEnd(module.bodyRegion.entry).create(gpu.Func, fields).operation;
}

/** Copies a kernel and its callees into a draft, with a buffer for all memory that they name. */
function draftOf(source: FunctionModel, options: KernelOptions): { draft: Draft; globals: Global[] } {
  const symbols = new SymbolTables();
  const functions = reachedFunctions(source, symbols);
  const names = functions.flatMap(({ operation }) => collect(operation, memref.GetGlobal).map(({ name }) => name));
  const named = [...new Set(names)].flatMap(
    (name) => memref.Global.match(symbols.lookup(source.operation, name)) ?? [],
  );
  const globals = named.filter(({ type }) => gpu.addressSpaceOf(type) !== "workgroup");
  const types = [...source.type.inputs, ...globals.map(({ type }) => type), STATUS_TYPE];

  const draft = new Draft(
    emptyKernel(source, options),
    options.capabilities,
    types.filter((type) => type instanceof MemRefType).length,
  );
  const b = draft.start;
  const received = types.map((type) => receiveArgument(b, draft, type));
  const memory = new Map<unknown, Value>(
    globals.map(({ sym_name }, i) => [sym_name, received[source.type.inputs.length + i]]),
  );
  const share = (key: unknown, make: (b: Builder) => Value): Value => {
    const buffer = memory.get(key) ?? make(draft.start);
    memory.set(key, buffer);
    return buffer;
  };
  const allocate = (key: unknown, { type, location }: Value): Value =>
    share(key, (at) => draft.allocate(at.withLocation(location), "workgroup", type));
  const byName = new Map(functions.map((model) => [model.name, model]));
  copyKernel(
    b,
    source,
    received.slice(0, source.type.inputs.length),
    (buffer) => allocate(buffer, buffer),
    (_, name) => byName.get(name),
  );
  for (const { operation, name, result } of collect(draft.operation, memref.GetGlobal))
    operation.replaceWith([allocate(name, result)]);
  for (const { operation, resultMemref } of collect(draft.operation, gpu.DynamicSharedMemory)) {
    const view = (at: Builder): Value =>
      draft.view(at, resultMemref.type, { space: "workgroup", length: undefined }, [
        0,
        draft.parameter(at, PARAMETERS.dynamicBytes),
        1,
      ]);
    operation.replaceWith([share(gpu.DynamicSharedMemory, view)]);
  }
  return { draft, globals };
}

/** The buffers that the lowering of reductions has declared as arguments. */
function takeAttributions(draft: Draft): void {
  const { entry } = draft.operation.regions[0];
  for (const buffer of entry.arguments)
    buffer.replaceAllUsesWith(draft.allocate(draft.start, "workgroup", buffer.type));
  entry.eraseArguments(() => true);
}

/** Lowers a copy of a kernel to what the translations into source text take. */
export function lowerKernel(source: FunctionModel, options: KernelOptions): LoweredKernel {
  const { name, capabilities, blockSize, fastMath, check } = options;
  const { draft, globals } = draftOf(source, options);
  const { operation, buffers, parameters } = draft;
  const status = buffers.findLastIndex(({ space }) => space === "global");
  const run = (...passes: Pipeline): void =>
    runPipeline(operation.parentOp ?? operation, passes, { verifyEach: false });

  run(lowerAffine, memref.lowerParallel.with({ serial: true }));
  structure(operation);
  run(canonicalize, mem2reg);
  const subgroupSize = lowerCollectives(draft);
  takeAttributions(draft);
  structure(operation);
  resolveIds(draft, subgroupSize);
  run(vector.lowerVector.with({ reassociate: fastMath }), complex.lowerComplex);
  inlineRoutines(operation);
  flatten(draft, check);
  run(canonicalize, cse);
  resolveBuffers(draft);
  generalizeAtomics(draft);
  refuseUnsupported(operation, capabilities);

  // Terrace's own functions give the bits that the CPU gives, and compute in f64.
  const keepFunctions = fastMath || capabilities.bits < 64;
  run(
    math.expandMath.with({ keepFma: true, keepFunctions }),
    arith.expandArith.with({ keepF16Casts: capabilities.hasF16 }),
  );
  inlineRoutines(operation);
  run(loopInvariantCodeMotion, cse);
  if (capabilities.provesUniformity) agreeOnBarriers(operation);
  const assertions = recordAssertions(draft, status);

  const accesses = device.accessesByBuffer(operation);
  const passed = buffers.slice(0, assertions.length > 0 ? status + 1 : status).map((_, number) => ({
    isRead: accesses.get(number)?.some(({ isWrite, isAtomic }) => isAtomic || !isWrite) ?? false,
    isWritten: accesses.get(number)?.some(({ isWrite }) => isWrite) ?? false,
  }));
  const decisionBytes = findOp(operation, (op) => device.Agree.is(op)) ? 16 : 0;
  const workgroupBytes = buffers
    .filter(({ space }, number) => space === "workgroup" && accesses.has(number))
    .reduce(
      (sum, { element, length = 0 }) => sum + alignUp(length * bytesOn(capabilities, element), 16),
      decisionBytes,
    );
  const prints = findOp(operation, (op) => gpu.Printf.is(op)) !== undefined;
  const { location } = source.operation;
  const kernel = {
    name,
    location,
    operation,
    buffers,
    passed,
    parameters,
    blockSize,
    subgroupSize,
    workgroupBytes,
    prints,
    fastMath,
  };
  const used = passed.filter(({ isRead, isWritten }) => isRead || isWritten);
  const excess = excessOver(capabilities, {
    invocations: blockSize?.reduce((a, c) => a * c),
    workgroupBytes,
    buffers: used.length,
  });
  if (excess) throw new TerraceError(excess, location);
  return { kernel, globals, assertions };
}
