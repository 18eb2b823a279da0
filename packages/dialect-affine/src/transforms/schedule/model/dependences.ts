import type { Operation } from "@terrace-ir/ir-core";
import type { Conflict } from "../../../analysis/dependence.ts";
import type { Legality } from "../../../analysis/legality.ts";
import {
  Budget,
  type Interval,
  type LinearForm,
  Polyhedron,
  subtractForms,
  variableForm,
} from "../../../analysis/presburger/index.ts";
import type { ScheduleOptions } from "../options.ts";
import { formIn } from "./domain.ts";
import type { Buffer, Reference } from "./expression.ts";
import { Linear, type Variable } from "./linear.ts";
import { updateOf } from "./reductions.ts";
import { commonDepth, type Statement } from "./statement.ts";

/** One end of a dependence. */
export interface End {
  readonly statement: Statement;
  readonly reference: Reference;
  readonly isWrite: boolean;
}

/** What relating two references usually costs, and the most that it may. */
const PAIR_COST = 600;
const PAIR_LIMIT = 6000;
const ZERO: Interval = { min: 0, max: 0 };

/** Runs of two statements that touch one element, and so must keep their order. */
export class Edge {
  private readonly answers = new Map<string, Interval | undefined>();

  constructor(
    readonly source: End,
    readonly target: End,
    /** The index of the source loop that carries it, or the number of common loops if none does. */
    readonly depth: number,
    /** Whether both ends are updates of one reduction, which may run in either order, though not at once. */
    readonly commutes: boolean,
    private readonly pairs: Polyhedron,
    /** For each counter of both statements, how much greater it is at the target. */
    private readonly distances: ReadonlyMap<Variable, LinearForm>,
    private readonly budget: Budget,
  ) {}

  /** Whether the target reads what the source wrote. */
  get isFlow(): boolean {
    return !this.target.isWrite;
  }

  /** Whether there may be such runs within one iteration of the loops over some counters. */
  isLive(fixed: readonly Variable[]): boolean {
    return this.distance(undefined, fixed) !== undefined;
  }

  /** How much greater a counter is at the target, within one iteration of the loops over `fixed`. */
  distance(variable: Variable | undefined, fixed: readonly Variable[]): Interval | undefined {
    const binding: Variable[] = [];
    for (const each of fixed) {
      const range = this.measure(each, []);
      if (!range || range.min > 0 || range.max < 0) return undefined;
      if (range.min < range.max) binding.push(each);
    }
    return this.measure(variable, binding);
  }

  private measure(variable: Variable | undefined, fixed: Variable[]): Interval | undefined {
    if (!variable && fixed.length === 0) return ZERO;
    const key = `${variable?.id} ${fixed.map(({ id }) => id).sort()}`;
    if (!this.answers.has(key)) {
      const pairs = this.pairs.clone();
      for (const each of fixed) pairs.equal(this.distances.get(each) ?? [0]);
      if (variable)
        this.answers.set(
          key,
          pairs.range(this.distances.get(variable) ?? variableForm(pairs.addVariable()), this.budget),
        );
      else this.answers.set(key, pairs.isEmpty(this.budget) ? undefined : ZERO);
    }
    return this.answers.get(key);
  }
}

/**
 * The dependences between statements. `Legality` tells which runs of two accesses touch one element; this puts that in
 * terms of the statements' counters, and leaves out the runs that touch different copies of a temporary. Between
 * the pieces of statements that were cut into blocks, it knows only the dependences within one block.
 */
export class Dependences {
  private readonly edges = new Map<Statement, Map<Statement, readonly Edge[]>>();

  constructor(
    private readonly legality: Legality,
    /** The op that holds the loops. */
    private readonly root: Operation,
    readonly budget: Budget,
    private readonly options: ScheduleOptions,
  ) {}

  mayAlias(a: Buffer, b: Buffer): boolean {
    return a === b || (!!a.memref && !!b.memref && this.legality.mayAlias(a.memref, b.memref));
  }

  /** The edges from runs of `a` to later runs of `b`. */
  between(a: Statement, b: Statement): readonly Edge[] {
    const row = this.edges.get(a) ?? new Map<Statement, readonly Edge[]>();
    this.edges.set(a, row);
    const edges = row.get(b) ?? this.find(a, b);
    row.set(b, edges);
    return edges;
  }

  /** The edges among some statements that lie within one iteration of the loops over `fixed`. */
  among(statements: readonly Statement[], fixed: readonly Variable[]): Edge[] {
    this.budget.spend(statements.length ** 2);
    return statements.flatMap((a) =>
      statements.flatMap((b) => this.between(a, b).filter((edge) => edge.isLive(fixed))),
    );
  }

  conflictOf(a: Reference, b: Reference): Conflict | undefined {
    return a.access && b.access && this.legality.conflicts(a.access, b.access, this.root);
  }

