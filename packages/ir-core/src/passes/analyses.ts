import type { Operation } from "../ir/operation.ts";

/** Computes facts about an operation. The function itself is the key under which they are cached. */
export type Analysis<Facts> = (op: Operation, analyses: Analyses) => Facts;

/** Keeps the results of analyses for as long as the IR does not change, so no pass has to say what it preserves. */
export class Analyses {
  private cache = new WeakMap<Operation, Map<Analysis<unknown>, unknown>>();
  private revision = -1;

  get<Facts>(analysis: Analysis<Facts>, op: Operation): Facts {
    if (this.revision !== op.context.revision) {
      this.cache = new WeakMap();
      this.revision = op.context.revision;
    }
    const results = this.cache.get(op) ?? new Map();
    this.cache.set(op, results);
    if (!results.has(analysis)) results.set(analysis, analysis(op, this));
    return results.get(analysis);
  }
}
