import { memref } from "@terrace-ir/dialect-std";
import { Builder } from "@terrace-ir/ir-core";
import type { Legality } from "../../analysis/legality.ts";
import { OVER_BUDGET, opText } from "../../analysis/obstacle.ts";
import * as affine from "../../ir/index.ts";
import { Declined } from "./declined.ts";
import type { Nest } from "./lift/lift.ts";
import { privatize } from "./lift/privatize.ts";
import type { Dependences } from "./model/dependences.ts";
import type { Buffer } from "./model/expression.ts";
import { Linear, newVariable } from "./model/linear.ts";
import type { Statement } from "./model/statement.ts";
import type { ScheduleOptions } from "./options.ts";
import type { Plan } from "./plan/plan.ts";
import { Scanner } from "./plan/scan.ts";
import { planStorage } from "./plan/storage.ts";
import { Search } from "./search/search.ts";

function sizesOf({ memref: array }: Buffer, b: Builder): Linear[] {
  const sizes = array ? memref.sizes(b, array) : [];
  return sizes.map((size) => Linear.of(typeof size === "number" ? size : newVariable({ parameter: size })));
}

/** Consecutive nests, with their scratch buffers made private. */
export function privatized(nests: readonly Nest[], legality: Legality): Nest[] {
  const lifted = nests.flatMap(({ statements }) => statements);
  const all = privatize(lifted, legality, (buffer, { nest }) => sizesOf(buffer, Builder.before(nest[0].operation)));
  return nests.map((nest) => {
    const positions = new Set(nest.statements.map(({ position }) => position));
    return { ...nest, statements: all.filter(({ position }) => positions.has(position)) };
  });
}

/** Decides how to run some statements. It throws `Declined` if it finds no way. */
export function planFor(statements: readonly Statement[], dependences: Dependences, options: ScheduleOptions): Plan {
  if (statements.length === 0) return { nodes: [], temporaries: new Map() };
  for (const { source, depth, target } of dependences.among(statements, [])) {
    const carrier = source.statement.nest[depth]?.operation;
    if (options.threads > 1 && affine.Parallel.is(carrier) && carrier === target.statement.nest[depth]?.operation) {
      throw new Declined(`${opText(carrier)} says that it is parallel, which the analysis cannot confirm`);
    }
  }
  const search = new Search(statements, dependences, options);
  const schedule = search.best({ statements, open: [] });
  if (!schedule) throw new Declined(dependences.budget.isSpent ? OVER_BUDGET.reason : "no legal schedule was found");
  const threaded = new Set(search.costs.of(schedule, []).threaded);
  const nodes = new Scanner(dependences, threaded, options).scan(schedule);
  return { nodes, temporaries: planStorage(nodes) };
}
