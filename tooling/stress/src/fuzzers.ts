import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { wasmBinary } from "@terrace-ir/exec-wasm/emit";
import { Random } from "@terrace-ir/generators";
import {
  Context,
  canonicalize,
  parseModule,
  parsePipeline,
  printOp,
  runPipeline,
  TerraceError,
} from "@terrace-ir/ir-core";
import { CSR, compile, csf, dialects, einsum, readFrostt, readMatrixMarket, TensorFileError } from "@terrace-ir/preset";
import { mutate } from "./mutate.ts";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
const context = new Context(dialects, { allowUnregistered: true });

interface Fuzzer {
  seeds(): readonly string[];
  /** Throws what the product throws. */
  run(input: string): unknown;
}

/** The project's own `.mlir` files, without comments and cut at their separators. */
function ownExamples(): string[] {
  const folders = ["examples", ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}/test`)];
  const filesUnder = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory()
        ? entry.name === "node_modules"
          ? []
          : filesUnder(path)
        : /\.(mlir|fir)$/.test(path)
          ? path
          : [];
    });
  const files = folders
    .map((folder) => join(ROOT, folder))
    .filter(existsSync)
    .flatMap(filesUnder)
    .sort();
  const chunks = files.flatMap((file) => readFileSync(file, "utf8").split("// -----"));
  return chunks.map((chunk) => chunk.replace(/^\s*\/\/.*\n/gm, "")).filter((chunk) => chunk.length < 8000);
}

function genericForms(texts: readonly string[]): string[] {
  return texts.flatMap((text) => {
    try {
      return printOp(parseModule(context, text), { generic: true });
    } catch {
      return [];
    }
  });
}

async function runMlir(input: string): Promise<void> {
  const module = parseModule(context, input);
  const printed = printOp(module, { generic: true });
  try {
    parseModule(context, printed);
    parseModule(context, printOp(module));
  } catch (cause) {
    throw new Error(`what was printed does not read back: ${cause}`);
  }
  runPipeline(module, [canonicalize]);
  const bytes = await compile(input, { target: wasmBinary(), threads: 2 });
  if (!WebAssembly.validate(new Uint8Array(bytes))) throw new Error("the WebAssembly module is not valid");
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

export const FUZZERS: Readonly<Record<string, Fuzzer>> = {
  mlir: {
    seeds() {
      const examples = ownExamples();
      return [...examples, ...genericForms(examples.filter((_, i) => i % 3 === 0))];
    },
    run: runMlir,
  },
  pipeline: {
    seeds: () => [
      "builtin.module(inline{max-callee-ops=10}, func.func(cse, canonicalize{region-simplify=disabled top-down}), symbol-dce)",
      "any(func.func(affine-loop-tile{tile-sizes=4,8}, affine-loop-unroll{unroll-factor=2}), gpu.module(cse))",
      "func.func(affine-super-vectorize{virtual-vector-size=4}, lower-affine), gpu-lower-all-reduce{subgroup-size=8}",
    ],
    run(input) {
      const loop =
        "func.func @f(%m: memref<9xf32>, %x: f32) { affine.for %i = 0 to 9 { affine.store %x, %m[%i] : memref<9xf32> } return }";
      runPipeline(parseModule(context, loop), parsePipeline(context, input));
    },
  },
  einsum: {
    seeds: () => ["i k , k j -> i j", "... i j , ... j k -> ... i k", "i i", "a , b , a b ->", "b i , i , j -> j b"],
    run: async (input) => (await einsum(input, { element: "f32", optimize: 0, threads: 1 })).program.dispose(),
  },
  "matrix-market": {
    seeds: () => [
      "%%MatrixMarket matrix coordinate real general\n% note\n3 4 3\n1 1 1.5\n2 4 -2e3\n3 2 0.25\n",
      "%%MatrixMarket matrix coordinate complex hermitian\n2 2 2\n1 1 1 0\n2 1 3 4\n",
      "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 3\n",
      "%%MatrixMarket matrix array integer skew-symmetric\n3 3\n1\n2\n3\n",
    ],
    run: (input) => readMatrixMarket(encode(input), { format: CSR }),
  },
  frostt: {
    seeds: () => ["# note\n1 1 1 1.5\n2 3 4 -2\n", "# extended FROSTT format\n3 2\n2 3 4\n1 1 1 1.5\n2 3 4 -2\n"],
    run: (input) => readFrostt(encode(input), { format: csf(3) }),
  },
};

const corpora = new Map<string, readonly string[]>();

/** The input that a fuzzer makes of a seed. */
export function fuzzInput(name: string, seed: number): string {
  const corpus = corpora.get(name) ?? FUZZERS[name].seeds();
  corpora.set(name, corpus);
  const random = new Random(seed);
  return mutate(random, random.pick(corpus), random.pick(corpus));
}

/** A refusal is a named error that blames the input. Anything else that is thrown is a fault. */
export async function fuzzOnce(name: string, seed: number): Promise<"accepted" | "refused" | Error> {
  const input = fuzzInput(name, seed);
  try {
    await FUZZERS[name].run(input);
    return "accepted";
  } catch (error) {
    const blamesItself = /left invalid IR|without end|was erased|was replaced with/.test(String(error));
    const isBadExpression = error instanceof SyntaxError && error.message.startsWith("einsum");
    if ((error instanceof TerraceError || error instanceof TensorFileError || isBadExpression) && !blamesItself)
      return "refused";
    return error instanceof Error ? error : new Error(String(error));
  }
}
