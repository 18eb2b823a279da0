import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { alignUp, sizeOf } from "@terrace-ir/dialect-std/abi";
import { f32, f64, type Type, type Value } from "@terrace-ir/ir-core";
import { knownFactor } from "../analysis/alignment.ts";
import * as device from "../ir/device.ts";
import type { Capabilities } from "../ir/kernel.ts";
import { hasDynamicMemory, type Variant } from "../lowering/kernel/storage.ts";
import { call, infix, NAMED_FUNCTIONS } from "./arithmetic.ts";
import { CUDA_BASELINE } from "./baselines.ts";
import { CUDA_LIBRARY, CUDA_TYPES } from "./cuda-library.ts";
import { printf } from "./cuda-printf.ts";
import { KernelWriter } from "./kernel-writer.ts";
import { type Language, libraryFor, type Rule } from "./language.ts";

const WARP = 32;

function storedType(type: Type): string {
  return type === f32 || type === f64 ? String(type) : `u${8 * sizeOf(type)}`;
}

/** The element as an lvalue of a type, which need not be the buffer's own. */
function element(w: KernelWriter, place: device.Place, type: string, lane = 0): string {
  const { name, element: declared } = w.buffer(place);
  const array = storedType(declared) === type ? name : `((${type}*)${name})`;
  return `${array}[${w.position(place, lane)}]`;
}

/** Whether a device has one instruction for so many neighbouring elements. */
function isVectorAccess(w: KernelWriter, place: device.Place, values: readonly Value[]): boolean {
  return (
    values.length > 1 &&
    w.buffer(place).space !== "private" &&
    [4, 8, 16].includes(values.length * sizeOf(values[0].type))
  );
}

/** Shared arrays start at a multiple of 16 bytes. Where a global buffer starts, only the launch knows. */
function isAligned(w: KernelWriter, place: device.Place, lanes: number): boolean {
  return w.buffer(place).space === "workgroup" && knownFactor(place.position) >= lanes;
}

// biome-ignore format: a table
const ATOMICS: Readonly<Record<string, string>> = {
  addi: "atomicAdd", addf: "atomicAdd", andi: "atomicAnd", ori: "atomicOr", xori: "atomicXor",
  maxu: "atomicMax", maxs: "atomicMax", minu: "atomicMin", mins: "atomicMin", assign: "atomicExch",
};

/** A function of the math library, whose name for floats ends in `f`. */
function libm(name: string): Rule {
  return (op, w) => call(op.results[0].type === f32 ? `${name}f` : name)(op, w);
}

/** The lane of the warp at which the kernel's subgroup starts. */
function firstLane({ kernel }: KernelWriter): string {
  return `(threadIdx.x & ${WARP - kernel.subgroupSize})`;
}

const rules: Record<string, Rule> = {
  ...Object.fromEntries(NAMED_FUNCTIONS.map((name) => [`math.${name}`, libm(name)])),
  "math.absf": libm("fabs"),
  "math.roundeven": libm("rint"),
  "math.powf": libm("pow"),
  // These products are never contracted into a fused multiply-add, whatever the compiler's flags.
  "arith.mulf": (op, w) =>
    (w.kernel.fastMath ? infix("*") : call(op.results[0].type === f32 ? "__fmul_rn" : "__dmul_rn"))(op, w),
  "gpu.thread_id": () => "u64(threadIdx.x)",
  "gpu.block_id": (op) => `u64(blockIdx.${gpu.BlockId.view(op).dimension})`,
  "gpu.barrier": (_, w) => w.line("__syncthreads();"),
  "gpu.printf": printf,
  "device.parameter": (op, w) => w.parameterName(device.Parameter.view(op).index),
  "device.load"(op, w) {
    const load = device.Load.view(op);
    const type = storedType(load.values[0].type);
    const lanes = isVectorAccess(w, load, load.values) ? w.freshName() : undefined;
    const { length } = load.values;
    const read = isAligned(w, load, length) ? `*(Lanes<${type}, ${length}>*)` : `load_lanes<${length}>`;
    if (lanes) w.line(`const auto ${lanes} = ${read}(&${element(w, load, type)});`);
    for (const [i, value] of load.values.entries())
      w.define(value, lanes ? `${lanes}.at[${i}]` : element(w, load, type, i));
  },
  "device.store"(op, w) {
    const store = device.Store.view(op);
    const type = storedType(store.values[0].type);
    if (isVectorAccess(w, store, store.values)) {
      const lanes = store.values.map((value) => `${type}(${w.value(value)})`);
      return w.line(`store_lanes<${lanes.length}>(&${element(w, store, type)}, {{${lanes.join(", ")}}});`);
    }
    for (const [i, value] of store.values.entries()) w.line(`${element(w, store, type, i)} = ${w.value(value)};`);
  },
  "device.atomic"(op, w) {
    const atomic = device.Atomic.view(op);
    const { kind, value } = atomic;
    const isSigned = kind === "maxs" || kind === "mins";
    const type = isSigned ? `i${w.widthOf(value.type)}` : storedType(value.type);
    return `${ATOMICS[kind]}(&${element(w, atomic, type)}, ${isSigned ? w.signed(value) : w.value(value)})`;
  },
  "device.compare_exchange"(op, w) {
    const view = device.CompareExchange.view(op);
    const { expected, value, old, success } = view;
    w.define(old, `atomicCAS(&${element(w, view, storedType(value.type))}, ${w.value(expected)}, ${w.value(value)})`);
    w.define(success, `${w.value(old)} == ${w.value(expected)}`);
  },
  "device.exchange"(op, w) {
    const { value, source, lanes } = device.Exchange.view(op);
    const { subgroupSize } = w.kernel;
    const mask = subgroupSize === WARP ? w.value(lanes) : `${w.value(lanes)} << ${firstLane(w)}`;
    return `__shfl_sync(${mask}, ${w.unsigned(value)}, ${w.value(source)}, ${subgroupSize})`;
  },
  "device.active_lanes": (_, w) => `(__activemask() >> ${firstLane(w)}) & ${2 ** w.kernel.subgroupSize - 1}u`,
};

