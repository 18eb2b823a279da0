// The targets that write a program out, to run later and elsewhere.
import type { Target } from "@terrace-ir/ir-core";
import { declarations } from "./emit/declarations.ts";
import { link } from "./emit/link.ts";
import { moduleSource } from "./emit/module-source.ts";
import { withSharedMemory } from "./runtime/image.ts";
import { wasmTraits } from "./target.ts";
import { compileProgram } from "./translate/program-image.ts";

/** The engine that will run the program is not known. */
const PORTABLE = { entry: undefined, relaxedSimd: false };

/** What loops are planned for where the number of threads is chosen at run time. */
const TYPICAL_THREADS = 8;

/** Compiles to a WebAssembly binary. It has one thread and a memory of its own, unless `threads` says otherwise. */
export function wasmBinary(): Target<Uint8Array> {
  return {
    ...wasmTraits(undefined),
    threads: (requested = 1) => requested,
    async build(compilation) {
      const { main } = compileProgram(compilation, PORTABLE);
      return main.usesWorkers ? withSharedMemory(main) : main.bytes;
    },
  };
}

/**
 * Compiles to an ES module that runs without any package, in Node and in browsers. The result is the text of each file
 * by its name: the module, its `.d.ts`, and a worker if the program needs one.
 */
export function javascriptModule({ fileName }: { readonly fileName: string }): Target<ReadonlyMap<string, string>> {
  const [, stem, variant = ""] = /^(.*?)(?:\.(m)?js)?$/s.exec(fileName) ?? [];
  let threads: number | undefined;
  return {
    ...wasmTraits(undefined),
    threads(requested) {
      threads = requested;
      return requested ?? TYPICAL_THREADS;
    },
    async build(compilation) {
      const program = compileProgram(compilation, PORTABLE);
      const { usesWorkers, imports } = program.main;
      const needsWorker = usesWorkers || imports.some(({ mode }) => mode === "asynchronous");
      const workerFile = needsWorker ? `${stem}.worker.${variant}js` : undefined;
      const source = moduleSource(program, { workerFile, threads });
      const files = new Map([[`${stem}.d.${variant}ts`, declarations(program)]]);
      const worker = JSON.stringify(import.meta.resolve("#worker"));
      if (workerFile) files.set(workerFile, await link(`import ${worker};`));
      return files.set(fileName, await link(source));
    },
  };
}
