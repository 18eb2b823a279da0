import { type AffineExpr, affineConstant, affineDim, affineSymbol } from "./affine-expr.ts";
import { idsOf, nextId, Uniquer } from "./uniquer.ts";

/** `d0, d1, ...`, or as many from `start` on. */
export function affineDims(length: number, start = 0): AffineExpr[] {
  return Array.from({ length }, (_, i) => affineDim(start + i));
}

/** `s0, s1, ...`, or as many from `start` on. */
export function affineSymbols(length: number, start = 0): AffineExpr[] {
  return Array.from({ length }, (_, i) => affineSymbol(start + i));
}

function inputsText(dimCount: number, symbolCount: number): string {
  return `(${affineDims(dimCount).join(", ")})${symbolCount > 0 ? `[${affineSymbols(symbolCount).join(", ")}]` : ""}`;
}

/** `(d0, d1)[s0] -> (d0 + s0, d1)`. Maps are uniqued. */
export class AffineMap {
  private static readonly table = new Uniquer<AffineMap>();
  readonly id: number = nextId();

  private constructor(
    readonly dimCount: number,
    readonly symbolCount: number,
    readonly results: readonly AffineExpr[],
  ) {}

  static get(dimCount: number, symbolCount: number, results: readonly AffineExpr[]): AffineMap {
    const isSmall = results.length === 1 && dimCount < 8 && symbolCount < 8;
    const key = isSmall
      ? results[0].id * 64 + dimCount * 8 + symbolCount
      : `${dimCount} ${symbolCount} ${idsOf(results)}`;
    return AffineMap.table.find(key) ?? AffineMap.table.add(key, new AffineMap(dimCount, symbolCount, [...results]));
  }

  static identity(rank: number): AffineMap {
    return AffineMap.get(rank, 0, affineDims(rank));
  }

  /** `() -> (values...)` */
  static constant(...values: readonly (number | bigint)[]): AffineMap {
    return AffineMap.get(0, 0, values.map(affineConstant));
  }

  /** The map that picks dimensions by position: `projection(3, [2, 0])` is `(d0, d1, d2) -> (d2, d0)`. */
  static projection(dimCount: number, positions: readonly number[]): AffineMap {
    return AffineMap.get(dimCount, 0, positions.map(affineDim));
  }

  get inputCount(): number {
    return this.dimCount + this.symbolCount;
  }

  get isIdentity(): boolean {
    return this.dimCount === this.results.length && this.results.every((result, i) => result === affineDim(i));
  }

  /** The position of the dimension that each result is, if all are distinct lone dimensions. */
  get projectedDims(): number[] | undefined {
    const positions = this.results.flatMap((result) => (result.kind === "dim" ? result.position : []));
    return this.symbolCount === 0 && new Set(positions).size === this.results.length ? positions : undefined;
  }

  get isPermutation(): boolean {
    return this.projectedDims?.length === this.dimCount;
  }

  /** The value of a map with one result that is a constant. */
  get constantValue(): bigint | undefined {
    const [result] = this.results;
    return this.results.length === 1 && result.kind === "constant" ? result.value : undefined;
  }

  withResults(results: readonly AffineExpr[]): AffineMap {
    return AffineMap.get(this.dimCount, this.symbolCount, results);
  }

  /** A map over other inputs, in terms of which `dims` and `symbols` give the old ones. */
  substitute(
    dims: readonly AffineExpr[],
    symbols: readonly AffineExpr[],
    dimCount: number,
    symbolCount: number,
  ): AffineMap {
    return AffineMap.get(
      dimCount,
      symbolCount,
      this.results.map((result) => result.substitute(dims, symbols)),
    );
  }

  /** This map applied to the results of `inner`. This map's symbols come first. */
  compose(inner: AffineMap): AffineMap {
    const shifted = affineSymbols(inner.symbolCount, this.symbolCount);
    const dims = inner.results.map((result) => result.substitute([], shifted));
    return this.substitute(dims, [], inner.dimCount, this.symbolCount + inner.symbolCount);
  }

  /** The map from results back to dimensions, by the first result that is each. Nothing if one never appears alone. */
  inverse(): AffineMap | undefined {
    const positions = affineDims(this.dimCount).map((dim) => this.results.indexOf(dim));
    return positions.includes(-1) ? undefined : AffineMap.projection(this.results.length, positions);
  }

  /** The results for dimensions followed by symbols, or nothing on a division by zero. */
  evaluate(inputs: readonly bigint[]): bigint[] | undefined {
    const values = this.results.flatMap((result) => result.evaluate(inputs, inputs.slice(this.dimCount)) ?? []);
    return values.length === this.results.length ? values : undefined;
  }

  toString(): string {
    return `${inputsText(this.dimCount, this.symbolCount)} -> (${this.results.join(", ")})`;
  }
}

/** `expr == 0`, or `expr >= 0`. */
export interface AffineConstraint {
  readonly expr: AffineExpr;
  readonly isEquality: boolean;
}

/** `(d0)[s0] : (d0 >= 0, s0 - d0 == 0)`. Sets are uniqued. */
export class IntegerSet {
  private static readonly table = new Uniquer<IntegerSet>();
  readonly id: number = nextId();

  private constructor(
    readonly dimCount: number,
    readonly symbolCount: number,
    readonly constraints: readonly AffineConstraint[],
  ) {}

  /** With no constraints, it is the set of all points, spelled `0 == 0`. */
  static get(dimCount: number, symbolCount: number, constraints: readonly AffineConstraint[]): IntegerSet {
    const all = constraints.length > 0 ? [...constraints] : [{ expr: affineConstant(0), isEquality: true }];
    const key = `${dimCount} ${symbolCount} ${all.map(({ expr, isEquality }) => (isEquality ? -expr.id : expr.id))}`;
    return IntegerSet.table.find(key) ?? IntegerSet.table.add(key, new IntegerSet(dimCount, symbolCount, all));
  }

  get inputCount(): number {
    return this.dimCount + this.symbolCount;
  }

  /** The constraints' expressions as the results of a map. */
  get map(): AffineMap {
    return AffineMap.get(
      this.dimCount,
      this.symbolCount,
      this.constraints.map(({ expr }) => expr),
    );
  }

  /** The set with the same kinds of constraint on the results of another map. */
  withMap({ dimCount, symbolCount, results }: AffineMap): IntegerSet {
    return IntegerSet.get(
      dimCount,
      symbolCount,
      this.constraints.map(({ isEquality }, i) => ({ expr: results[i], isEquality })),
    );
  }

  toString(): string {
    const texts = this.constraints.map(({ expr, isEquality }) => `${expr} ${isEquality ? "==" : ">="} 0`);
    return `${inputsText(this.dimCount, this.symbolCount)} : (${texts.join(", ")})`;
  }
}
