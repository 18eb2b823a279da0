import { runMlir } from "@terrace-ir/harness";
import {
  Context,
  cloneOp,
  collect,
  FunctionLike,
  type Operation,
  parseModule,
  parsePassFlags,
  printOp,
  runPipeline,
  SourceFile,
} from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { Random } from "../random.ts";
import { type Nest, randomNest } from "./nest.ts";
import { nestProgram } from "./program.ts";

/** Each pass, with options for a batch of nests. None of them allows floats to be reordered. */
const PASSES: Readonly<Record<string, (random: Random) => string>> = {
  "affine-loop-tile": (r) =>
    r.pick(["tile-size=3", "tile-sizes=4,2,3", "tile-size=4 separate", "tile-size=2 separate"]),
  "affine-loop-fusion": (r) => r.pick(["", "maximal", "mode=producer"]),
  "affine-loop-unroll": (r) => r.pick(["", "unroll-factor=3 cleanup-unroll", "unroll-factor=2", "unroll-factor=-1"]),
  "affine-loop-unroll-jam": (r) => `unroll-jam-factor=${r.integer(2, 4)}`,
  "affine-scalrep": () => "",
  "affine-loop-invariant-code-motion": () => "",
  "affine-loop-normalize": (r) => r.pick(["", "promote-single-iter"]),
  "affine-loop-coalescing": () => "",
  "affine-simplify-structures": () => "",
  "affine-data-copy-generate": (r) => r.pick(["", "fast-mem-capacity=1", "generate-dma min-dma-transfer=8"]),
  "affine-raise-from-memref": () => "",
  "affine-super-vectorize": (r) => `virtual-vector-size=${r.pick(["4", "4", "2", "3", "2,2"])}`,
  "affine-parallelize": (r) => r.pick(["", "max-nested=1"]),
  "affine-loop-interchange": (r) => r.pick(["", "permutation=1,0", "permutation=1,0", "permutation=2,0,1"]),
  "affine-loop-skew": (r) => r.pick(["", "factor=2", "factor=-1"]),
  "affine-loop-distribute": () => "",
  // The nests are too small for the scheduler to tile, pack or thread them, unless it takes them for larger.
  "affine-schedule": (r) => `scale=${r.pick([8, 100, 1000])} threads=${r.pick([1, 2])}`,
};

/** One way to compile a program: passes and then `-O0`, or a level alone. */
interface Variant {
  readonly name: string;
  readonly flags: readonly string[];
  readonly optimize: 0 | 1 | 2 | 3;
}

/** A nest whose results a variant changed, or that it could not compile. */
export interface Difference {
  readonly seed: number;
  /** The flags of `terrace opt`, or of `terrace run`, that show it on `nestProgram([randomNest(seed)])`. */
  readonly flags: readonly string[];
  readonly message: string;
}

export interface Comparison {
  readonly differences: readonly Difference[];
  /** For each variant, how many nests it was compared on. A pass counts only the nests that it changed. */
  readonly compared: ReadonlyMap<string, number>;
}

function variants(random: Random): Variant[] {
  const names = Object.keys(PASSES);
  const flag = (name: string): string => `--${name}=${PASSES[name](random)}`.replace(/=$/, "");
  const chain = Array.from({ length: 3 }, () => flag(random.pick(names)));
  return [
    ...names.map((name) => ({ name, flags: [flag(name)], optimize: 0 as const })),
    { name: "three passes in a row", flags: [...chain, "--canonicalize"], optimize: 0 },
    ...([1, 2, 3] as const).map((optimize) => ({ name: `-O${optimize}`, flags: [], optimize })),
  ];
}

function functionTexts(module: Operation): Map<string, string> {
  const print = (op: Operation): string => printOp(op, { localScope: true });
  return new Map(collect(module, FunctionLike).map(({ name, operation }) => [name, print(operation)]));
}

/** Some nests, read once for all passes. */
class Batch {
  private readonly module: Operation;
  private readonly texts: Map<string, string>;

  constructor(readonly nests: readonly Nest[]) {
    this.module = parseModule(new Context(dialects), new SourceFile("nests.mlir", nestProgram(nests)));
    this.texts = functionTexts(this.module);
  }

  /** The nests that some passes change, as they are after them. */
  transformed(flags: readonly string[]): Nest[] {
    const module = cloneOp(this.module);
    runPipeline(module, parsePassFlags(module.context, flags));
    const after = functionTexts(module);
    return this.nests.flatMap((nest) => {
      const text = after.get(`nest${nest.seed}`);
      return text && text !== this.texts.get(`nest${nest.seed}`) ? { ...nest, text } : [];
    });
  }
}

async function hashes(nests: readonly Nest[], optimize: Variant["optimize"]): Promise<Map<number, string>> {
  const lines =
    nests.length > 0 ? (await runMlir(nestProgram(nests), { optimize, verifyEach: false })).split("\n") : [];
  return new Map(nests.map(({ seed }, i) => [seed, lines[i]]));
}

/** Compares each loop pass and each `-O` level with `-O0` on the nests of some seeds, which share one program. */
export async function compareNests(seeds: readonly number[], only = ""): Promise<Comparison> {
  const all = new Batch(seeds.map(randomNest));
  const expected = await hashes(all.nests, 0);
  const differences: Difference[] = [];
  const compared = new Map<string, number>();
  const compare = async (batch: Batch, variant: Variant): Promise<void> => {
    const { nests } = batch;
    const { name, optimize } = variant;
    const flags = optimize > 0 ? [name] : variant.flags;
    try {
      const results = await hashes(optimize > 0 ? nests : batch.transformed(flags), optimize);
      compared.set(name, (compared.get(name) ?? 0) + results.size);
      for (const [seed, hash] of results) {
        if (hash !== expected.get(seed))
          differences.push({ seed, flags, message: "the results differ from those of -O0" });
      }
    } catch (error) {
      // Halving finds the nests that are to blame.
      const half = nests.length >> 1;
      if (half === 0) differences.push({ seed: nests[0].seed, flags, message: String(error) });
      else for (const part of [nests.slice(0, half), nests.slice(half)]) await compare(new Batch(part), variant);
    }
  };
  for (const variant of variants(new Random(seeds[0]))) if (variant.name.includes(only)) await compare(all, variant);
  return { differences, compared };
}
