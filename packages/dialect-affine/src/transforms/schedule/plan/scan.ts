import { Declined } from "../declined.ts";
import type { Dependences } from "../model/dependences.ts";
import { type Bound, boundsOf, type Domain, essential, implies, project } from "../model/domain.ts";
import { addressOf, formsOf, type Reference, restsOf, variablesOf } from "../model/expression.ts";
import { type Linear, tileConstraints, type Variable } from "../model/linear.ts";
import { reductionOf } from "../model/reductions.ts";
import type { Statement } from "../model/statement.ts";
import { fixedOf, type Header, isJammed, type Loop, type Node, statementsIn } from "../model/tree.ts";
import type { ScheduleOptions } from "../options.ts";
import type { Limit, PlanNode } from "./plan.ts";

/** What holds inside the loops and guards that have been planned so far. */
interface Context {
  readonly open: readonly Header[];
  readonly known: Domain;
  /** The addresses that a loop around keeps in registers. */
  readonly kept: ReadonlySet<string>;
}

/** The constraints of any of the domains that hold in all of them. */
function shared(domains: readonly Domain[], known: Domain): Domain {
  if (domains.length === 1) return domains[0];
  const candidates = new Map(domains.flat().map((constraint) => [constraint.key, constraint]));
  return [...candidates.values()].filter((each) => domains.every((domain) => implies([...domain, ...known], each)));
}

/** One end of the range that a counter has in any of the domains. `common` holds in all of them. */
export function limitOf(domains: readonly Domain[], common: Domain, variable: Variable, side: 1 | -1): Limit {
  const own = domains.map((domain) => boundsOf(domain, variable, side));
  const bounds = boundsOf(common, variable, side);
  const isCommon = ({ form, divisor }: Bound): boolean =>
    bounds.some((other) => other.form.key === form.key && other.divisor === divisor);
  const tighter = own.map((each) => each.filter((bound) => !isCommon(bound)));
  if (bounds.length > 0) {
    const isLoose = domains.length > 1 && tighter.every(({ length }) => length > 0);
    return isLoose ? tighter.map((each) => [...bounds, ...each]) : [bounds];
  }
  if (own.some(({ length }) => length === 0)) throw new Declined("a loop's bounds could not be worked out");
  return own;
}

/**
 * Gives each loop of a schedule the bounds that take in the domains of all its statements. What the bounds do not ensure
 * becomes a guard, as far out as it can stand.
 */
export class Scanner {
  constructor(
    private readonly dependences: Dependences,
    private readonly threaded: ReadonlySet<Loop>,
    private readonly options: ScheduleOptions,
  ) {}

  scan(nodes: readonly Node[], context: Context = { open: [], known: [], kept: new Set() }): PlanNode[] {
    return nodes.flatMap((node) => {
      if (node.kind === "loop") return this.loop(node, context);
      return guarded(essential(node.constraints, context.known), [node]);
    });
  }

  /** The points of the open loops at which a statement runs, or a few more if that is not exact. */
  private shadow(statement: Statement, open: readonly Header[]): { domain: Domain; isExact: boolean } {
    const outer = open.map(({ variable }) => variable);
    const tiles = outer.filter((variable) => !statement.loops.includes(variable)).flatMap(tileConstraints);
    return project(
      [...statement.constraints, ...tiles],
      (variable) => !!variable.parameter || outer.includes(variable),
    );
  }

  private loop(loop: Loop, context: Context): PlanNode[] {
    const { variable } = loop;
    const statements = statementsIn(loop);
    const open = [...context.open, loop];
    const domains = statements.map((statement) => this.shadow(statement, open).domain);
    const common = shared(domains, context.known);
    const conditions = essential(project(common, (other) => other !== variable).domain, context.known);
    const outside = [...context.known, ...conditions];
    const bounds = essential(
      common.filter((each) => each.coefficient(variable) !== 0),
      outside,
    );
    const kept = this.keptBy(loop, { ...context, known: outside });
    const inside = { open, known: [...outside, ...bounds], kept: new Set([...context.kept, ...kept.map(addressOf)]) };
    const [only] = loop.body;
    const own = domains.length > 1 ? domains.map((domain) => essential(domain, inside.known)) : domains;
    const reduces = loop.lanes > 1 && loop.body.length === 1 && only.kind === "statement";
    return guarded(conditions, [
      {
        ...loop,
        first: limitOf(own, bounds, variable, 1),
        last: limitOf(own, bounds, variable, -1),
        isThreaded: this.threaded.has(loop),
        kept,
        reduction: reduces ? reductionOf(only, variable, this.options) : undefined,
        body: this.scan(loop.body, inside),
      },
    ]);
  }

  /** The elements that a loop is sure to touch, always at the same address, and under no other name. */
  private keptBy(loop: Loop, { open, known, kept }: Context): Reference[] {
    if (this.threaded.has(loop)) return [];
    const statements = statementsIn(loop);
    const isOuter = (variable: Variable): boolean =>
      !!variable.parameter || open.some((each) => each.variable === variable);
    if (!statements.every(({ blocks }) => blocks.every(isOuter))) return [];
    const jammed = (form: Linear): number =>
      open.filter((each) => isJammed(each) && form.coefficient(each.variable)).length;
    const isStill = (reference: Reference): boolean =>
      restsOf(reference).length === 0 &&
      [...variablesOf(reference)].every(isOuter) &&
      formsOf(reference).every((form) => jammed(form) <= 1);
    const found = new Map<string, Reference>();
    for (const statement of statements) {
      const candidates = statement.references.filter((each) => isStill(each) && !kept.has(addressOf(each)));
      const shadow = candidates.length > 0 ? this.shadow(statement, open) : undefined;
      if (!shadow?.isExact || !shadow.domain.every((each) => implies(known, each))) continue;
      for (const reference of candidates) found.set(addressOf(reference), reference);
    }
    if (found.size === 0) return [];
    const hasThreads = (node: Node): boolean =>
      node.kind === "loop" && (this.threaded.has(node) || node.body.some(hasThreads));
    if (hasThreads(loop)) for (const { target } of statements) found.delete(addressOf(target));
    for (const { source, target } of this.dependences.among(statements, fixedOf(open))) {
      const addresses = [addressOf(source.reference), addressOf(target.reference)];
      if (addresses[0] !== addresses[1]) for (const address of addresses) found.delete(address);
    }
    return [...found.values()];
  }
}

function guarded(conditions: Domain, body: PlanNode[]): PlanNode[] {
  return conditions.length > 0 ? [{ kind: "guard", conditions, body }] : body;
}
