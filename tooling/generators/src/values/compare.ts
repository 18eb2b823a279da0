import { execFileSync } from "node:child_process";
import { runMlir } from "@terrace-ir/harness";
import { Context, parseModule, parsePassFlags, printOp, runPipeline, SourceFile } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { valueProgram } from "./program.ts";

const UPSTREAM_LOWERING =
  `--lower-vector-multi-reduction --convert-vector-to-scf --lower-affine --arith-expand --convert-math-to-funcs
  --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm --convert-math-to-libm --convert-to-llvm
  --reconcile-unrealized-casts`.split(/\s+/);

/** What upstream prints for a program. It needs Debian's `mlir-22-tools`. */
function runUpstream(source: string): string {
  const tool = (name: string, args: readonly string[], input: string): string =>
    execFileSync(name, args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
  const runner = [
    "-O0",
    "--entry-point-result=void",
    "--shared-libs=/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so.22.1",
  ];
  return tool("mlir-runner-22", runner, tool("mlir-opt-22", UPSTREAM_LOWERING, source));
}

function through(source: string, ...flags: string[]): string {
  const context = new Context(dialects);
  const module = parseModule(context, new SourceFile("<random>", source));
  runPipeline(module, parsePassFlags(context, flags));
  return printOp(module);
}

/**
 * Runs a random program at -O0 with no constant in sight, and again folded, simplified and at -O3. With `upstream`, it
 * is a portable program, and upstream runs it too. Returns a line for each version that prints something else.
 */
export async function compareValues(seed: number, { upstream = false } = {}): Promise<string[]> {
  const [computed, mixed, constant] = [0, 0.5, 1].map((constants) =>
    valueProgram(seed, { constants, portable: upstream }),
  );
  const run = (source: string, optimize: 0 | 3): Promise<string> => runMlir(source, { optimize, threads: 1 });
  const expected = (await run(computed, 0)).split("\n");
  const simplifying = ["--sccp", "--canonicalize", "--int-range-optimizations", "--cse", "--arith-expand=include-bf16"];
  const versions: Record<string, () => Promise<string>> = {
    folded: () => run(through(constant, "--canonicalize"), 0),
    simplified: () => run(through(mixed, ...simplifying, "--loop-invariant-code-motion"), 0),
    "-O3": () => run(mixed, 3),
    ...(upstream && { upstream: async () => runUpstream(computed) }),
  };
  const differences = expected.length > 1 ? [] : ["-O0 prints nothing"];
  for (const [name, version] of Object.entries(versions)) {
    const printed = (await version().catch(String)).split("\n");
    const line = expected.findIndex((each, i) => each !== printed[i]);
    if (line >= 0) differences.push(`${name} prints ${printed[line]} on line ${line + 1}, and -O0 ${expected[line]}`);
  }
  return differences;
}
