// What the components of derived types need: default values, and memory of their own for the allocatable ones.
// Types may be recursive, so no function here is.

import { addressesOf, Box } from "./box.ts";
import type { Component } from "./box-layout.ts";
import { type Storage, stringBytes } from "./storage.ts";

/** The components of a type that hold no further ones, and those with a default value, with offsets from its start. */
function leaves(storage: Storage, type: number): Component[] {
  return (storage.derived(type)?.components ?? []).flatMap((component) => {
    if (component.attribute || !storage.derived(component.type)) return component;
    const { offset, count, elementBytes, initial } = component;
    const inner = leaves(storage, component.type);
    const starts = Array.from(addressesOf(offset, [{ extent: count, stride: elementBytes }]));
    const parts = starts.flatMap((start) => inner.map((leaf) => ({ ...leaf, offset: start + leaf.offset })));
    return initial === undefined ? parts : [...parts, component];
  });
}

interface Needs {
  readonly defaults: readonly (readonly [offset: number, bytes: Uint8Array])[];
  /** The offsets of the boxes of allocatables. */
  readonly allocatables: readonly number[];
}

export class Components {
  private readonly needs = new Map<number, Needs>();

  constructor(private readonly storage: Storage) {}

  private of(type: number): Needs {
    const known = this.needs.get(type);
    if (known) return known;
    const all = leaves(this.storage, type);
    const needs: Needs = {
      defaults: all.flatMap(({ offset, initial }) =>
        initial === undefined ? [] : [[offset, stringBytes(initial)] as const],
      ),
      allocatables: all.filter(({ attribute }) => attribute === "allocatable").map(({ offset }) => offset),
    };
    this.needs.set(type, needs);
    return needs;
  }

  initialize(box: Box): void {
    const { defaults } = this.of(box.type);
    const { bytes } = this.storage;
    for (const address of defaults.length > 0 ? box.addresses : []) {
      for (const [offset, value] of defaults) bytes.set(value, address + offset);
    }
  }

  /** The allocatable components of some elements that are allocated. */
  allocated(box: Box, addresses?: Uint32Array): Box[] {
    const { allocatables } = this.of(box.type);
    if (allocatables.length === 0 || box.base === 0) return [];
    return Array.from(addresses ?? box.addresses)
      .flatMap((address) => allocatables.map((offset) => new Box(this.storage, address + offset)))
      .filter(({ base }) => base !== 0);
  }

  /** The addresses of all the memory that the components of an array own, at any depth. */
  owned(box: Box): number[] {
    const found = this.allocated(box);
    for (const each of found) for (const inner of this.allocated(each)) found.push(inner);
    return found.map(({ base }) => base);
  }

  free(addresses: readonly number[]): void {
    for (const address of addresses) this.storage.host.free(address);
  }

  /** Deallocates the allocatable components. */
  destroy(box: Box): void {
    const owned = this.owned(box);
    for (const component of this.allocated(box)) {
      component.base = 0;
      component.save();
    }
    this.free(owned);
  }

  /** Gives elements that were copied byte by byte their own copies of the allocatable components. */
  clone(box: Box, addresses?: Uint32Array): void {
    const pending = this.allocated(box, addresses);
    for (const each of pending) {
      const { base } = each;
      each.allocate();
      this.storage.bytes.copyWithin(each.base, base, base + each.count * each.elementBytes);
      for (const inner of this.allocated(each)) pending.push(inner);
    }
  }
}
