import type { Operation, Value } from "@terrace-ir/ir-core";
import { type Domain, essential } from "./domain.ts";
import { type Expression, partsOf, type Reference, Rewriter, restsOf } from "./expression.ts";
import { estimateExtents } from "./extents.ts";
import { type Linear, newId, type Variable } from "./linear.ts";

/** A loop of the source around a statement. */
export interface SourceLoop {
  readonly operation: Operation;
  readonly inductionVariable: Value;
  /** What the induction variable is, in the statement's counters. */
  readonly value: Linear;
}

export interface StatementFields {
  readonly target: Reference;
  readonly value: Expression;
  /** The counters over which it repeats, in the order of the source. */
  readonly loops: readonly Variable[];
  readonly domain: Domain;
  /** With `position`, the order in which the source runs it. */
  readonly nest: readonly SourceLoop[];
  readonly position: number;
}

/** `target = value`, at each point of a domain. */
export class Statement implements StatementFields {
  readonly kind = "statement";
  readonly id: number = newId();
  readonly target: Reference;
  readonly value: Expression;
  readonly loops: readonly Variable[];
  readonly domain: Domain;
  readonly nest: readonly SourceLoop[];
  readonly position: number;
  readonly reads: readonly Reference[];
  private cachedConstraints: Domain | undefined;
  private cachedExtents: Map<Variable, number> | undefined;
  private cachedWork: number | undefined;

  constructor(fields: StatementFields) {
    ({ target: this.target, value: this.value, loops: this.loops } = fields);
    ({ domain: this.domain, nest: this.nest, position: this.position } = fields);
    this.reads = [...new Set(this.roots.flatMap(({ reads }) => [...reads]))];
  }

  /** The expressions that it evaluates. */
  get roots(): Expression[] {
    return [this.value, ...restsOf(this.target)];
  }

  /** The counters of the blocks that it was cut into. Their loops are opened before any other of those inside them. */
  get blocks(): Variable[] {
    return this.loops.filter(({ tile, isFront }) => tile || isFront);
  }

  /** The parameters that decide when it runs. */
  get parameters(): Variable[] {
    const forms = [...this.constraints, ...this.nest.map(({ value }) => value)];
    return forms.flatMap(({ variables }) => variables.filter(({ parameter }) => parameter !== undefined));
  }

  get references(): Reference[] {
    return [this.target, ...this.reads];
  }

  /** The domain with no redundant constraint. */
  get constraints(): Domain {
    this.cachedConstraints ??= essential(this.domain);
    return this.cachedConstraints;
  }

  /** About how many operations it does in all. */
  get work(): number {
    this.cachedWork ??= this.loops.reduce((work, loop) => work * this.extent(loop), partsOf(this.roots).length);
    return this.cachedWork;
  }

  /** About how many values a counter takes: on average over the loops outside it, with sizes assumed for parameters. */
  extent(variable: Variable): number {
    this.cachedExtents ??= estimateExtents(this);
    return this.cachedExtents.get(variable) ?? 1;
  }

  with(changes: Partial<StatementFields>): Statement {
    const changed = new Statement({ ...this, ...changes });
    if (!changes.domain && !changes.loops) {
      changed.cachedConstraints = this.cachedConstraints;
      changed.cachedExtents = this.cachedExtents;
    }
    return changed;
  }

  where(...constraints: Linear[]): Statement {
    return this.with({ domain: [...this.domain, ...constraints] });
  }

  rewritten(rewriter: Rewriter): Statement {
    return this.with({ target: rewriter.reference(this.target), value: rewriter.expression(this.value) });
  }

  /** The same runs, counted by `loops`. `old` gives each counter that goes in terms of those. */
  recounted(loops: readonly Variable[], old: ReadonlyMap<Variable, Linear>): Statement {
    const form = (each: Linear): Linear => each.substitute(old);
    return this.rewritten(new Rewriter({ form })).with({
      loops,
      domain: this.domain.map(form),
      nest: this.nest.map((loop) => ({ ...loop, value: form(loop.value) })),
    });
  }
}

/** How many source loops, from the outermost, stand around both statements. */
export function commonDepth(a: Statement, b: Statement): number {
  const depth = a.nest.findIndex((loop, i) => loop.inductionVariable !== b.nest[i]?.inductionVariable);
  return depth < 0 ? a.nest.length : depth;
}

/** The statement that does the most work. */
export function heaviest(statements: readonly Statement[]): Statement {
  return statements.reduce((best, statement) => (statement.work > best.work ? statement : best));
}
