import { ceilDiv, floorDiv, gcd } from "./integer-math.ts";
import { nextId, Uniquer } from "./uniquer.ts";

export type AffineBinaryKind = "add" | "mul" | "mod" | "floordiv" | "ceildiv";

/** An affine expression. They are uniqued, and `kind` tells them apart. */
export type AffineExpr = AffineConstant | AffineVariable | AffineBinary;
export type AffineOperand = AffineExpr | number | bigint;

/** Arithmetic on expressions. It makes the local simplifications that upstream makes, so both print alike. */
abstract class AffineNode {
  readonly id: number = nextId();

  /** Whether the expression has no dimension in it. */
  abstract readonly isSymbolic: boolean;

  add(this: AffineExpr, other: AffineOperand): AffineExpr {
    return simplifySum(this, lift(other)) ?? commutative("add", this, lift(other));
  }

  sub(this: AffineExpr, other: AffineOperand): AffineExpr {
    return this.add(lift(other).neg());
  }

  neg(this: AffineExpr): AffineExpr {
    return this.mul(-1);
  }

  mul(this: AffineExpr, other: AffineOperand): AffineExpr {
    return simplifyProduct(this, lift(other)) ?? commutative("mul", this, lift(other));
  }

  floorDiv(this: AffineExpr, other: AffineOperand): AffineExpr {
    return simplifyQuotient("floordiv", this, lift(other)) ?? binary("floordiv", this, lift(other));
  }

  ceilDiv(this: AffineExpr, other: AffineOperand): AffineExpr {
    return simplifyQuotient("ceildiv", this, lift(other)) ?? binary("ceildiv", this, lift(other));
  }

  mod(this: AffineExpr, other: AffineOperand): AffineExpr {
    return simplifyRemainder(this, lift(other)) ?? binary("mod", this, lift(other));
  }

  /** Rebuilds the expression with each dimension and symbol replaced. Those beyond the lists stay. */
  substitute(this: AffineExpr, dims: readonly AffineExpr[], symbols: readonly AffineExpr[] = []): AffineExpr {
    if (this instanceof AffineConstant) return this;
    if (this instanceof AffineVariable) return (this.kind === "dim" ? dims : symbols)[this.position] ?? this;
    const [lhs, rhs] = [this.lhs.substitute(dims, symbols), this.rhs.substitute(dims, symbols)];
    return lhs === this.lhs && rhs === this.rhs ? this : affineBinary(this.kind, lhs, rhs);
  }

  /** Whether this expression or any inside it meets a condition. */
  some(this: AffineExpr, condition: (expr: AffineExpr) => boolean): boolean {
    return condition(this) || (this instanceof AffineBinary && (this.lhs.some(condition) || this.rhs.some(condition)));
  }

  /** Whether `part` occurs in the expression. */
  contains(this: AffineExpr, part: AffineExpr): boolean {
    return this.some((expr) => expr === part);
  }

  /** Whether it multiplies and divides by constants only. */
  isPureAffine(this: AffineExpr): boolean {
    return !this.some((expr) => expr instanceof AffineBinary && expr.kind !== "add" && expr.rhs.kind !== "constant");
  }

  /** A number that divides every value of the expression; 0 for the constant 0. */
  knownDivisor(this: AffineExpr): bigint {
    if (this instanceof AffineConstant) return this.value < 0n ? -this.value : this.value;
    if (this instanceof AffineVariable) return 1n;
    const [left, right] = [this.lhs.knownDivisor(), this.rhs.knownDivisor()];
    if (this.kind === "mul") return left * right;
    if (this.kind === "add" || this.kind === "mod") return gcd(left, right);
    return this.rhs.kind === "constant" && right !== 0n && left % right === 0n ? left / right : 1n;
  }

  /** The exact value, or nothing on a division by zero or a modulus below one. */
  evaluate(this: AffineExpr, dims: readonly bigint[], symbols: readonly bigint[] = []): bigint | undefined {
    if (this instanceof AffineConstant) return this.value;
    if (this instanceof AffineVariable) return (this.kind === "dim" ? dims : symbols)[this.position];
    const [left, right] = [this.lhs.evaluate(dims, symbols), this.rhs.evaluate(dims, symbols)];
    return left === undefined || right === undefined ? undefined : apply(this.kind, left, right);
  }

  /** The text of the expression, with `name` spelling its dimensions and symbols. */
  print(this: AffineExpr, name: (variable: AffineVariable) => string = defaultName): string {
    return spell(this, name, false);
  }

  toString(this: AffineExpr): string {
    return this.print();
  }
}

export class AffineConstant extends AffineNode {
  readonly kind = "constant";
  readonly isSymbolic = true;

  /** @internal */
  constructor(value: bigint) {
    super();
    this.value = value;
  }

  readonly value: bigint;
}

