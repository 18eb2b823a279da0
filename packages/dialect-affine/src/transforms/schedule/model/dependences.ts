import type { Operation } from "@terrace-ir/ir-core";
import type { Access } from "../../../analysis/access.ts";
import type { Conflict } from "../../../analysis/dependence.ts";
import type { Legality } from "../../../analysis/legality.ts";
import {
  Budget,
  type LinearForm,
  Polyhedron,
  subtractForms,
  variableForm,
} from "../../../analysis/presburger/index.ts";
import type { ScheduleOptions } from "../options.ts";
import { formIn } from "./domain.ts";
import { Distances, Edge, type End } from "./edge.ts";
import { addressOf, type Buffer, type Reference } from "./expression.ts";
import { Linear, type Variable } from "./linear.ts";
import { updateOf } from "./reductions.ts";
import { commonDepth, type Statement } from "./statement.ts";

/** What relating two references usually costs, and the most that it may. */
const PAIR_COST = 600;
const PAIR_LIMIT = 6000;

/**
 * The dependences between statements. `Legality` tells which runs of two accesses touch one element; this puts that in
 * terms of the statements' counters, and leaves out the runs that touch different copies of a temporary. Between
 * the pieces of statements that were cut into blocks, it knows only the dependences within one block.
 */
export class Dependences {
  private readonly edges = new Map<Statement, Map<Statement, readonly Edge[]>>();
  private readonly conflicts = new Map<Access, Map<Access, Conflict | undefined>>();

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

  conflictOf({ access: a }: Reference, { access: b }: Reference): Conflict | undefined {
    if (!a || !b) return undefined;
    const row = this.conflicts.get(a) ?? new Map<Access, Conflict | undefined>();
    this.conflicts.set(a, row);
    if (!row.has(b)) row.set(b, this.legality.conflicts(a, b, this.root));
    return row.get(b);
  }

  private find(a: Statement, b: Statement): Edge[] {
    if (commonDepth(a, b) === 0 && a.position >= b.position) return [];
    const endsOf = (statement: Statement): End[] =>
      statement.references.map((reference, i) => ({ statement, reference, isWrite: i === 0 }));
    const targets = endsOf(b);
    const [x, y] = [updateOf(a, this.options), updateOf(b, this.options)];
    // An update reads and writes at one address, so the same question comes up several times.
    const answers = new Map<string, Distances[]>();
    const edges = (source: End, target: End): Edge[] => {
      const [from, to] = [source.reference, target.reference];
      if (!this.mayAlias(from.buffer, to.buffer)) return [];
      const key = `${addressOf(from)} ${addressOf(to)}`;
      const found = answers.get(key) ?? this.relate(source, target);
      answers.set(key, found);
      const areUpdates = !!x?.references.includes(from) && !!y?.references.includes(to) && x.kind === y.kind;
      return found.map((each) => new Edge(source, target, areUpdates && a !== b && from.buffer === to.buffer, each));
    };
    return endsOf(a).flatMap((source) =>
      (source.isWrite ? targets : targets.slice(0, 1)).flatMap((target) => edges(source, target)),
    );
  }

  private relate(source: End, target: End): Distances[] {
    const budget = new Budget(this.budget.spend(PAIR_COST) ? PAIR_LIMIT : 0);
    const conflict = this.conflictOf(source.reference, target.reference);
    const [a, b] = [source.statement, target.statement];
    const blocks = a.blocks.filter((block) => b.loops.includes(block));
    // A parameter may add variables to the conflict's set, so all come before it is copied.
    const shared = new Map<Variable, LinearForm>();
    for (const variable of [...a.parameters, ...b.parameters])
      if (conflict && variable.parameter !== undefined && !shared.has(variable))
        shared.set(variable, conflict.source.forms(variable.parameter)[0]);
    const outer = conflict?.loops.filter(({ operation }) => operation === this.root).length ?? 0;
    const set = conflict?.within(outer) ?? new Polyhedron();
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
        const known = isShared ? shared : counters;
        const column = known.get(variable) ?? variableForm(set.addVariable());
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
    const pairs = distancesIn(set, gaps, budget);
    if (!pairs) return [];
    const found: Distances[] = [];
    for (let depth = 0; depth <= steps.length; depth++) {
      const isCarried = depth < steps.length;
      if (!isCarried && a.position >= b.position) break;
      const step = variableForm(common.length + depth);
      const ordered = isCarried ? pairs.clone().atLeast(step, 1) : pairs;
      if (!ordered.isEmpty(this.budget)) found.push(new Distances(depth, ordered, common, this.budget));
      if (isCarried) pairs.equal(step);
    }
    return found;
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
