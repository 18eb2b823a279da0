import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { f16, findOp, type Value } from "@terrace-ir/ir-core";
import * as device from "../ir/device.ts";
import type { Capabilities } from "../ir/kernel.ts";
import { hasDynamicMemory, type Storage, type Variant } from "../lowering/kernel/storage.ts";
import { call, NAMED_FUNCTIONS } from "./arithmetic.ts";
import { KernelWriter } from "./kernel-writer.ts";
import { type Language, libraryFor, type Rule } from "./language.ts";
import { WGSL_LIBRARY } from "./wgsl-library.ts";

/** The pipeline constants of a kernel whose launch decides these sizes. */
export function overrideNames({ name }: Variant): { readonly invocations: string; readonly dynamicBytes: string } {
  return { invocations: `${name}_invocations`, dynamicBytes: `${name}_dynamic_bytes` };
}

/** Names at module scope begin with the kernel's number, so that one text can hold many kernels. */
function scoped(w: KernelWriter, name: string): string {
  return `${w.kernel.name.split("_")[0]}${name[0].toUpperCase()}${name.slice(1)}`;
}

function element(w: KernelWriter, place: device.Place, lane = 0): string {
  const { name, space } = w.buffer(place);
  return `${space === "private" ? name : scoped(w, name)}[${w.position(place, lane)}]`;
}

/** Uniform and workgroup memory, and exchanges, take no booleans. */
function viaWord(w: KernelWriter, value: Value, pass: (word: string) => string): string {
  return w.representation(value.type) === "bool" ? `${pass(w.unsigned(value))} != 0u` : pass(w.value(value));
}

/** The device's subgroups may be larger than the kernel's, by a power of two. */
function firstLane({ kernel }: KernelWriter): string {
  return `(lane & ~${kernel.subgroupSize - 1}u)`;
}

// biome-ignore format: a table
const ATOMICS: Readonly<Record<string, string>> = {
  addi: "atomicAdd", andi: "atomicAnd", ori: "atomicOr", xori: "atomicXor",
  maxu: "atomicMax", minu: "atomicMin", assign: "atomicExchange",
};

const rules: Record<string, Rule> = {
  ...Object.fromEntries(NAMED_FUNCTIONS.map((name) => [`math.${name}`, call(name)])),
  "math.absf": call("abs"),
  "math.roundeven": call("round"),
  "math.powf": call("power"),
  "math.tanh": call("safe_tanh"),
  "gpu.thread_id": () => "invocation",
  "gpu.block_id": (op) => `workgroup.${gpu.BlockId.view(op).dimension}`,
  "gpu.barrier"(_, w) {
    const storage = [...w.kernel.storage.values()];
    if (storage.some(({ space, isRead, isWritten }) => space === "global" && isRead && isWritten))
      w.line("storageBarrier();");
    return w.line("workgroupBarrier();");
  },
  "device.parameter"(op, w) {
    const { index, result } = device.Parameter.view(op);
    const field = `${scoped(w, "launch")}.${w.parameterName(index)}`;
    return w.representation(result.type) === "bool" ? `${field} != 0u` : field;
  },
  "device.load"(op, w) {
    const load = device.Load.view(op);
    const storage = w.buffer(load);
    for (const [lane, value] of load.values.entries()) {
      const cell = element(w, load, lane);
      w.define(value, storage.isAtomic ? `atomicLoad(&${cell})` : isHalf(storage) ? `f16_bits(${cell})` : cell);
    }
  },
  "device.store"(op, w) {
    const store = device.Store.view(op);
    const storage = w.buffer(store);
    for (const [lane, value] of store.values.entries()) {
      const [cell, text] = [element(w, store, lane), w.value(value)];
      w.line(
        storage.isAtomic
          ? `atomicStore(&${cell}, ${text});`
          : `${cell} = ${isHalf(storage) ? `as_f16(${text})` : text};`,
      );
    }
  },
  "device.atomic"(op, w) {
    const atomic = device.Atomic.view(op);
    return `${ATOMICS[atomic.kind]}(&${element(w, atomic)}, ${w.value(atomic.value)})`;
  },
  "device.compare_exchange"(op, w) {
    const [view, name] = [device.CompareExchange.view(op), w.freshName()];
    w.line(
      `let ${name} = atomicCompareExchangeWeak(&${element(w, view)}, ${w.value(view.expected)}, ${w.value(view.value)});`,
    );
    w.define(view.old, `${name}.old_value`);
    w.define(view.success, `${name}.exchanged`);
  },
  "device.exchange"(op, w) {
    const { value, source } = device.Exchange.view(op);
    return viaWord(w, value, (word) => `subgroupShuffle(${word}, ${firstLane(w)} + ${w.value(source)})`);
  },
  "device.active_lanes": (_, w) =>
    `extractBits(subgroupBallot(true)[lane / 32u], ${firstLane(w)} % 32u, ${w.kernel.subgroupSize}u)`,
  "device.agree": (op, w) => viaWord(w, op.operand(0), (word) => `agree(invocation, ${word})`),
};