export class AffineVariable extends AffineNode {
  readonly kind: "dim" | "symbol";
  readonly position: number;
  readonly isSymbolic: boolean;

  /** @internal */
  constructor(kind: "dim" | "symbol", position: number) {
    super();
    this.kind = kind;
    this.position = position;
    this.isSymbolic = kind === "symbol";
  }
}

export class AffineBinary extends AffineNode {
  readonly kind: AffineBinaryKind;
  readonly lhs: AffineExpr;
  readonly rhs: AffineExpr;
  readonly isSymbolic: boolean;
  /** The length of the longest path to a leaf. */
  readonly depth: number;

  /** @internal */
  constructor(kind: AffineBinaryKind, lhs: AffineExpr, rhs: AffineExpr) {
    super();
    this.kind = kind;
    this.lhs = lhs;
    this.rhs = rhs;
    this.isSymbolic = lhs.isSymbolic && rhs.isSymbolic;
    this.depth = 1 + Math.max(lhs instanceof AffineBinary ? lhs.depth : 0, rhs instanceof AffineBinary ? rhs.depth : 0);
  }
}

const constants = new Uniquer<AffineConstant>();
const binaries = new Uniquer<AffineBinary>();
const dims: AffineVariable[] = [];
const symbols: AffineVariable[] = [];

export function affineConstant(value: number | bigint): AffineConstant {
  const number = Number(value);
  const key = Number.isSafeInteger(number) ? number : String(BigInt(value));
  return constants.find(key) ?? constants.add(key, new AffineConstant(BigInt(value)));
}

export function affineDim(position: number): AffineVariable {
  dims[position] ??= new AffineVariable("dim", position);
  return dims[position];
}

export function affineSymbol(position: number): AffineVariable {
  symbols[position] ??= new AffineVariable("symbol", position);
  return symbols[position];
}

const METHODS = { add: "add", mul: "mul", mod: "mod", floordiv: "floorDiv", ceildiv: "ceilDiv" } as const;

export function affineBinary(kind: AffineBinaryKind, lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  return lhs[METHODS[kind]](rhs);
}

function lift(operand: AffineOperand): AffineExpr {
  return typeof operand === "object" ? operand : affineConstant(operand);
}

function binary(kind: AffineBinaryKind, lhs: AffineExpr, rhs: AffineExpr): AffineBinary {
  const key = `${kind} ${lhs.id} ${rhs.id}`;
  return binaries.find(key) ?? binaries.add(key, new AffineBinary(kind, lhs, rhs));
}

/** Two lone variables stand in order: dimensions first, then by position. */
function commutative(kind: "add" | "mul", a: AffineExpr, b: AffineExpr): AffineBinary {
  const bothVariables = a instanceof AffineVariable && b instanceof AffineVariable;
  const swap = bothVariables && (a.kind === b.kind ? a.position > b.position : a.kind === "symbol");
  return swap ? binary(kind, b, a) : binary(kind, a, b);
}

function apply(kind: AffineBinaryKind, a: bigint, b: bigint): bigint | undefined {
  if (kind === "add") return a + b;
  if (kind === "mul") return a * b;
  if (kind === "mod") return b < 1n ? undefined : a - floorDiv(a, b) * b;
  if (b === 0n) return undefined;
  return kind === "floordiv" ? floorDiv(a, b) : ceilDiv(a, b);
}

/** Constants have 64 bits, so an operation that would overflow stays as it is. */
function foldConstants(kind: AffineBinaryKind, a: bigint, b: bigint): AffineExpr | undefined {
  const value = apply(kind, a, b);
  return value !== undefined && BigInt.asIntN(64, value) === value ? affineConstant(value) : undefined;
}

/** Splits `e OP c` for a constant `c`. */
function withConstant(kind: AffineBinaryKind, expr: AffineExpr): { rest: AffineExpr; value: bigint } | undefined {
  if (!(expr instanceof AffineBinary) || expr.kind !== kind || expr.rhs.kind !== "constant") return undefined;
  return { rest: expr.lhs, value: expr.rhs.value };
}

function simplifySum(a: AffineExpr, b: AffineExpr): AffineExpr | undefined {
  if (a.kind === "constant" && b.kind === "constant") return foldConstants("add", a.value, b.value);
  if (a.kind === "constant" || (a.isSymbolic && !b.isSymbolic)) return b.add(a);
  if (b.kind === "constant" && b.value === 0n) return a;
  const shifted = withConstant("add", a);
  if (shifted && b.kind === "constant") {
    const shift = foldConstants("add", shifted.value, b.value);
    return shift && shifted.rest.add(shift);
  }
  const [left, right] = [a, b].map((term) => withConstant("mul", term) ?? { rest: term, value: 1n });
  if (left.rest === right.rest) {
    const factor = foldConstants("add", left.value, right.value);
    return factor && left.rest.mul(factor);
  }
  if (shifted) return shifted.rest.add(b).add(shifted.value);
  return asRemainder(a, b);
}

