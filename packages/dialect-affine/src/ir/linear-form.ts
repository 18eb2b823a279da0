import { AffineBinary, type AffineExpr, type AffineMap, affineBinary, affineConstant, gcd } from "@terrace-ir/ir-core";

/** `constant + sum(coefficient * term)`. A term is a dimension, a symbol, a quotient, a remainder or a product. */
export interface LinearForm {
  /** No coefficient is zero. */
  readonly terms: ReadonlyMap<AffineExpr, bigint>;
  readonly constant: bigint;
}

function constantForm(constant: bigint): LinearForm {
  return { terms: new Map(), constant };
}

function termForm(term: AffineExpr): LinearForm {
  return term.kind === "constant" ? constantForm(term.value) : { terms: new Map([[term, 1n]]), constant: 0n };
}

/** `a + factor * b` */
function combine(a: LinearForm, b: LinearForm, factor = 1n): LinearForm {
  const terms = new Map(a.terms);
  for (const [term, coefficient] of b.terms) {
    const sum = (terms.get(term) ?? 0n) + coefficient * factor;
    if (sum === 0n) terms.delete(term);
    else terms.set(term, sum);
  }
  return { terms, constant: a.constant + b.constant * factor };
}

function scale(form: LinearForm, factor: bigint): LinearForm {
  return combine(constantForm(0n), form, factor);
}

function divideExactly({ terms, constant }: LinearForm, divisor: bigint): LinearForm {
  return { terms: new Map([...terms].map(([term, factor]) => [term, factor / divisor])), constant: constant / divisor };
}

/** Splits a form into `whole * divisor + rest`, where `whole` takes all that the divisor divides. */
function splitMultiples(form: LinearForm, divisor: bigint): { whole: LinearForm; rest: LinearForm } {
  const multiples = {
    terms: new Map([...form.terms].filter(([, coefficient]) => coefficient % divisor === 0n)),
    constant: form.constant % divisor === 0n ? form.constant : 0n,
  };
  return { whole: divideExactly(multiples, divisor), rest: combine(form, multiples, -1n) };
}

function divisionForm(kind: "mod" | "floordiv" | "ceildiv", dividend: LinearForm, divisor: bigint): LinearForm {
  const { whole, rest } = splitMultiples(dividend, divisor);
  if (kind === "mod") return termForm(formToExpr(rest).mod(divisor));
  const common = [...rest.terms.values(), rest.constant].reduce(gcd, divisor);
  const reduced = formToExpr(divideExactly(rest, common));
  return combine(whole, termForm(affineBinary(kind, reduced, affineConstant(divisor / common))));
}

/** `(e floordiv q) * q + e mod q` is `e`. */
function rejoinQuotients(form: LinearForm): LinearForm {
  for (const [term, coefficient] of form.terms) {
    if (term.kind !== "mod" || term.rhs.kind !== "constant" || term.rhs.value < 1n) continue;
    const quotient = term.lhs.floorDiv(term.rhs);
    if (form.terms.get(quotient) !== coefficient * term.rhs.value) continue;
    const parts = combine(termForm(term), termForm(quotient), term.rhs.value);
    return rejoinQuotients(combine(combine(form, parts, -coefficient), linearForm(term.lhs), coefficient));
  }
  return form;
}

/** An expression as a sum of distinct terms. */
export function linearForm(expr: AffineExpr): LinearForm {
  if (!(expr instanceof AffineBinary)) return termForm(expr);
  const [left, right] = [linearForm(expr.lhs), linearForm(expr.rhs)];
  if (expr.kind === "add") return rejoinQuotients(combine(left, right));
  if (expr.kind === "mul") {
    if (right.terms.size === 0) return scale(left, right.constant);
    if (left.terms.size === 0) return scale(right, left.constant);
  } else if (right.terms.size === 0 && right.constant > 0n) {
    return divisionForm(expr.kind, left, right.constant);
  }
  return termForm(affineBinary(expr.kind, formToExpr(left), formToExpr(right)));
}

function order(term: AffineExpr): number {
  return term.kind === "dim" ? term.position : term.kind === "symbol" ? 2 ** 20 + term.position : 2 ** 21;
}

/** The sum with dimensions first, then symbols, then other terms, then the constant. */
export function formToExpr({ terms, constant }: LinearForm): AffineExpr {
  return [...terms]
    .sort(([a], [b]) => order(a) - order(b))
    .reduce<AffineExpr>((sum, [term, coefficient]) => sum.add(term.mul(coefficient)), affineConstant(0))
    .add(constant);
}

/** Collects like terms and takes multiples out of quotients and remainders. It never makes a constant of over 64 bits. */
export function simplifyExpr(expr: AffineExpr): AffineExpr {
  if (!(expr instanceof AffineBinary)) return expr;
  const simple = formToExpr(linearForm(expr));
  return simple.some((part) => part.kind === "constant" && BigInt.asIntN(64, part.value) !== part.value)
    ? expr
    : simple;
}

export function simplifyMap(map: AffineMap): AffineMap {
  return map.withResults(map.results.map(simplifyExpr));
}

/** `a - b`, if that is the same number everywhere. */
export function constantDifference(a: AffineExpr, b: AffineExpr): bigint | undefined {
  const { terms, constant } = combine(linearForm(a), linearForm(b), -1n);
  return terms.size === 0 ? constant : undefined;
}
