import type { Slice } from "@terrace-ir/dialect-std";
import { constantIndex } from "@terrace-ir/ir-core";
import { box, sameSlice } from "../ir/tensor/index.ts";

/** Exactly which memory a tensor will lie in, up to a name. Two tensors with one place have one buffer. */
export interface Place {
  /** The place that this is a box of. */
  readonly parent?: Place;
  readonly slice?: Slice;
}

/** The place of a view: a box of its parent, or without a slice some other arrangement of it. */
export function placeIn(parent: Place, slice: Slice | undefined): Place {
  const isAll = slice && parent.slice && sameSlice(slice, box(parent.slice.sizes));
  return isAll ? parent : { parent, slice };
}

export function samePlace(a: Place | undefined, b: Place | undefined): boolean {
  while (a !== b) {
    if (!(a?.slice && b?.slice && sameSlice(a.slice, b.slice))) return false;
    [a, b] = [a.parent, b.parent];
  }
  return true;
}

/** How far up places are compared. Deeper boxes are taken to overlap. */
const MAX_DEPTH = 16;

function enclosing(place: Place): Place[] {
  const all: Place[] = [];
  for (let each: Place | undefined = place; each && all.length < MAX_DEPTH; each = each.parent) all.push(each);
  return all;
}

export function isWithin(inner: Place, outer: Place): boolean {
  return enclosing(inner).some((each) => samePlace(each, outer));
}

/** The first and the last subscript of a slice in one dimension, if they are constants. */
function span({ offsets, sizes, strides }: Slice, d: number): [number, number] {
  const [offset, size, stride] = [offsets[d], sizes[d], strides[d]].map(constantIndex);
  if (offset === undefined || stride === undefined || stride < 0) return [-Infinity, Infinity];
  return [offset, size === undefined ? Infinity : offset + (size - 1) * stride];
}

function areApart(a: Slice, b: Slice): boolean {
  return a.offsets.some((_, d) => span(a, d)[1] < span(b, d)[0] || span(b, d)[1] < span(a, d)[0]);
}

/** Whether two places are known to share no element. */
export function areDisjoint(a: Place, b: Place): boolean {
  return enclosing(a).some((x) =>
    enclosing(b).some((y) => x.slice && y.slice && samePlace(x.parent, y.parent) && areApart(x.slice, y.slice)),
  );
}