/** `e - (e floordiv q) * q` is `e mod q`. */
function asRemainder(a: AffineExpr, b: AffineExpr): AffineExpr | undefined {
  if (b.kind !== "mul") return undefined;
  const { lhs: inner, rhs: factor } = b;
  if (inner.kind === "mul" && factor === affineConstant(-1)) {
    const quotient = inner.lhs;
    return quotient.kind === "floordiv" && quotient.lhs === a && quotient.rhs === inner.rhs
      ? a.mod(inner.rhs)
      : undefined;
  }
  if (inner.kind !== "floordiv") return undefined;
  const divisor = inner.rhs;
  if (inner.lhs === a && divisor.kind === "constant" && divisor.value > 0n && divisor === factor.neg())
    return a.mod(divisor);
  if (a.kind !== "add") return undefined;
  const tail = simplifySum(a.rhs, b);
  return tail && a.lhs.add(tail);
}

function simplifyProduct(a: AffineExpr, b: AffineExpr): AffineExpr | undefined {
  if (a.kind === "constant" && b.kind === "constant") return foldConstants("mul", a.value, b.value);
  if (!a.isSymbolic && !b.isSymbolic) return undefined;
  if (!b.isSymbolic || a.kind === "constant") return b.mul(a);
  if (b.kind === "constant" && (b.value === 0n || b.value === 1n)) return b.value ? a : b;
  const scaled = withConstant("mul", a);
  if (!scaled) return undefined;
  if (b.kind !== "constant") return scaled.rest.mul(b).mul(scaled.value);
  const factor = foldConstants("mul", scaled.value, b.value);
  return factor && scaled.rest.mul(factor);
}

function simplifyQuotient(kind: "floordiv" | "ceildiv", a: AffineExpr, b: AffineExpr): AffineExpr | undefined {
  if (b.kind !== "constant" || b.value === 0n) return undefined;
  if (a.kind === "constant") return foldConstants(kind, a.value, b.value);
  if (b.value === 1n) return a;
  const scaled = withConstant("mul", a);
  if (scaled && scaled.value % b.value === 0n) return scaled.rest.mul(scaled.value / b.value);
  if (kind !== "floordiv" || a.kind !== "add") return undefined;
  const splits = a.lhs.knownDivisor() % b.value === 0n || a.rhs.knownDivisor() % b.value === 0n;
  return splits ? a.lhs.floorDiv(b).add(a.rhs.floorDiv(b)) : undefined;
}

function simplifyRemainder(a: AffineExpr, b: AffineExpr): AffineExpr | undefined {
  if (b.kind !== "constant" || b.value < 1n) return undefined;
  if (a.kind === "constant") return foldConstants("mod", a.value, b.value);
  const isMultiple = (expr: AffineExpr): boolean => expr.knownDivisor() % b.value === 0n;
  if (isMultiple(a)) return affineConstant(0);
  if (a.kind === "add" && isMultiple(a.lhs)) return a.rhs.mod(b);
  if (a.kind === "add" && isMultiple(a.rhs)) return a.lhs.mod(b);
  const inner = withConstant("mod", a);
  return inner && inner.value >= 1n && inner.value % b.value === 0n ? inner.rest.mod(b) : undefined;
}

function defaultName(variable: AffineVariable): string {
  return variable.kind[0] + variable.position;
}

function spell(expr: AffineExpr, name: (variable: AffineVariable) => string, isOperand: boolean): string {
  if (expr instanceof AffineConstant) return String(expr.value);
  if (expr instanceof AffineVariable) return name(expr);
  const text = expr.kind === "add" ? spellSum(expr, name) : spellProduct(expr, name);
  return isOperand ? `(${text})` : text;
}

function spellProduct({ kind, lhs, rhs }: AffineBinary, name: (variable: AffineVariable) => string): string {
  const left = spell(lhs, name, true);
  if (kind === "mul" && rhs.kind === "constant" && rhs.value === -1n) return `-${left}`;
  return `${left} ${kind === "mul" ? "*" : kind} ${spell(rhs, name, true)}`;
}

function spellSum({ lhs, rhs }: AffineBinary, name: (variable: AffineVariable) => string): string {
  const left = spell(lhs, name, false);
  const scaled = withConstant("mul", rhs);
  if (scaled?.value === -1n) return `${left} - ${spell(scaled.rest, name, scaled.rest.kind === "add")}`;
  if (scaled && scaled.value < 0n) return `${left} - ${spell(scaled.rest, name, true)} * ${-scaled.value}`;
  return rhs.kind === "constant" && rhs.value < 0n ? `${left} - ${-rhs.value}` : `${left} + ${spell(rhs, name, false)}`;
}
