import * as fir from "@terrace-ir/dialect-fir/fir";
import { arith, llvm } from "@terrace-ir/dialect-std";
import { flatten, sizeOf, structLayout } from "@terrace-ir/dialect-std/abi";
import {
  Builder,
  DYNAMIC,
  indexType,
  MemRefType,
  type Operation,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { atEntry } from "./arguments.ts";

/** The address in a box, as a reference to a type. */
export function addressIn(b: Builder, box: Value, type: Type): Value {
  return fir.convert(b, b.value(fir.BoxAddr, { val: box, res: fir.ref(fir.referent(box.type)) }), type);
}

/**
 * Describes what a box describes as an unranked memref of `item`, in the two values that the ABI has for one. The
 * dimensions are reversed, so that Fortran's order is row-major. An element of several items, such as a complex number or a
 * string, is one more dimension.
 */
export function descriptorOf(b: Builder, call: Operation, box: Value, item: Type): Value[] {
  const extents = fir.extentsOf(box.type);
  if (extents.length === 0 && fir.SequenceType.is(fir.referent(box.type)))
    throw new TerraceError("an array of assumed rank cannot go to other images: use 'select rank' first", b.location);
  const inItems = (bytes: Value): Value => arith.divsi(b, bytes, arith.index(b, sizeOf(item)));
  const dimensions = [...extents.keys()].reverse().map((dimension): { size: Value; stride: Value } => {
    const { extent, byteStride } = b.create(fir.BoxDims, { val: box, dim: arith.index(b, dimension) });
    return { size: extent, stride: inItems(byteStride) };
  });
  if (fir.scalarOf(box.type) !== item)
    dimensions.push({
      size: inItems(b.value(fir.BoxEleSize, { val: box, res: indexType })),
      stride: arith.index(b, 1),
    });

  const type = MemRefType.get(
    dimensions.map(() => DYNAMIC),
    item,
  );
  const { size, offsets } = structLayout(flatten(type));
  const entry = atEntry(Builder.before(call));
  const descriptor = llvm.alloca(entry, arith.index(entry, size));
  const members = [
    ...[llvm.nullPointer(b), addressIn(b, box, llvm.ptr), arith.index(b, 0)],
    ...dimensions.map(({ size }) => size),
    ...dimensions.map(({ stride }) => stride),
  ];
  for (const [i, member] of members.entries()) llvm.store(b, member, llvm.gep(b, descriptor, offsets[i]));
  return [arith.index(b, dimensions.length), descriptor];
}
