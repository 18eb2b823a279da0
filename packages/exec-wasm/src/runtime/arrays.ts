import type { Descriptor, ResidentArray, ShapedArray, TypedArray } from "@terrace-ir/dialect-std/abi";
import { ARRAY_CLASSES, type Heap, HeapArray, isShape, product } from "./heap.ts";
import type { MemRefPart } from "./image.ts";
import { describe } from "./values.ts";

function contiguousStrides(shape: readonly number[]): number[] {
  const strides = shape.map(() => 1);
  for (let i = shape.length - 1; i > 0; i--) strides[i - 1] = strides[i] * shape[i];
  return strides;
}

function elementBytes({ element, lanes }: MemRefPart): number {
  return lanes * ARRAY_CLASSES[element].BYTES_PER_ELEMENT;
}

/** An integer type says nothing of signs, so either array of its width will do. */
function fitsElement(data: unknown, { element }: MemRefPart): data is TypedArray {
  if (!ArrayBuffer.isView(data)) return false;
  if (data.constructor === ARRAY_CLASSES[element]) return true;
  const [given, wanted] = [Object.prototype.toString.call(data).slice(8, -1), ARRAY_CLASSES[element].name];
  const signless = (name: string): string => name.replace("Uint", "Int").replace("Clamped", "");
  return signless(given) === signless(wanted) || (element === "f16" && given === "Float16Array");
}

/** The shape of a bare typed array, from the sizes that the type knows. */
function inferShape(length: number, { shape = [null], lanes }: MemRefPart): number[] {
  const known = product(shape.map((size) => size ?? 1)) * lanes;
  const unknown = shape.filter((size) => size === null).length;
  if (unknown > 1) throw new TypeError("has several sizes that are not fixed, so it must be given as { data, shape }");
  if (unknown === 0 ? length !== known : length % known > 0)
    throw new RangeError(`must have ${unknown === 0 ? "" : "a multiple of "}${known} elements, got ${length}`);
  return shape.map((size) => size ?? (known && length / known));
}

function dataOf(array: { readonly data: unknown }): unknown {
  try {
    return array.data;
  } catch (error) {
    throw new TypeError(`cannot be read: ${error instanceof Error ? error.message : error}`);
  }
}

/** Holds a JavaScript value against a memref's type. */
export function shapedArgument(value: unknown, part: MemRefPart): ShapedArray {
  const isObject = typeof value === "object" && value !== null;
  const data = isObject && "data" in value ? dataOf(value) : value;
  if (!fitsElement(data, part))
    throw new TypeError(
      `must be ${describe(new ARRAY_CLASSES[part.element](0))}, alone or as { data, shape }, got ${describe(data)}`,
    );
  const shape = isObject && "shape" in value ? value.shape : inferShape(data.length, part);
  if (!isShape(shape)) throw new TypeError(`must have a shape of whole numbers from 0 up, got ${shape}`);
  if (part.shape && part.shape.length !== shape.length)
    throw new RangeError(`must have rank ${part.shape.length}, got the shape [${shape.join(", ")}]`);
  const wrong = part.shape?.findIndex((size, dimension) => size !== null && size !== shape[dimension]) ?? -1;
  if (wrong >= 0)
    throw new RangeError(`must have size ${part.shape?.[wrong]} in dimension ${wrong}, got ${shape[wrong]}`);
  if (data.length !== product(shape) * part.lanes)
    throw new RangeError(
      `has the shape [${shape.join(", ")}], so it must have ${product(shape) * part.lanes} elements, got ${data.length}`,
    );
  if (
    part.layout?.strides.some((stride, i) => stride !== null && shape[i] > 1 && stride !== contiguousStrides(shape)[i])
  )
    throw new RangeError("has strides that no contiguous array has");
  return { data, shape };
}

export function descriptorOf(address: number, sizes: readonly number[], part: MemRefPart): Descriptor {
  const offset = part.layout?.offset ?? 0;
  const aligned = (address - offset * elementBytes(part)) >>> 0;
  return { allocated: 0, aligned, offset, sizes, strides: contiguousStrides(sizes) };
}

/** How many of the last dimensions lie together without gaps. */
function contiguousRank({ sizes, strides }: Descriptor): number {
  const expected = contiguousStrides(sizes);
  return sizes.length - 1 - sizes.findLastIndex((size, i) => size !== 1 && strides[i] !== expected[i]);
}

function firstAddress({ aligned, offset }: Descriptor, part: MemRefPart): number {
  return (aligned + offset * elementBytes(part)) >>> 0;
}

function gather(into: TypedArray, descriptor: Descriptor, part: MemRefPart, heap: Heap): void {
  if (into.length === 0) return;
  const { sizes, strides } = descriptor;
  const outerRank = sizes.length - contiguousRank(descriptor);
  const run = product(sizes.slice(outerRank)) * elementBytes(part);
  const [bytes, { buffer }] = [new Uint8Array(into.buffer, into.byteOffset, into.byteLength), heap];
  let filled = 0;
  const visit = (dimension: number, address: number): void => {
    if (dimension === outerRank) {
      bytes.set(new Uint8Array(buffer, address, run), filled);
      filled += run;
    } else {
      for (let i = 0; i < sizes[dimension]; i++)
        visit(dimension + 1, address + i * strides[dimension] * elementBytes(part));
    }
  };
  visit(0, firstAddress(descriptor, part));
}

export function copiedResult(descriptor: Descriptor, part: MemRefPart, heap: Heap): ShapedArray {
  const data = new ARRAY_CLASSES[part.element](product(descriptor.sizes) * part.lanes);
  gather(data, descriptor, part, heap);
  return { data, shape: descriptor.sizes };
}

/** A result that stays in memory. It takes its allocation out of `owned` where it can keep it, and is a copy otherwise. */
export function residentResult(
  descriptor: Descriptor,
  part: MemRefPart,
  heap: Heap,
  owned: Set<number>,
): ResidentArray {
  const { allocated, sizes: shape } = descriptor;
  if (contiguousRank(descriptor) === shape.length && allocated !== 0 && owned.delete(allocated)) {
    const address = firstAddress(descriptor, part);
    return new HeapArray<TypedArray>(heap, ARRAY_CLASSES[part.element], {
      address,
      allocated,
      shape,
      lanes: part.lanes,
    });
  }
  const copy = heap.allocArray(part.element, shape, part.lanes);
  gather(copy.data, descriptor, part, heap);
  return copy;
}
