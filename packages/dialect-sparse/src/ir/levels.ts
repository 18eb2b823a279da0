import { type AffineExpr, type AffineMap, affineDim } from "@terrace-ir/ir-core";

export const LEVEL_FORMATS = ["dense", "batch", "compressed", "loose_compressed", "singleton", "structured"] as const;
export const LEVEL_PROPERTIES = ["nonunique", "nonordered", "soa"] as const;

export type LevelFormatName = (typeof LEVEL_FORMATS)[number];
export type LevelProperty = (typeof LEVEL_PROPERTIES)[number];

/** How one level of a tensor is stored. */
export interface LevelType {
  readonly format: LevelFormatName;
  /** In the order of `LEVEL_PROPERTIES`. */
  readonly properties: readonly LevelProperty[];
  /** For `structured[n, m]`: at most `n` of every `m` entries are stored. */
  readonly structure?: readonly [n: number, m: number];
}

export function levelType(format: LevelFormatName, ...properties: LevelProperty[]): LevelType {
  return { format, properties: LEVEL_PROPERTIES.filter((property) => properties.includes(property)) };
}

/** Whether the level stores every coordinate. */
export function isFull({ format }: LevelType): boolean {
  return format === "dense" || format === "batch";
}

export function hasPositions({ format }: LevelType): boolean {
  return format === "compressed" || format === "loose_compressed";
}

export function isUnique({ properties }: LevelType): boolean {
  return !properties.includes("nonunique");
}

export function isOrdered({ properties }: LevelType): boolean {
  return !properties.includes("nonordered");
}

/** Whether the levels from `start` on are coordinate lists: one with positions, then singletons, the last unique. */
export function isCoo(levels: readonly LevelType[], start = 0): boolean {
  const rest = levels.slice(start + 1);
  return hasPositions(levels[start]) && rest.every(({ format }) => format === "singleton");
}

/** The first of the trailing levels whose coordinates users see interleaved in one array, or the number of levels. */
export function interleavedFrom(levels: readonly LevelType[]): number {
  const start = levels.findIndex((_, l) => l + 1 < levels.length && isCoo(levels, l));
  return start < 0 || levels[start + 1].properties.includes("soa") ? levels.length : start;
}

/** What a level's coordinate is of a dimension's: all of it, its block (`floordiv`), or its place in the block (`mod`). */
export interface Axis {
  readonly dimension: number;
  readonly part: "whole" | "block" | "offset";
  /** 1 for a whole dimension. */
  readonly blockSize: number;
}

function axisOf(expr: AffineExpr): Axis | undefined {
  if (expr.kind === "dim") return { dimension: expr.position, part: "whole", blockSize: 1 };
  if (expr.kind !== "floordiv" && expr.kind !== "mod") return undefined;
  const { lhs, rhs } = expr;
  if (lhs.kind !== "dim" || rhs.kind !== "constant" || rhs.value <= 0n) return undefined;
  return { dimension: lhs.position, part: expr.kind === "mod" ? "offset" : "block", blockSize: Number(rhs.value) };
}

/** The axis of each level, if the map stores each dimension whole, or as a block and then an offset. */
export function axesOf(map: AffineMap): Axis[] | undefined {
  const axes = map.results.flatMap((result) => axisOf(result) ?? []);
  const isCovered = (dimension: number): boolean => {
    const [first, second, ...more] = axes.filter((axis) => axis.dimension === dimension);
    if (!second) return first?.part === "whole";
    return (
      more.length === 0 && first.part === "block" && second.part === "offset" && first.blockSize === second.blockSize
    );
  };
  const isInvertible =
    axes.length === map.results.length && Array.from({ length: map.dimCount }).every((_, d) => isCovered(d));
  return isInvertible ? axes : undefined;
}

/** Each dimension's coordinate in terms of the levels'. */
export function levelsToDimensions(axes: readonly Axis[]): AffineExpr[] {
  const dimensions: AffineExpr[] = [];
  axes.forEach(({ dimension, part, blockSize }, l) => {
    const term = part === "block" ? affineDim(l).mul(blockSize) : affineDim(l);
    dimensions[dimension] = dimensions[dimension]?.add(term) ?? term;
  });
  return dimensions;
}
