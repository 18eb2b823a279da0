import {
  type AttributeKind,
  arrayOf,
  count,
  DYNAMIC,
  I64,
  type Operation,
  sizeText,
  type Value,
  verifyMixed,
} from "@terrace-ir/ir-core";

/** For each dimension of a collapsed shape, the run of dimensions of the expanded shape that it stands for. */
export type Reassociation = readonly (readonly number[])[];

/** `[[0, 1], [2]]` */
export const ReassociationValue: AttributeKind<Reassociation> = arrayOf(arrayOf(I64));

export function collapsedShape(expanded: readonly number[], groups: Reassociation): number[] {
  return groups.map((group) =>
    group.some((d) => expanded[d] === DYNAMIC) ? DYNAMIC : group.reduce((product, d) => product * expanded[d], 1),
  );
}

/** The one reassociation that does `inner`, which is nearer to the expanded shape, and then `outer`. */
export function composeReassociations(outer: Reassociation, inner: Reassociation): Reassociation {
  return outer.map((group) => group.flatMap((d) => inner[d]));
}

/** Checks that `groups` takes the shape `expanded` to the shape `collapsed`. */
export function verifyReassociation(
  op: Operation,
  groups: Reassociation,
  expanded: readonly number[],
  collapsed: readonly number[],
): void {
  if (groups.length !== collapsed.length) {
    throw op.error(`expects ${count(collapsed.length, "group")} of dimensions, got ${groups.length}`);
  }
  if (collapsed.length === 0) {
    if (expanded.some((size) => size !== 1)) throw op.error("pairs rank 0 only with a shape whose sizes are all 1");
    return;
  }
  const listed = groups.flat();
  if (listed.length !== expanded.length || listed.some((d, i) => d !== i) || groups.some(({ length }) => !length)) {
    throw op.error(`expects its groups to list the dimensions from 0 to ${expanded.length - 1} in order`);
  }
  for (const [d, size] of collapsedShape(expanded, groups).entries()) {
    if (size !== collapsed[d]) {
      throw op.error(`expects collapsed dimension ${d} to have size ${sizeText(size)}, got ${sizeText(collapsed[d])}`);
    }
  }
}

/** Checks the `output_shape` of an op that expands to `shape`. */
export function verifyOutputShape(
  op: Operation,
  view: { readonly output_shape: readonly Value[]; readonly static_output_shape: readonly number[] },
  shape: readonly number[],
): void {
  const given = view.static_output_shape;
  if (given.length !== shape.length)
    throw op.error(`expects ${count(shape.length, "output size")}, got ${given.length}`);
  verifyMixed(op, "output size", view.output_shape, given);
  const d = shape.findIndex((size, i) => size !== DYNAMIC && size !== given[i]);
  if (d >= 0) throw op.error(`has the output size ${sizeText(given[d])} for dimension ${d}, whose size is ${shape[d]}`);
}

/** The source of `inverse`, a reshape in the other direction, if a reshape by `groups` to `shape` only undoes it. */
export function undoneReshape(
  inverse: { readonly src: Value; readonly reassociation: Reassociation } | undefined,
  groups: Reassociation,
  shape: readonly number[],
): Value | undefined {
  // Two dynamic sizes in one group could have been split in another way.
  const expands = shape.length > groups.length;
  if (expands && groups.some((group) => group.filter((d) => shape[d] === DYNAMIC).length > 1)) return undefined;
  return inverse?.reassociation.every((group, i) => group.length === groups[i]?.length) ? inverse.src : undefined;
}
