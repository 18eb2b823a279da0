import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cuda, webgpu } from "@terrace-ir/backend-gpu";
import { compile, wasm } from "@terrace-ir/preset";
import { onTestFinished } from "vitest";
import { emulator, lacks, tools } from "./tools.js";

/** With TERRACE_TEST_CARD the tests run on the machine's GPU. Otherwise they run on SwiftShader and an emulator of CUDA. */
export const usesCard = Boolean(process.env.TERRACE_TEST_CARD);

export const lacksWebGpu = !usesCard && lacks(tools.swiftShader);
export const lacksCuda = !usesCard && lacks(tools.compiler, tools.cudaHeader, tools.nvrtcHeader);

if (!usesCard && !lacksWebGpu) process.env.VK_ICD_FILENAMES = tools.swiftShader;
if (!usesCard && !lacksCuda) process.env.TERRACE_LIBCUDA = process.env.TERRACE_NVRTC = emulator();
if (usesCard && existsSync(tools.nvrtc)) process.env.TERRACE_NVRTC = tools.nvrtc;

export const DEVICES = [
  { name: "WebGPU", target: webgpu, isMissing: lacksWebGpu },
  { name: "CUDA", target: cuda, isMissing: lacksCuda },
];

/** A program that ends with the test. */
export async function build(target, source, { device, timed, write, ...options } = {}) {
  const program = await compile(source, {
    fileName: "test.mlir",
    threads: 1,
    ...options,
    target: target({ host: wasm({ write }), device, timed }),
  });
  onTestFinished(() => program.dispose());
  return program;
}

/** Matches an error at the first line of a source that has some text. */
export function errorAt(source, text, message) {
  const line = source.split("\n").findIndex((each) => each.includes(text)) + 1;
  return new RegExp(`^test.mlir:${line}:\\d+: error: .*${message}`);
}

/** A function `@run` that launches its body once. `%t` is the invocation's x, and `%b` the workgroup's. */
export function kernel(args, body, { threads = 1, blocks = 1, memory = "" } = {}) {
  return `func.func @run(${args}) {
    %one = arith.constant 1 : index
    %threads = arith.constant ${threads} : index
    %blocks = arith.constant ${blocks} : index
    gpu.launch blocks(%b, %by, %bz) in (%gx = %blocks, %gy = %one, %gz = %one) threads(%t, %ty, %tz) in (%sx = %threads, %sy = %one, %sz = %one) ${memory} {
      ${body}
      gpu.terminator
    }
    return
  }`;
}

/** Small whole numbers, whose sums of products are exact in any order. */
export const sample = (length) => Float32Array.from({ length }, (_, i) => (Math.imul(i + 1, 0x9e3779b1) >>> 29) - 3);

/** What a program's `// PRINTS:` lines say. */
export const expectedOf = (source) =>
  [...source.matchAll(/\/\/ PRINTS: (.*)/g)].map(([, line]) => `${line}\n`).join("");

/** Runs the command line on a source, in a process that has loaded no driver yet. */
export function terrace(args, input, env = {}) {
  const cli = join(import.meta.dirname, "../../../apps/cli/bin/terrace.js");
  return spawnSync(process.execPath, [cli, ...args, "--threads=1", "-"], {
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
}
