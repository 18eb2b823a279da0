import {
  AffineBinary,
  type AffineExpr,
  AffineMap,
  AffineVariable,
  affineConstant,
  affineDim,
  affineSymbol,
  constantOf,
  IntegerAttr,
  type IntegerSet,
  Value,
} from "@terrace-ir/ir-core";
import { Apply } from "./index-ops.ts";
import { simplifyExpr } from "./linear-form.ts";
import { isValidDim, isValidSymbol } from "./scope.ts";

/** An affine map with the values of its inputs, dimensions first. */
export interface ValueMap {
  readonly map: AffineMap;
  readonly operands: readonly Value[];
}

/** An integer set with the values of its inputs, dimensions first. */
export interface ValueSet {
  readonly set: IntegerSet;
  readonly operands: readonly Value[];
}

/** A loop bound. Of several results, a lower bound takes the greatest and an upper bound the least. */
export type Bound = number | Value | ValueMap;

/** Composition stops at an `affine.apply` that lies this deep, or whose expression would have this many nodes. */
const MAX_COMPOSED_DEPTH = 32;
const MAX_COMPOSED_SIZE = 200;

function sizeOf(expr: AffineExpr): number {
  return expr instanceof AffineBinary ? 1 + sizeOf(expr.lhs) + sizeOf(expr.rhs) : 1;
}

/**
 * Numbers SSA values as dimensions and symbols, so that expressions from several ops can be combined and compared.
 *
 * ```ts
 * const x = new Inputs();
 * const next = x.map([x.of(i).add(x.of(n)).floorDiv(2)]);
 * ```
 */
export class Inputs {
  readonly dims: Value[] = [];
  readonly symbols: Value[] = [];
  private readonly known = { dim: new Map<Value, AffineExpr>(), symbol: new Map<Value, AffineExpr>() };
  private depth = 0;

  /** The expression for a value. It sees through constants and `affine.apply`. */
  of(value: Value | number): AffineExpr {
    return typeof value === "number" ? affineConstant(value) : this.expression(value, "dim");
  }

  /** The expressions for the results of a map, or for a lone value or number. */
  results(bound: Bound): AffineExpr[] {
    return typeof bound === "number" || bound instanceof Value ? [this.of(bound)] : this.compose(bound, "dim");
  }

  /** The value that a dimension or a symbol stands for. */
  valueOf({ kind, position }: AffineVariable): Value {
    return (kind === "dim" ? this.dims : this.symbols)[position];
  }

  /** The values that an expression depends on. */
  valuesIn(expr: AffineExpr): Value[] {
    return [...variablesIn([expr])].map((variable) => this.valueOf(variable));
  }

  /** An expression with others in place of some values. */
  replace(expr: AffineExpr, replacements: ReadonlyMap<Value, AffineExpr>): AffineExpr {
    return expr.substitute(
      this.dims.map((value, i) => replacements.get(value) ?? affineDim(i)),
      this.symbols.map((value, i) => replacements.get(value) ?? affineSymbol(i)),
    );
  }

  /** The simplified expressions as a map over only the values that they use. */
  map(exprs: readonly AffineExpr[]): ValueMap {
    const results = exprs.map(simplifyExpr);
    const used = [...variablesIn(results)].sort((a, b) => a.position - b.position);
    const [dims, symbols] = ["dim", "symbol"].map((wanted) => used.filter(({ kind }) => kind === wanted));
    const newDims: AffineExpr[] = [];
    const newSymbols: AffineExpr[] = [];
    for (const [i, { position }] of dims.entries()) newDims[position] = affineDim(i);
    for (const [i, { position }] of symbols.entries()) newSymbols[position] = affineSymbol(i);
    return {
      map: AffineMap.get(
        dims.length,
        symbols.length,
        results.map((result) => result.substitute(newDims, newSymbols)),
      ),
      operands: [...dims, ...symbols].map((variable) => this.valueOf(variable)),
    };
  }

  /** The map with one result that a value equals. */
  protected definitionOf(value: Value): ValueMap | undefined {
    const apply = Apply.producing(value);
    return apply && { map: apply.map, operands: apply.mapOperands };
  }