const wgslLanguage: Language = {
  rules,
  library: {
    ...WGSL_LIBRARY,
    agree: `var<workgroup> decision: u32;
fn agree(invocation: u32, value: u32) -> u32 {
  if (invocation == 0u) { decision = value; }
  return workgroupUniformLoad(&decision);
}`,
  },
  forever: "loop",
  declaration: (name, type, isVariable) => (isVariable ? `var ${name}: ${type}` : `let ${name}`),
  select: (condition, ifTrue, ifFalse) => `select(${ifFalse}, ${ifTrue}, ${condition})`,
  bitcast: (value, to) => `bitcast<${to}>(${value})`,
  nonFinite: ({ bits }) => `from_bits(0x${bits.toString(16)}u)`,
};

function isHalf({ element, space }: Storage): boolean {
  return element === f16 && space !== "private";
}

function declareBuffers(w: KernelWriter): { outer: string[]; inner: string[] } {
  const [outer, inner]: string[][] = [[], []];
  let binding = 1;
  for (const [number, storage] of w.kernel.storage) {
    const { space, length, isAtomic, isWritten } = storage;
    const type = isAtomic ? "atomic<u32>" : isHalf(storage) ? "f16" : w.representation(storage.element);
    const [name, bytes] = [w.bufferName(number), isHalf(storage) ? 2 : 4];
    const dynamic = `(${overrideNames(w.kernel).dynamicBytes} + ${bytes - 1}u) / ${bytes}u`;
    if (space === "private") inner.push(`  var ${name}: array<${type}, ${length}>;`);
    else if (space === "workgroup")
      outer.push(`var<workgroup> ${scoped(w, name)}: array<${type}, ${length ?? dynamic}>;`);
    else
      outer.push(
        `@group(0) @binding(${binding++}) var<storage, ${isWritten ? "read_write" : "read"}> ${scoped(w, name)}: array<${type}>;`,
      );
  }
  return { outer, inner };
}

function usesSubgroups({ operation }: Variant): boolean {
  return findOp(operation, (op) => device.Exchange.is(op) || device.ActiveLanes.is(op)) !== undefined;
}

function kernelText(kernel: Variant, capabilities: Capabilities): string {
  const w = new KernelWriter(kernel, wgslLanguage, capabilities);
  const body = w.write();
  const { outer, inner } = declareBuffers(w);
  const { invocations, dynamicBytes } = overrideNames(kernel);
  const fields = kernel.parameters.map(
    (type, i) => `${w.parameterName(i)}: ${w.representation(type).replace("bool", "u32")},`,
  );
  const builtins = ["@builtin(local_invocation_index) invocation: u32", "@builtin(workgroup_id) workgroup: vec3<u32>"];
  if (usesSubgroups(kernel)) builtins.push("@builtin(subgroup_invocation_id) lane: u32");
  return [
    w.heading(),
    `struct ${scoped(w, "parameters")} {\n${w.rows(fields).join("\n")}\n}`,
    `@group(0) @binding(0) var<uniform> ${scoped(w, "launch")}: ${scoped(w, "parameters")};`,
    ...(kernel.blockSize ? [] : [`override ${invocations}: u32;`]),
    ...(hasDynamicMemory(kernel) ? [`override ${dynamicBytes}: u32;`] : []),
    ...outer,
    "",
    `@compute @workgroup_size(${kernel.blockSize?.reduce((a, c) => a * c) ?? invocations})`,
    `fn ${kernel.name}(\n  ${builtins.join(",\n  ")},\n) {`,
    ...inner,
    body,
    "}",
  ].join("\n");
}

/** One WGSL module with an entry point for each kernel. */
export function wgslText(kernels: readonly Variant[], capabilities: Capabilities): string {
  const texts = kernels.map((kernel) => kernelText(kernel, capabilities));
  const parts = [...libraryFor(texts.join(), wgslLanguage), ...texts];
  const directives = [
    ...(parts.some((text) => /\bf16\b/.test(text)) ? ["enable f16;"] : []),
    ...(kernels.some(usesSubgroups) ? ["enable subgroups;\ndiagnostic(off, subgroup_uniformity);"] : []),
  ];
  return `${[...directives, ...parts].join("\n\n")}\n`;
}
