import {
  AnyTensor,
  AnyType,
  ConditionallySpeculatable,
  constantIndex,
  DenseI64Array,
  DYNAMIC,
  defineOp,
  impliedDefault,
  indexType,
  joinMixed,
  type MixedIndex,
  mixedIndices,
  NoMemoryEffects,
  type Operation,
  optional,
  sameItems,
  type TensorType,
  typeVariable,
  type Value,
  variadic,
  verifyMixed,
} from "@terrace-ir/ir-core";
import { DestinationStyle } from "../destination.ts";
import { isPermutation } from "./primitives.ts";

/** How `pack` and `unpack` cut a tensor into tiles. */
export interface Tiling {
  readonly outer_dims_perm: readonly number[];
  readonly inner_dims_pos: readonly number[];
  readonly inner_tiles: readonly Value[];
  readonly static_inner_tiles: readonly number[];
}

export function tileSizes({ inner_tiles, static_inner_tiles }: Tiling): MixedIndex[] {
  return joinMixed(inner_tiles, static_inner_tiles);
}

/** For each outer dimension of the packed tensor, the dimension of the plain one that it counts tiles of. */
export function outerDimensions({ outer_dims_perm }: Tiling, rank: number): readonly number[] {
  return outer_dims_perm.length > 0 ? outer_dims_perm : Array.from({ length: rank }, (_, d) => d);
}

function verifyTiling(op: Operation, tiling: Tiling, plain: TensorType, packed: TensorType): void {
  const { inner_dims_pos: tiled, static_inner_tiles } = tiling;
  verifyMixed(op, "tile size", tiling.inner_tiles, static_inner_tiles);
  const tiles = tileSizes(tiling).map((tile) => constantIndex(tile) ?? DYNAMIC);
  const outer = outerDimensions(tiling, plain.rank);
  if (tiles.some((tile) => tile <= 0 && tile !== DYNAMIC)) throw op.error("expects positive tile sizes");
  if (new Set(tiled).size < tiled.length || tiled.some((d) => d < 0 || d >= plain.rank)) {
    throw op.error(`expects 'inner_dims_pos' to list distinct dimensions of ${plain}`);
  }
  if (outer.length !== plain.rank || !isPermutation(outer)) {
    throw op.error(`expects 'outer_dims_perm' to be a permutation of the dimensions of ${plain}`);
  }
  if (tiles.length !== tiled.length) throw op.error("expects one tile size for each of 'inner_dims_pos'");
  const tileCount = (d: number): number => {
    const tile = static_inner_tiles[tiled.indexOf(d)] ?? 1;
    return tile === DYNAMIC || plain.shape[d] === DYNAMIC ? DYNAMIC : Math.ceil(plain.shape[d] / tile);
  };
  const expected = [...outer.map(tileCount), ...static_inner_tiles];
  const fits = (size: number, d: number): boolean =>
    size === expected[d] || (d < plain.rank && (size === DYNAMIC || expected[d] === DYNAMIC));
  if (packed.rank !== expected.length || !packed.shape.every(fits) || packed.elementType !== plain.elementType) {
    throw op.error(`packs ${plain} as ${plain.withShape(expected)}, not as ${packed}`);
  }
}

function sameTiling(a: Tiling, b: Tiling, rank: number): boolean {
  return (
    sameItems(outerDimensions(a, rank), outerDimensions(b, rank)) &&
    sameItems(a.inner_dims_pos, b.inner_dims_pos) &&
    sameItems(tileSizes(a), tileSizes(b))
  );
}

const Dest = typeVariable(AnyTensor);

const relayout = {
  results: { result: Dest },
  attributes: {
    outer_dims_perm: impliedDefault(DenseI64Array, []),
    inner_dims_pos: DenseI64Array,
    static_inner_tiles: DenseI64Array,
  },
  traits: [NoMemoryEffects],
  directives: { Tiles: mixedIndices() },
};

const TILING =
  "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` `=` " +
  "custom<Tiles>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) `->` type($dest)";

export const Pack = defineOp("linalg.pack", {
  summary: "Cuts a tensor into tiles, which become its innermost dimensions.",
  operands: { source: AnyTensor, dest: Dest, padding_value: optional(AnyType), inner_tiles: variadic(indexType) },
  ...relayout,
  format: `$source (\`padding_value\` \`(\` $padding_value^ \`:\` type($padding_value) \`)\`)? ${TILING}`,
  resultNames: "pack",
  verify(view, op) {
    const { source, dest, padding_value, inner_dims_pos } = view;
    verifyTiling(op, view, source.type, dest.type);
    if (padding_value && padding_value.type !== source.type.elementType) {
      throw op.error(`cannot pad ${source.type} with a value of ${padding_value.type}`);
    }
    const outer = outerDimensions(view, source.type.rank);
    for (const [i, tile] of padding_value ? [] : tileSizes(view).entries()) {
      const size = source.type.shape[inner_dims_pos[i]];
      const divisor = constantIndex(tile) ?? dest.type.shape[outer.indexOf(inner_dims_pos[i])];
      if (size === DYNAMIC || divisor === DYNAMIC || size % divisor === 0) continue;
      throw op.error(`needs a 'padding_value', since its tiles do not fill the size ${size}`);
    }
  },
  interfaces: (implement) => [
    implement(DestinationStyle, ({ dest }) => ({ inits: [dest] })),
    implement(ConditionallySpeculatable, ({ padding_value, source, inner_tiles }) =>
      Boolean(padding_value ?? (source.type.hasStaticShape && inner_tiles.length === 0)),
    ),
  ],
});

export const UnPack = defineOp("linalg.unpack", {
  summary: "Joins the tiles of a packed tensor, and drops their padding.",
  operands: { source: AnyTensor, dest: Dest, inner_tiles: variadic(indexType) },
  ...relayout,
  format: `$source ${TILING}`,
  resultNames: "unpack",
  verify: (view, op) => verifyTiling(op, view, view.dest.type, view.source.type),
  fold(view) {
    const pack = Pack.producing(view.source);
    const { type } = view.dest;
    return pack && type.hasStaticShape && sameTiling(pack, view, type.rank) ? pack.source : undefined;
  },
  interfaces: (implement) => [
    implement(DestinationStyle, ({ dest }) => ({ inits: [dest] })),
    implement(ConditionallySpeculatable, (view) => view.dest.type.hasStaticShape && view.inner_tiles.length === 0),
  ],
});
