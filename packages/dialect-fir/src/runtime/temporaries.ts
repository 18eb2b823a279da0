// Array constructors of unknown size, and the values that `forall` and `where` save before they assign any.

import { copyElements } from "./assignment.ts";
import { addressesOf, Box } from "./box.ts";
import type { Components } from "./components.ts";
import type { Procedures } from "./signatures.ts";
import type { Storage } from "./storage.ts";

interface Constructor {
  readonly array: Box;
  /** Whether its strings get the length of the first value. */
  takesLength: boolean;
  /** The program has allocated it at its full size. */
  readonly isSized: boolean;
  count: number;
  capacity: number;
}

interface Stack {
  readonly boxes: Pick<Box, "base" | "type" | "elementBytes" | "axes">[];
  readonly owned: number[];
}

export function temporaries(storage: Storage, components: Components): Procedures {
  const constructors = new Map<number, Constructor>();
  const stacks = new Map<number, Stack>();
  let lastStack = 0;

  /** Room for some more elements, and their addresses. */
  const extend = (vector: Constructor, count: number): Uint32Array => {
    const { array, count: start } = vector;
    vector.count += count;
    if (!vector.isSized) {
      const { base, elementBytes } = array;
      if (base === 0 || vector.count > vector.capacity) {
        vector.capacity = 2 * vector.count;
        array.base = storage.alloc(vector.capacity * elementBytes);
        storage.bytes.copyWithin(array.base, base, base + start * elementBytes);
        storage.host.free(base);
      }
      array.setBounds([{ extent: vector.count }]).save();
    } else if (vector.count > array.count) throw new Error("an array constructor has more values than its size");
    return addressesOf(array.base + start * array.elementBytes, [{ extent: count, stride: array.elementBytes }]);
  };
  const found = <T>(table: ReadonlyMap<number, T>, handle: number): T => {
    const entry = table.get(handle);
    if (!entry) throw new Error("a temporary is used before it is made");
    return entry;
  };
  const create = (): number => {
    stacks.set(++lastStack, { boxes: [], owned: [] });
    return lastStack;
  };
  const fetch = (handle: number, position: number, result: Box): void => {
    const saved = found(stacks, handle).boxes[position];
    [result.base, result.axes] = [saved.base, saved.axes];
    result.setType(saved).save();
  };
  const destroy = (handle: number): void => {
    components.free(found(stacks, handle).owned);
    stacks.delete(handle);
  };

  return {
    InitArrayConstructorVector(handle: number, array: Box, takesLength: boolean) {
      const isSized = array.base !== 0 || array.count > 0;
      if (!isSized) array.setBounds([{ extent: 0 }]).save();
      constructors.set(handle, { array, takesLength, isSized, count: 0, capacity: 0 });
    },
    PushArrayConstructorValue(handle: number, value: Box) {
      const vector = found(constructors, handle);
      const { array } = vector;
      if (vector.takesLength) array.elementBytes = value.elementBytes;
      vector.takesLength = false;
      if (vector.isSized && array.base === 0) array.allocate();
      const targets = extend(vector, value.count);
      if (array.elementBytes > value.elementBytes) {
        for (const [i, text] of value.values.entries()) storage.writer(array)(targets[i], text);
      } else storage.copy(targets, value.addresses, array.elementBytes);
      components.clone(array, targets);
    },
    PushArrayConstructorSimpleScalar(handle: number, value: number) {
      const vector = found(constructors, handle);
      if (vector.isSized && vector.array.base === 0) vector.array.allocate();
      storage.copy(extend(vector, 1), Uint32Array.of(value), vector.array.elementBytes);
    },
    CreateValueStack: create,
    CreateDescriptorStack: create,
    PushValue(handle: number, value: Box) {
      const { boxes, owned } = found(stacks, handle);
      const copy = new Box(storage, value.address).setBounds(value.axes);
      copy.base = storage.alloc(copy.count * copy.elementBytes);
      copyElements(copy, value);
      components.clone(copy);
      boxes.push(copy);
      for (const address of [copy.base, ...components.owned(copy)]) owned.push(address);
    },
    PushDescriptor: (handle: number, box: Box) => void found(stacks, handle).boxes.push(box),
    ValueAt: fetch,
    DescriptorAt: fetch,
    DestroyValueStack: destroy,
    DestroyDescriptorStack: destroy,
  };
}
