import type { Edge } from "../model/edge.ts";
import type { Statement } from "../model/statement.ts";

type Links = ReadonlyMap<Statement, ReadonlySet<Statement>>;

function closure(start: Iterable<Statement>, links: Links): Set<Statement> {
  const reached = new Set(start);
  for (const statement of reached) for (const next of links.get(statement) ?? []) reached.add(next);
  return reached;
}

/** Some statements, and the dependences among them that the loops around have not settled. */
export class Graph {
  private readonly successors = new Map<Statement, Set<Statement>>();
  private readonly predecessors = new Map<Statement, Set<Statement>>();

  constructor(
    readonly statements: readonly Statement[],
    private readonly edges: readonly Edge[],
  ) {
    for (const statement of statements) {
      this.successors.set(statement, new Set());
      this.predecessors.set(statement, new Set());
    }
    for (const { source, target } of edges.filter(({ commutes }) => !commutes)) {
      this.successors.get(source.statement)?.add(target.statement);
      this.predecessors.get(target.statement)?.add(source.statement);
    }
  }

  edgesWithin(group: readonly Statement[]): readonly Edge[] {
    if (group.length === this.statements.length) return this.edges;
    const members = new Set(group);
    return this.edges.filter(({ source, target }) => members.has(source.statement) && members.has(target.statement));
  }

  /** The statements that must share a loop if these do: all that lie on a path from one of them to another. */
  hull(group: readonly Statement[]): Statement[] {
    const [later, earlier] = [closure(group, this.successors), closure(group, this.predecessors)];
    return this.statements.filter((statement) => later.has(statement) && earlier.has(statement));
  }

  /** The statements to run before a hull, and those to run after it. One that is free keeps its side of the source. */
  around(hull: readonly Statement[]): [Statement[], Statement[]] {
    const later = closure(hull, this.successors);
    const early = this.statements.filter((statement) => !later.has(statement) && statement.position < hull[0].position);
    const earlier = closure([...hull, ...early], this.predecessors);
    const others = this.statements.filter((statement) => !hull.includes(statement));
    return [others.filter((each) => earlier.has(each)), others.filter((each) => !earlier.has(each))];
  }
}