const BITCASTS = {
  bool: "",
  u32: "__float_as_uint",
  f32: "__uint_as_float",
  u64: "__double_as_longlong",
  f64: "__longlong_as_double",
};

const cudaLanguage: Language = {
  rules,
  library: CUDA_LIBRARY,
  forever: "for (;;)",
  unroll: "#pragma unroll",
  declaration: (name, type, isVariable) => `${isVariable ? "" : "const "}${type} ${name}`,
  select: (condition, ifTrue, ifFalse) => `${condition} ? ${ifTrue} : ${ifFalse}`,
  bitcast: (value, to) => `${BITCASTS[to]}(${value})`,
  nonFinite: ({ type, bits }) =>
    type === f32 ? `${BITCASTS.f32}(0x${bits.toString(16)}u)` : `${BITCASTS.f64}(0x${bits.toString(16)}ull)`,
};

/** Only dynamic memory can be larger than the baseline, so past that a kernel's own arrays take the start of it. */
export function reservedBytes({ workgroupBytes }: Variant): number {
  return workgroupBytes > CUDA_BASELINE.maxWorkgroupBytes ? workgroupBytes : 0;
}

function kernelText(kernel: Variant, capabilities: Capabilities): string {
  const w = new KernelWriter(kernel, cudaLanguage, capabilities);
  const body = w.write();
  const [pointers, arrays]: string[][] = [[], []];
  const reserved = reservedBytes(kernel);
  let used = 0;
  for (const [number, { space, element, length, isWritten }] of kernel.storage) {
    const [name, type] = [w.bufferName(number), storedType(element)];
    // A compiler may move the accesses of a `__restrict__` pointer across a barrier.
    if (space === "global") pointers.push(isWritten ? `  ${type}* ${name},` : `  const ${type}* __restrict__ ${name},`);
    else if (space === "private") arrays.push(`  alignas(8) ${type} ${name}[${length}];`);
    else if (length !== undefined && reserved === 0)
      arrays.push(`  __shared__ __align__(16) ${type} ${name}[${length}];`);
    else {
      arrays.push(`  ${type}* const ${name} = (${type}*)(dynamic_memory + ${length === undefined ? reserved : used});`);
      used += alignUp((length ?? 0) * sizeOf(element), 16);
    }
  }
  if (reserved > 0 || hasDynamicMemory(kernel))
    arrays.unshift("  extern __shared__ __align__(16) u8 dynamic_memory[];");
  const scalars = w.rows(kernel.parameters.map((type, i) => `${w.representation(type)} ${w.parameterName(i)},`));
  const invocations = kernel.blockSize?.reduce((a, c) => a * c) ?? capabilities.maxInvocations;
  return [
    w.heading(),
    `extern "C" __global__ void __launch_bounds__(${invocations}) ${kernel.name}(`,
    `${[...pointers, ...scalars].join("\n").slice(0, -1)}) {`,
    ...arrays,
    body,
    "}",
  ].join("\n");
}

/** One CUDA C file with a function for each kernel. */
export function cudaText(kernels: readonly Variant[], capabilities: Capabilities): string {
  const texts = kernels.map((kernel) => kernelText(kernel, capabilities));
  return `${[CUDA_TYPES, ...libraryFor(texts.join(), cudaLanguage), ...texts].join("\n\n")}\n`;
}