  private compose({ map, operands }: ValueMap, position: AffineVariable["kind"]): AffineExpr[] {
    const inputs = operands.map((value, i) => this.expression(value, i < map.dimCount ? position : "symbol"));
    return map.results.map((result) => result.substitute(inputs, inputs.slice(map.dimCount)));
  }

  private expression(value: Value, position: AffineVariable["kind"]): AffineExpr {
    const expr = this.known[position].get(value) ?? this.lookThrough(value, position) ?? this.variable(value, position);
    this.known[position].set(value, expr);
    return expr;
  }

  private lookThrough(value: Value, position: AffineVariable["kind"]): AffineExpr | undefined {
    const constant = constantOf(value);
    if (constant instanceof IntegerAttr) return affineConstant(constant.value);
    const definition = this.depth < MAX_COMPOSED_DEPTH ? this.definitionOf(value) : undefined;
    if (!definition) return undefined;
    this.depth++;
    const expr = simplifyExpr(this.compose(definition, position)[0]);
    this.depth--;
    return sizeOf(expr) <= MAX_COMPOSED_SIZE ? expr : undefined;
  }

  /** A value that is neither a dimension nor a symbol of its scope keeps the position that it had. */
  private variable(value: Value, position: AffineVariable["kind"]): AffineExpr {
    const isSymbol = isValidSymbol(value) || (position === "symbol" && !isValidDim(value));
    const kind = isSymbol ? "symbol" : "dim";
    const known = this.known[kind].get(value);
    if (known) return known;
    const variable = isSymbol ? affineSymbol(this.symbols.push(value) - 1) : affineDim(this.dims.push(value) - 1);
    this.known[kind].set(value, variable);
    return variable;
  }
}

function variablesIn(exprs: readonly AffineExpr[]): Set<AffineVariable> {
  const variables = new Set<AffineVariable>();
  const visit = (expr: AffineExpr): void => {
    if (expr instanceof AffineVariable) variables.add(expr);
    else if (expr instanceof AffineBinary) [expr.lhs, expr.rhs].forEach(visit);
  };
  exprs.forEach(visit);
  return variables;
}

/** A map over values: `valueMap((of) => [of(i).add(1), of(j)])`. */
export function valueMap(results: (of: (value: Value | number) => AffineExpr) => readonly AffineExpr[]): ValueMap {
  const inputs = new Inputs();
  return inputs.map(results((value) => inputs.of(value)));
}

/** The canonical form of a bound or a map: composed, simplified, and with no constant, repeated or unused operand. */
export function composed(bound: Bound): ValueMap {
  const plain = typeof bound === "object" && !(bound instanceof Value) && hasPlainOperands(bound) ? bound : undefined;
  if (plain && canonicalMaps.has(plain.map)) return { map: plain.map, operands: plain.operands };
  const inputs = new Inputs();
  const result = inputs.map(inputs.results(bound));
  if (plain && sameValueMap(plain, result)) canonicalMaps.add(plain.map);
  return result;
}

/** The maps that `composed` has been seen to leave alone on plain operands, and so leaves alone on any plain ones. */
const canonicalMaps = new WeakSet<AffineMap>();

/** Whether the operands all differ, cannot be seen through, and are symbols just where the map takes symbols. */
function hasPlainOperands({ map, operands }: ValueMap): boolean {
  return operands.every(
    (value, i) =>
      operands.indexOf(value) === i &&
      !constantOf(value) &&
      !Apply.is(value.definingOp) &&
      isValidSymbol(value) === i >= map.dimCount,
  );
}

/** The canonical form of a condition. */
export function composedSet({ set, operands }: ValueSet): ValueSet {
  const canonical = composed({ map: set.map, operands });
  return { set: set.withMap(canonical.map), operands: canonical.operands };
}

export function sameValueMap(a: ValueMap, b: ValueMap): boolean {
  return a.map === b.map && a.operands.every((value, i) => value === b.operands[i]);
}
