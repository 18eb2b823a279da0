import type { Operation, Use, Value } from "@terrace-ir/ir-core";
import { Bufferizable } from "../ir/bufferization/index.ts";
import { areDisjoint, isWithin, type Place, placeIn, samePlace } from "./places.ts";
import type { Read, TensorUses } from "./tensor-uses.ts";
import type { Timeline } from "./timeline.ts";

/** A value whose contents lie in an allocation. */
interface Tenant {
  readonly place: Place;
  readonly reads: readonly Read[];
}

/** The birth of memory that was there before the function started. */
export const FOREIGN = -1;

/** Memory that no other allocation overlaps. */
export class Allocation {
  /** The values defined so far that may lie here. Those that nothing reads any more are dropped on the way. */
  readonly tenants: Tenant[] = [];
  /** How many loops or operands are using it under another name. */
  loans = 0;
  isWritten = false;

  /** `birth` is the earliest point of the timeline at which the memory may have been allocated. */
  constructor(
    readonly birth: number,
    public isWritable = true,
  ) {}
}

/** Where a tensor will lie. */
export interface Storage {
  /** It lies in one of these. */
  readonly allocations: readonly Allocation[];
  readonly place: Place;
  /** False for `tensor.empty` and its views, which any write may go over. */
  readonly hasContents: boolean;
}

export function newStorage(birth: number, isWritable = true, hasContents = true): Storage {
  return { allocations: [new Allocation(birth, isWritable)], place: {}, hasContents };
}

/** Where the tensors seen so far lie, and which operands get a copy instead. It must see ops in timeline order. */
export class StorageMap {
  /** For each operand that gets a new buffer, whether the contents must be copied into it. */
  readonly copies = new Map<Use, boolean>();
  private readonly storages = new Map<Value, Storage>();

  constructor(
    private readonly timeline: Timeline,
    private readonly uses: TensorUses,
  ) {}

  has(value: Value): boolean {
    return this.storages.has(value);
  }

  of(value: Value): Storage {
    return this.storages.get(value) ?? newStorage(FOREIGN, false);
  }

  define(value: Value, storage: Storage): void {
    this.storages.set(value, storage);
    const tenant = { place: storage.place, reads: storage.hasContents ? this.uses.readsOf(value) : [] };
    if (tenant.reads.length > 0) for (const { tenants } of storage.allocations) tenants.push(tenant);
  }

  /** Gives an operand a new buffer. */
  copy(use: Use): Storage {
    const { hasContents } = this.of(use.value);
    this.copies.set(use, hasContents && this.uses.isReading(use));
    return newStorage(this.timeline.start(use.owner), true, hasContents);
  }

  /**
   * The storage that an op may overwrite for an operand: the operand's own, if that was born at `since` or later and
   * nothing will read what `place` holds now, or else a copy.
   */
  claim(use: Use, since: number, place: Place = this.of(use.value).place): Storage {
    return this.isFree(use, since, place) ? this.of(use.value) : this.copy(use);
  }

  /** Copies a small operand of an op, where that alone lets the op claim a large one. */
  preferCopying(small: Use | undefined, large: Use, since: number, place: Place): void {
    if (!small || small === large || this.isFree(large, since, place)) return;
    this.copy(small);
    if (!this.isFree(large, since, place)) this.copies.delete(small);
  }

  private isFree(use: Use, since: number, place: Place): boolean {
    return this.of(use.value).allocations.every(
      (each) => each.isWritable && each.loans === 0 && each.birth >= since && !this.isNeeded(each, use, place),
    );
  }

  private isNeeded({ tenants }: Allocation, write: Use, place: Place): boolean {
    const now = this.timeline.start(write.owner);
    for (let i = tenants.length - 1; i >= 0; i--) {
      const tenant = tenants[i];
      if (tenant.reads[0].until < now) {
        tenants.splice(i, 1);
        continue;
      }
      for (const read of tenant.reads) {
        if (read.until < now) break;
        if (this.sees(read, tenant, write, place)) return true;
      }
    }
    return false;
  }

  /** Whether a read that is not over yet could see a write. */
  private sees({ use, repetition }: Read, tenant: Tenant, write: Use, written: Place): boolean {
    const op: Operation = write.owner;
    if (areDisjoint(tenant.place, written)) return false;
    if (repetition && repetition.start <= this.timeline.start(op)) return true;
    if (use === write || this.timeline.areExclusive(use.owner, op)) return false;
    if (use.owner === op) {
      if (this.copies.has(use)) return false;
      if (samePlace(tenant.place, written) && Bufferizable.match(op)?.isElementwise?.(use, write)) return false;
    }
    const { slice, replaces } = this.uses.access(use);
    if (replaces) return !isWithin(written, placeIn(tenant.place, replaces.slice));
    return !(slice && areDisjoint(written, placeIn(tenant.place, slice)));
  }
}
