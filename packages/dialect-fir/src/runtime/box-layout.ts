/** Where the parts of a box lie in memory. Addresses and the type take four bytes, rank and attribute one, the rest eight. */
export const BOX = {
  base: 0,
  type: 4,
  elementBytes: 8,
  rank: 20,
  attribute: 22,
  /** Each dimension has a lower bound, an extent, and a stride in bytes. */
  dimensions: 24,
  dimensionBytes: 24,
} as const;

export const ATTRIBUTE = { other: 0, pointer: 1, allocatable: 2 } as const;

/** In the order of Flang's `TypeCategory`. */
export const CATEGORIES = ["integer", "unsigned", "real", "complex", "character", "logical", "derived"] as const;
export type Category = (typeof CATEGORIES)[number];

const KINDS = 32;

/** The code of the first derived type in a program's table. */
export const FIRST_DERIVED: number = CATEGORIES.indexOf("derived") * KINDS;

export function typeCode(category: Category, kind: number): number {
  return CATEGORIES.indexOf(category) * KINDS + kind;
}

export function categoryOf(code: number): Category {
  return CATEGORIES[Math.floor(Math.min(code, FIRST_DERIVED) / KINDS)];
}

export function kindOf(code: number): number {
  return code % KINDS;
}

export interface Component {
  readonly offset: number;
  /** The code of the elements' type. */
  readonly type: number;
  readonly elementBytes: number;
  readonly count: number;
  /** Set where the component is a box. */
  readonly attribute?: "pointer" | "allocatable";
  /** The bytes of its default value, one character each. */
  readonly initial?: string;
}

/** An entry of the table of derived types, which a program holds as JSON. */
export interface DerivedType {
  readonly bytes: number;
  /** The code of the type that it extends. */
  readonly parent?: number;
  readonly components: readonly Component[];
}
