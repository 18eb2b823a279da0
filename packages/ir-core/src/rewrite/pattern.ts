import { type AnyOpDefinition, OpDefinition, type OpMatcher } from "../define/op.ts";
import type { Trait } from "../define/trait.ts";
import { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import { Value } from "../ir/value.ts";

/**
 * What a rewrite did. Values replace the op's results, and the op is erased; `true` says that the rewrite changed the
 * IR itself; `false` or nothing says that it declined, which it must do before it changes anything.
 */
export type Rewritten = Value | readonly Value[] | boolean | undefined;

export interface Pattern {
  /** The one kind of op that the pattern applies to, if there is one. */
  readonly root: AnyOpDefinition | undefined;
  /** Rewrites the op, and says whether it did. */
  apply(op: Operation): boolean;
}

/** A rewrite of the ops of one definition or interface. Its builder stands before the op. */
export function pattern<View>(kind: OpMatcher<View>, rewrite: (view: View, b: Builder) => Rewritten): Pattern {
  return {
    root: kind instanceof OpDefinition ? kind : undefined,
    apply(op) {
      const view = kind.match(op);
      const rewritten = view !== undefined && rewrite(view, Builder.before(op));
      if (!rewritten) return false;
      if (rewritten !== true) op.replaceWith(rewritten instanceof Value ? [rewritten] : rewritten);
      return true;
    },
  };
}

/** Selects the ops that have a trait, for `pattern` and `collect`. */
export function withTrait(trait: Trait): OpMatcher<Operation> {
  return { match: (op) => (op?.hasTrait(trait) ? op : undefined) };
}

/** Patterns by the op that they apply to. Earlier ones are tried first, and those for one op before general ones. */
export class PatternSet {
  private readonly byRoot = new Map<AnyOpDefinition, Pattern[]>();
  private readonly general: Pattern[] = [];

  constructor(patterns: readonly Pattern[]) {
    for (const each of patterns) {
      if (!each.root) this.general.push(each);
      else this.byRoot.set(each.root, [...(this.byRoot.get(each.root) ?? []), each]);
    }
  }

  apply(op: Operation): boolean {
    const own = this.byRoot.get(op.definition);
    if (own) for (const each of own) if (each.apply(op)) return true;
    for (const each of this.general) if (each.apply(op)) return true;
    return false;
  }
}
