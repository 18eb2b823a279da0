import { addressesOf, type Box } from "./box.ts";
import { ATTRIBUTE } from "./box-layout.ts";
import type { Components } from "./components.ts";
import type { Procedures } from "./signatures.ts";

function overlaps(a: Box, b: Box): boolean {
  const [[aStart, aEnd], [bStart, bEnd]] = [a, b].map(({ base, axes, elementBytes }) =>
    axes.reduce(
      ([start, end], { extent, stride }) =>
        stride < 0 ? [start + (extent - 1) * stride, end] : [start, end + (extent - 1) * stride],
      [base, base + elementBytes],
    ),
  );
  return aStart < bEnd && bStart < aEnd;
}

/** Copies the bytes of the elements, as if all were read first. A scalar goes to every element, and a string is padded. */
export function copyElements(to: Box, from: Box): void {
  const { storage, count } = to;
  if (to.elementBytes === from.elementBytes && count === from.count && to.isContiguous && from.isContiguous) {
    storage.bytes.copyWithin(to.base, from.base, from.base + count * to.elementBytes);
  } else if (to.category === "character" && to.elementBytes > from.elementBytes) {
    const { values } = from;
    to.values = from.rank === 0 ? Array(count).fill(values[0]) : values;
  } else if (overlaps(to, from)) {
    const spare = storage.alloc(from.count * to.elementBytes);
    const copies = addressesOf(spare, [{ extent: from.count, stride: to.elementBytes }]);
    storage.copy(copies, from.addresses, to.elementBytes);
    storage.copy(to.addresses, copies, to.elementBytes);
    storage.host.free(spare);
  } else storage.copy(to.addresses, from.addresses, to.elementBytes);
}

export function assignment(components: Components): Procedures {
  /** `takesType` tells whether an allocatable gets the type and the length of the value. Memory is freed last, as the value may lie in it. */
  const assign = (to: Box, from: Box, takesType: boolean, stale: number[] = components.owned(to)): void => {
    const isRetyped = takesType && (to.type !== from.type || to.elementBytes !== from.elementBytes);
    if (from.base === 0 && from.count * from.elementBytes > 0)
      throw new Error("the right side of an assignment is not allocated");
    if (to.isAllocatable && (to.base === 0 || isRetyped || (from.rank > 0 && !to.conformsTo(from)))) {
      if (to.base === 0 && from.rank < to.rank)
        throw new Error("a scalar is assigned to an array that is not allocated");
      stale.push(to.base);
      if (takesType) to.setType(from);
      to.setBounds(from.rank > 0 ? from.axes : to.axes).allocate();
    }
    if (to.base === 0 && to.count * to.elementBytes > 0)
      throw new Error("the left side of an assignment is not allocated");
    to.requireShape(from, "the two sides of an array assignment");
    copyElements(to, from);
    components.clone(to);
    components.free(stale);
  };
  return {
    Assign: (to: Box, from: Box) => assign(to, from, to.category === "character"),
    AssignExplicitLengthCharacter: (to: Box, from: Box) => assign(to, from, false),
    AssignPolymorphic: (to: Box, from: Box) => assign(to, from, true),
    AssignTemporary: (to: Box, from: Box) => assign(to, from, to.base === 0, []),
    CopyInAssign(temporary: Box, variable: Box) {
      temporary.attribute = ATTRIBUTE.allocatable;
      copyElements(temporary.setType(variable).setBounds(variable.axes).allocate(), variable);
    },
    CopyOutAssign(variable: Box | undefined, temporary: Box) {
      if (variable) copyElements(variable, temporary);
      components.free([temporary.base]);
    },
    Initialize: (box: Box) => components.initialize(box),
    Destroy: (box: Box) => components.destroy(box),
    DestroyWithoutFinalization: (box: Box) => components.destroy(box),
  };
}
