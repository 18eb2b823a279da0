import type { Attribute } from "../builtin/attribute.ts";
import { IsolatedFromAbove, KeepsConstants } from "../define/traits.ts";
import type { Block } from "../ir/block.ts";
import type { Operation } from "../ir/operation.ts";
import { constantOf } from "./fold.ts";

/** Keeps one op for each constant, at the start of the nearest region that nothing may be hoisted out of. */
export class ConstantPool {
  private readonly pools = new Map<Block, { constants: Map<Attribute, Operation[]>; last: Operation | undefined }>();

  constructor(private readonly root: Operation) {}

  /** Hoists a constant op, or replaces it with its twin. */
  add(op: Operation): void {
    const value = constantOf(op.results[0]);
    if (!value) return;
    const home = this.homeOf(op);
    const pool = this.pools.get(home) ?? { constants: new Map<Attribute, Operation[]>(), last: undefined };
    this.pools.set(home, pool);
    const known = pool.constants.get(value) ?? [];
    const twin = known.find(
      (each) => each.block === home && each.definition === op.definition && each.results[0].type === op.results[0].type,
    );
    if (twin) {
      if (twin !== op) op.replaceWith(twin.results);
      return;
    }
    pool.constants.set(value, [...known.filter((each) => each.block === home), op]);
    // A constant that follows the hoisted ones stays, so that canonical IR keeps its order.
    if (op.block === home && (!op.previous || op.previous === pool.last)) pool.last = op;
    else home.insert(op, home.first);
  }

  private homeOf(op: Operation): Block {
    let region = op.parentRegion!;
    for (let owner = region.parentOp!; owner !== this.root; owner = region.parentOp!) {
      if (owner.hasTrait(IsolatedFromAbove) || owner.hasTrait(KeepsConstants) || !owner.definition.isRegistered) break;
      region = owner.parentRegion!;
    }
    return region.entry;
  }
}