  private find(a: Statement, b: Statement): Edge[] {
    if (commonDepth(a, b) === 0 && a.position >= b.position) return [];
    const endsOf = (statement: Statement): End[] =>
      statement.references.map((reference, i) => ({ statement, reference, isWrite: i === 0 }));
    const targets = endsOf(b);
    return endsOf(a).flatMap((source) =>
      (source.isWrite ? targets : targets.slice(0, 1))
        .filter((target) => this.mayAlias(source.reference.buffer, target.reference.buffer))
        .flatMap((target) => this.relate(source, target)),
    );
  }

  private relate(source: End, target: End): Edge[] {
    const budget = new Budget(this.budget.spend(PAIR_COST) ? PAIR_LIMIT : 0);
    const conflict = this.conflictOf(source.reference, target.reference);
    const set = conflict?.set ?? new Polyhedron();
    const [a, b] = [source.statement, target.statement];
    const blocks = a.blocks.filter((block) => b.loops.includes(block));
    const parameters = new Map<Variable, LinearForm>();
    const [first, second] = [source, target].map(({ statement }, side) => {
      const instance = side === 0 ? conflict?.source : conflict?.target;
      const counters = new Map<Variable, LinearForm>();
      for (const { inductionVariable, value } of statement.nest) {
        const [column, [variable]] = [instance?.values.get(inductionVariable), value.variables];
        if (
          column &&
          variable &&
          !variable.parameter &&
          !counters.has(variable) &&
          value.key === Linear.of(variable).key
        )
          counters.set(variable, column);
      }
      const columnOf = (variable: Variable): LinearForm => {
        const isShared = variable.parameter !== undefined || blocks.includes(variable);
        const known = isShared ? parameters : counters;
        const column =
          known.get(variable) ??
          (conflict && variable.parameter !== undefined
            ? conflict.source.forms(variable.parameter)[0]
            : variableForm(set.addVariable()));
        known.set(variable, column);
        return column;
      };
      const form = (linear: Linear): LinearForm => formIn(linear, columnOf);
      for (const constraint of statement.constraints) set.atLeast(form(constraint));
      for (const { inductionVariable, value } of statement.nest) {
        const column = instance?.values.get(inductionVariable);
        if (column) set.equal(column, form(value));
      }
      return form;
    });
    for (const [i, copy] of source.reference.copy.entries()) set.equal(first(copy), second(target.reference.copy[i]));
    const gap = (from: Linear, to: Linear): LinearForm => subtractForms(second(to), first(from));
    const common = a.loops.filter((loop) => b.loops.includes(loop));
    const steps = a.nest.slice(0, commonDepth(a, b)).map(({ value }, i) => gap(value, b.nest[i].value));
    const gaps = [...common.map((loop) => gap(Linear.of(loop), Linear.of(loop))), ...steps];
    const outer = conflict?.loops.filter(({ operation }) => operation === this.root).length ?? 0;
    const pairs = distancesIn(conflict?.within(outer) ?? set, gaps, budget);
    if (!pairs) return [];
    const distances = new Map(common.map((loop, i) => [loop, variableForm(i)]));
    const [x, y] = [updateOf(a, this.options), updateOf(b, this.options)];
    const commutes =
      a !== b &&
      source.reference.buffer === target.reference.buffer &&
      x?.kind === y?.kind &&
      !!x?.references.includes(source.reference) &&
      !!y?.references.includes(target.reference);
    const edges: Edge[] = [];
    for (let depth = 0; depth <= steps.length; depth++) {
      const isCarried = depth < steps.length;
      if (!isCarried && a.position >= b.position) break;
      const step = variableForm(common.length + depth);
      const ordered = isCarried ? pairs.clone().atLeast(step, 1) : pairs;
      if (!ordered.isEmpty(this.budget))
        edges.push(new Edge(source, target, depth, commutes, ordered, distances, this.budget));
      if (isCarried) pairs.equal(step);
    }
    return edges;
  }
}

/**
 * The values that some forms take together on a set, or nothing if it is empty. All later questions are about these, and
 * their set is much the smaller.
 */
function distancesIn(pairs: Polyhedron, forms: readonly LinearForm[], budget: Budget): Polyhedron | undefined {
  const others = Math.max(pairs.variableCount, ...forms.map(({ length }) => length - 1));
  for (const [i, form] of forms.entries()) pairs.equal(variableForm(others + i), form);
  const image = pairs.projectOut(Array(others).keys(), budget);
  const own = (form: LinearForm): LinearForm => [form[0], ...form.slice(others + 1)];
  const set = new Polyhedron(forms.length);
  for (const form of image.equalities) set.equal(own(form));
  for (const form of image.inequalities) set.atLeast(own(form));
  return set.isEmpty(budget) || (!image.isExact && pairs.isEmpty(budget)) ? undefined : set;
}
