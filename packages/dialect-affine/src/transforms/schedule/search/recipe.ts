import { variablesOf } from "../model/expression.ts";
import type { Variable } from "../model/linear.ts";
import type { Statement } from "../model/statement.ts";
import { freeOf, type Header, isJammed } from "../model/tree.ts";
import { directionAlong } from "../model/vectors.ts";

/** A way to run one statement. The search builds a schedule around it, which the other statements join where they can. */
export interface Recipe {
  /**
   * - `source`: the loops keep their order.
   * - `accumulate`: the loops that do not move the target go innermost, so that it stays in registers.
   * - `stream`: the vector loop goes innermost, with the unrolled one around it.
   */
  readonly order: "source" | "accumulate" | "stream";
  readonly vector?: Variable;
  readonly vectorCopies: number;
  readonly unrolled?: Variable;
  readonly unrolledCopies: number;
  /** The sizes of cache tiles of the vector loop and the unrolled loop; 0 for none. */
  readonly vectorTile: number;
  readonly unrolledTile: number;
  /** Whether the loops over tiles go outside all others, or just outside the two that they cut. */
  readonly tilesFirst: boolean;
  /** What is computed once for a tile of the vector loop, into a buffer: the operands that are vectors, or all. */
  readonly packs: "none" | "vectors" | "all";
  /** Whether to take in each statement that can join, or only those that share a temporary. */
  readonly fuses: boolean;
}

/** One loop that a recipe asks for. */
export interface Step {
  readonly variable: Variable;
  /** With a size, the loop is over tiles of the counter. */
  readonly tile?: number;
  readonly isVector?: boolean;
  readonly copies: number;
  /** For a loop over tiles, what is packed there. */
  readonly packs?: Recipe["packs"];
}

/** The loops that a recipe would like, outermost first. */
export function stepsOf(recipe: Recipe, statement: Statement, open: readonly Header[]): Step[] {
  const { order, vector, unrolled } = recipe;
  const moves = variablesOf(statement.target);
  const rank = (variable: Variable): number => {
    if (order === "source") return 0;
    if (order === "accumulate" && !moves.has(variable)) return 3;
    return variable === vector ? 2 : variable === unrolled ? 1 : 0;
  };
  const loops = freeOf(statement, open).sort((a, b) => rank(a) - rank(b));
  const steps = loops.map((variable): Step => {
    if (variable === vector) return { variable, isVector: true, copies: recipe.vectorCopies };
    if (variable === unrolled) return { variable, copies: recipe.unrolledCopies };
    return { variable, copies: 1 };
  });
  const tiles: Step[] = [];
  if (unrolled && recipe.unrolledTile) tiles.push({ variable: unrolled, tile: recipe.unrolledTile, copies: 1 });
  if (vector && recipe.vectorTile)
    tiles.push({ variable: vector, tile: recipe.vectorTile, copies: 1, packs: recipe.packs });
  const at = recipe.tilesFirst ? 0 : loops.findIndex((variable) => variable === vector || variable === unrolled);
  return steps.toSpliced(Math.max(at, 0), 0, ...tiles);
}

export const PLAIN: Recipe = {
  order: "source",
  vectorCopies: 1,
  unrolledCopies: 4,
  vectorTile: 0,
  unrolledTile: 0,
  tilesFirst: false,
  packs: "none",
  fuses: false,
};

/** Each choice of order, vector loop and unrolled loop, with usual sizes. */
export function startingRecipes(statement: Statement, open: readonly Header[], threads: number): Recipe[] {
  const free = freeOf(statement, open);
  const jams = open.filter(isJammed);
  const moves = variablesOf(statement.target);
  const isContiguous = (variable: Variable): boolean =>
    statement.references.some((reference) => directionAlong(reference, variable) !== 0);
  const vectors = jams.some(({ lanes }) => lanes > 1)
    ? []
    : free.filter((each) => free.length <= 3 || isContiguous(each));
  const unrollable = jams.some(({ lanes }) => lanes === 1) ? [] : free;
  return [undefined, ...vectors].flatMap((vector) =>
    [undefined, ...unrollable.filter((each) => each !== vector)].flatMap((unrolled) =>
      (["source", "accumulate", "stream"] as const).flatMap((order) => {
        const recipe = { ...PLAIN, order, vector, unrolled, vectorCopies: order === "accumulate" || !unrolled ? 2 : 1 };
        const canPack = vector && order === "accumulate" && free.length >= 3;
        if (canPack) return [recipe, { ...recipe, vectorTile: 16, packs: "vectors" as const }];
        // Where the other loops sum, strips of the vector loop are all that threads can share.
        const needsStrips = threads > 1 && vector && unrolled && order === "stream" && free.length === 2;
        return needsStrips && !moves.has(unrolled) ? [recipe, { ...recipe, vectorTile: 256 }] : recipe;
      }),
    ),
  );
}

/** The most copies of a body, which bounds the size of the code. */
const MAX_COPIES = 8;
const SHAPES = [1, 2, 4, 8]
  .flatMap((vectorCopies) => [2, 4, 8].map((unrolledCopies) => ({ vectorCopies, unrolledCopies })))
  .map((shape) => ({ ...shape, copies: shape.vectorCopies * shape.unrolledCopies }));

/** Gives the neighbours of a recipe in one respect. */
export type Refinement = (recipe: Recipe) => readonly Partial<Recipe>[];

export const shapes: Refinement = ({ order, vector, unrolled }) =>
  SHAPES.filter(({ copies, vectorCopies }) =>
    vector && unrolled ? copies <= MAX_COPIES : vectorCopies < MAX_COPIES || order === "accumulate",
  );

/** The search takes the best of each in turn. */
export const REFINEMENTS: readonly Refinement[] = [
  () => [{ fuses: true }],
  shapes,
  ({ packs }) => (packs === "none" ? [64, 512] : [8, 32, 64]).map((vectorTile) => ({ vectorTile })),
  ({ vectorTile }) => (vectorTile ? [{ unrolledTile: 128 }] : [{ vectorTile: 32, unrolledTile: 32 }]),
  () => [{ tilesFirst: true }],
  ({ packs }) => (packs === "none" ? [] : [{ packs: "all" }]),
];
