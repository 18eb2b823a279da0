import type { Axis, LevelType } from "../ir/levels.ts";

/** One level of a format: what it stores of which dimension, and how. */
export type FormatLevel = Axis & LevelType;

/** An encoding as plain data, for JavaScript. `sparseFormat` makes any; the common ones have names. */
export interface SparseFormat {
  readonly levels: readonly FormatLevel[];
  /** The bits of a position, or 0 for `index`. */
  readonly posWidth: number;
  /** The bits of a coordinate, or 0 for `index`. */
  readonly crdWidth: number;
}

function level(dimension: number, format: LevelType["format"], ...properties: LevelType["properties"]): FormatLevel {
  return { dimension, part: "whole", blockSize: 1, format, properties };
}

function named(...levels: FormatLevel[]): SparseFormat {
  return { levels, posWidth: 32, crdWidth: 32 };
}

/** Compressed sparse fibers: every level is compressed. Rank 1 is a sparse vector. */
export function csf(rank: number): SparseFormat {
  return named(...Array.from({ length: rank }, (_, d) => level(d, "compressed")));
}

/** A sorted list of coordinates, with one array for each dimension. */
export function coo(rank: number): SparseFormat {
  const properties = (d: number): LevelType["properties"] => (d < rank - 1 ? ["nonunique"] : []);
  return named(
    ...Array.from({ length: rank }, (_, d) =>
      d === 0 ? level(d, "compressed", ...properties(d)) : level(d, "singleton", ...properties(d), "soa"),
    ),
  );
}

/** Block compressed sparse rows, with dense blocks of `rows` by `columns`. */
export function bsr(rows: number, columns: number): SparseFormat {
  if (![rows, columns].every((size) => Number.isInteger(size) && size > 1))
    throw new RangeError(`the sizes of a block must be whole numbers from 2 up, got ${rows} by ${columns}`);
  const split = (part: Axis["part"], format: LevelType["format"]): FormatLevel[] => [
    { ...level(0, "dense"), part, blockSize: rows },
    { ...level(1, format), part, blockSize: columns },
  ];
  return named(...split("block", "compressed"), ...split("offset", "dense"));
}

/** Compressed sparse rows. */
export const CSR: SparseFormat = named(level(0, "dense"), level(1, "compressed"));
/** Compressed sparse columns. */
export const CSC: SparseFormat = named(level(1, "dense"), level(0, "compressed"));
/** Compressed sparse rows that leave out the empty rows. */
export const DCSR: SparseFormat = csf(2);
/** Compressed sparse columns that leave out the empty columns. */
export const DCSC: SparseFormat = named(level(1, "compressed"), level(0, "compressed"));
/** A matrix as a sorted list of coordinates. */
export const COO: SparseFormat = coo(2);

export function rankOf({ levels }: SparseFormat): number {
  return levels.filter(({ part }) => part !== "offset").length;
}

/** A text that is equal for formats whose arrays mean the same. */
export function formatText({ levels, posWidth, crdWidth }: SparseFormat): string {
  const texts = levels.map(({ dimension, part, blockSize, format, properties, structure }) => {
    const axis = part === "whole" ? "" : ` ${part === "block" ? "floordiv" : "mod"} ${blockSize}`;
    const shown = properties.filter((each) => each !== "soa").join(", ");
    return `d${dimension}${axis} : ${format}${structure ? `[${structure.join(", ")}]` : ""}${shown && `(${shown})`}`;
  });
  return `(${texts.join(", ")}), posWidth = ${posWidth || 64}, crdWidth = ${crdWidth || 64}`;
}
