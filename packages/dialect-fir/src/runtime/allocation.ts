import { copyElements } from "./assignment.ts";
import { type Box, intrinsicType, product } from "./box.ts";
import { BOX, CATEGORIES, typeCode } from "./box-layout.ts";
import type { Components } from "./components.ts";
import type { Procedures } from "./signatures.ts";
import type { ElementType, Storage } from "./storage.ts";

/** Flang's values of `stat=`, each with its message. */
const FAILURES = {
  notAllocated: [11, "the object is not allocated"],
  allocated: [12, "the object is already allocated"],
  outOfMemory: [19, "there is not enough memory"],
  same: [109, "the arguments of move_alloc are the same"],
  notWhole: [110, "the pointer's target is not a whole object that was allocated through a pointer"],
} as const;

type Failure = keyof typeof FAILURES;

function status(failure: Failure | undefined, hasStat: boolean, errmsg: Box | undefined): number {
  if (!failure) return 0;
  const [stat, message] = FAILURES[failure];
  if (!hasStat) throw new Error(message);
  if (errmsg) errmsg.values = [message];
  return stat;
}

export function allocation(storage: Storage, components: Components): Procedures {
  /** What a `fir.type_desc` stands for. Null is `class(*)`. */
  const describedType = (descriptor: number): ElementType => {
    const type = descriptor && storage.host.view.getUint32(descriptor + BOX.type, true);
    return { type, elementBytes: storage.derived(type)?.bytes ?? 0 };
  };
  const pointerTargets = new Map<number, number>();

  /** An allocatable that is allocated stays as it is, so that the allocation which follows can fail. */
  const prepare = (box: Box, element: ElementType, axes: Box["axes"]): void => {
    if (box.isAllocatable && box.base !== 0) return;
    box.base = 0;
    box.setType(element).setBounds(axes).save();
  };
  const unshaped = (rank: number): Box["axes"] => Array(rank).fill({ lower: 1, extent: 0, stride: 0 });

  const allocate = (box: Box, source?: Box): Failure | undefined => {
    if (box.isAllocatable && box.base !== 0) return "allocated";
    try {
      box.allocate();
    } catch {
      return "outOfMemory";
    }
    if (!box.isAllocatable) pointerTargets.set(box.base, box.count * box.elementBytes);
    if (source) {
      box.requireShape(source, "the object and the source of an allocation");
      copyElements(box, source);
      components.clone(box);
    } else components.initialize(box);
    return undefined;
  };

  const deallocate = (box: Box, declared: ElementType = box): Failure | undefined => {
    if (box.base === 0) return "notAllocated";
    if (!box.isAllocatable && pointerTargets.get(box.base) !== box.count * box.elementBytes) return "notWhole";
    pointerTargets.delete(box.base);
    components.free([...components.owned(box), box.base]);
    box.base = 0;
    box.setType(declared).save();
    return undefined;
  };

  const point = (pointer: Box, target: Box, axes: Box["axes"]): void => {
    pointer.base = target.base;
    pointer.axes = axes;
    pointer.save();
  };
  const remap = (pointer: Box, target: Box, bounds: Box): void => {
    const { numbers } = bounds;
    const ranges = pointer.axes.map((_, d) => ({
      lower: numbers[2 * d],
      extent: numbers[2 * d + 1] - numbers[2 * d] + 1,
    }));
    pointer.setBounds(ranges, target.axes[0]?.stride);
    if (product(pointer.extents) > target.count)
      throw new Error(`the pointer has ${pointer.count} elements, and its target only ${target.count}`);
    point(pointer, target, pointer.axes);
  };

  const forBoth = {
    Intrinsic: (box: Box, category: number, kind: number, rank: number) =>
      prepare(box, intrinsicType(CATEGORIES[category], kind), unshaped(rank)),
    Character: (box: Box, length: number, kind: number, rank: number) =>
      prepare(box, { type: typeCode("character", kind), elementBytes: Math.max(length, 0) * kind }, unshaped(rank)),
    Derived: (box: Box, descriptor: number, rank: number) => prepare(box, describedType(descriptor), unshaped(rank)),
  };
  const statements = {
    ApplyMold: (box: Box, mold: Box, rank: number) =>
      prepare(box, mold, mold.rank === rank ? mold.axes : unshaped(rank)),
    SetBounds(box: Box, d: number, lower: number, upper: number) {
      if (!box.isAllocatable || box.base === 0)
        box.setBounds(box.axes.with(d, { lower, extent: upper - lower + 1, stride: 0 })).save();
    },
    Allocate: (box: Box, hasStat: boolean, errmsg?: Box) => status(allocate(box), hasStat, errmsg),
    AllocateSource: (box: Box, source: Box, hasStat: boolean, errmsg?: Box) =>
      status(allocate(box, source), hasStat, errmsg),
    Deallocate: (box: Box, hasStat: boolean, errmsg?: Box) => status(deallocate(box), hasStat, errmsg),
    DeallocatePolymorphic: (box: Box, declared: number, hasStat: boolean, errmsg?: Box) =>
      status(deallocate(box, describedType(declared)), hasStat, errmsg),
  };
  const named = (procedures: Procedures, ...patterns: string[]): Procedures =>
    Object.fromEntries(
      patterns.flatMap((pattern) => Object.entries(procedures).map(([name, run]) => [pattern.replace("*", name), run])),
    );

  return {
    ...named(forBoth, "AllocatableInit*ForAllocate", "PointerNullify*"),
    ...named(statements, "Allocatable*", "Pointer*"),
    MoveAlloc(to: Box, from: Box, declared: number, hasStat: boolean, errmsg?: Box) {
      if (to.base !== 0 && to.base === from.base) return status("same", hasStat, errmsg);
      // The source may be a component of what is deallocated.
      const { base, type, elementBytes } = from;
      from.base = 0;
      from.setType(declared ? describedType(declared) : from).save();
      deallocate(to);
      to.base = base;
      to.setType({ type, elementBytes }).setBounds(from.axes).save();
      return 0;
    },
    PointerAssociate: (pointer: Box, target: Box) => point(pointer.setType(target), target, target.axes),
    PointerAssociateLowerBounds(pointer: Box, target: Box, { numbers }: Box) {
      point(
        pointer.setType(target),
        target,
        target.axes.map((axis, d) => ({ ...axis, lower: numbers[d] })),
      );
    },
    PointerAssociateRemapping: (pointer: Box, target: Box, bounds: Box) =>
      remap(pointer.setType(target), target, bounds),
    PointerAssociateRemappingMonomorphic: remap,
    PointerIsAssociatedWith(pointer: Box, target?: Box) {
      if (!target || pointer.base === 0) return pointer.base !== 0;
      const hasSameSteps =
        pointer.conformsTo(target) &&
        pointer.axes.every(({ extent, stride }, d) => extent === 1 || stride === target.axes[d].stride);
      return pointer.base === target.base && pointer.count > 0 && hasSameSteps;
    },
    SameTypeAs: (a: Box, b: Box) => a.type === b.type && a.type !== 0,
    ExtendsTypeOf(a: Box, mold: Box) {
      let type: number | undefined = a.type;
      while (type !== undefined && type !== mold.type) type = storage.derived(type)?.parent;
      return type !== undefined || mold.type === 0;
    },
  };
}
