import { Exit, type Files, type Program, wasm } from "@terrace-ir/exec-wasm";
import { compile, type Target } from "@terrace-ir/ir-core";
import { type GpuProgram, webgpu } from "@terrace-ir/preset";
import { compileOptions } from "./options.ts";
import type { Input, Run, Send } from "./protocol.ts";

/** A program that prints without end must not fill the page. */
const MAX_OUTPUT = 50_000;
const CUT = `\n[the output is cut after ${MAX_OUTPUT} characters]\n`;

/** The matrix is the only file. What a program writes to a file joins its output. */
async function filesWith(matrix: File | undefined, print: (text: string) => void): Promise<Files> {
  const bytes = matrix && new Uint8Array(await matrix.arrayBuffer());
  return {
    read(path) {
      if (bytes && path === matrix.name) return [bytes];
      throw new Error(`cannot read '${path}': the only file here is the one under Matrix`);
    },
    write(_, pieces) {
      for (const piece of pieces) print(new TextDecoder().decode(piece));
    },
  };
}

/** Compiles a program and calls its `@main`. It reports as it goes, since it may be stopped before it ends. */
export async function run({ source, settings, matrix }: Input<"run">, send: Send<Run>): Promise<Run> {
  let progress: Run = {};
  const report = (news: Run): Run => {
    progress = { ...progress, ...news };
    send({ answer: progress });
    return progress;
  };
  const write = (text: string): void => {
    if (progress.output?.endsWith(CUT)) return;
    const output = (progress.output ?? "") + text;
    report({ output: output.length > MAX_OUTPUT ? output.slice(0, MAX_OUTPUT) + CUT : output });
  };
  const files = await filesWith(matrix, write);
  const host = wasm({ entry: "main", write, writeError: write, env: { TENSOR0: matrix?.name }, files });
  const target: Target<Program | GpuProgram> = settings.target === "webgpu" ? webgpu({ host }) : host;

  const start = performance.now();
  const program = await compile(source, { ...compileOptions(settings, send), target });
  report({ compileMilliseconds: performance.now() - start, threads: program.threads });
  const called = performance.now();
  try {
    const results = [await program.exports.main()].flat().filter((result) => result !== undefined);
    for (const result of results) write(`${result.data ?? result}\n`);
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    report({ exitStatus: error.status });
  } finally {
    const dispatches = "statistics" in program ? program.statistics.dispatches : undefined;
    report({ runMilliseconds: performance.now() - called, dispatches });
    program.dispose();
  }
  return progress;
}
