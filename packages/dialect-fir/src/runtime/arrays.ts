// The intrinsics that ask about arrays or rearrange their elements.

import { addressesOf, type Box, intrinsicType, product } from "./box.ts";
import type { Components } from "./components.ts";
import type { Procedures } from "./signatures.ts";
import type { ElementType, Storage } from "./storage.ts";

/** For each element, the line along a dimension that it lies on, and its place on that line. */
export function lineOf(
  array: Box,
  dim: number,
): { step: number; extent: number; locate(element: number): [line: number, place: number] } {
  const { extent } = array.axis(dim);
  const step = product(array.extents.slice(0, dim - 1));
  return {
    step,
    extent,
    locate: (element) => [
      (element % step) + step * Math.floor(element / (step * extent)),
      Math.floor(element / step) % extent,
    ],
  };
}

export function arrays(storage: Storage, components: Components): Procedures {
  /** Makes a result of copies of the elements at some addresses. */
  const arrange = (result: Box, element: ElementType, extents: readonly number[], sources: Uint32Array): void => {
    result.establish(element, extents);
    storage.copy(result.addresses, sources, element.elementBytes);
    components.clone(result);
  };

  /** Without a boundary, the shift is circular. */
  const shift = (result: Box, source: Box, dim: number, amounts: readonly number[], boundary?: Uint32Array): void => {
    const { step, extent, locate } = lineOf(source, dim);
    const moved = source.addresses.map((_, i, addresses) => {
      const [line, place] = locate(i);
      const from = place + amounts[line % amounts.length];
      if (boundary && (from < 0 || from >= extent)) return boundary[line % boundary.length];
      return addresses[i + step * ((((from % extent) + extent) % extent) - place)];
    });
    arrange(result, source, source.extents, moved);
  };

  const endOff = (result: Box, source: Box, dim: number, amounts: readonly number[], boundary?: Box): void => {
    const blank = storage.alloc(source.elementBytes);
    storage.bytes.fill(source.category === "character" ? 0x20 : 0, blank, blank + source.elementBytes);
    shift(result, source, dim, amounts, boundary?.addresses ?? Uint32Array.of(blank));
    storage.host.free(blank);
  };

  const transfer = (result: Box, source: Box, mold: Box, extents: readonly number[]): void => {
    const bytes = Math.min(
      result.establish(mold, extents).count * mold.elementBytes,
      source.count * source.elementBytes,
    );
    const sources = addressesOf(source.base, [{ extent: source.elementBytes, stride: 1 }, ...source.axes]);
    storage.copy(addressesOf(result.base, [{ extent: bytes, stride: 1 }]), sources, 1);
  };

  const inquiry = (answer: (axis: Box["axes"][number]) => number) => (result: number, array: Box, kind: number) => {
    for (const [d, axis] of array.axes.entries())
      storage.writer(intrinsicType("integer", kind))(result + d * kind, answer(axis));
  };
  const lowerBound = ({ lower, extent }: Box["axes"][number]): number => (extent === 0 ? 1 : lower);

  return {
    IsContiguous: (array: Box) => array.isContiguous,
    Size: (array: Box) => array.count,
    SizeDim: (array: Box, dim: number) => array.axis(dim).extent,
    LboundDim: (array: Box, dim: number) => lowerBound(array.axis(dim)),
    Lbound: inquiry(lowerBound),
    Ubound: inquiry((axis) => lowerBound(axis) + axis.extent - 1),
    Shape: inquiry(({ extent }) => extent),
    Transpose: (result: Box, matrix: Box) =>
      arrange(result, matrix, matrix.extents.reverse(), addressesOf(matrix.base, matrix.axes.toReversed())),
    Spread(result: Box, source: Box, dim: number, copies: number) {
      if (dim < 1 || dim > source.rank + 1)
        throw new Error(`dim is ${dim}, but the result of spread has rank ${source.rank + 1}`);
      const axes = source.axes.toSpliced(dim - 1, 0, { lower: 1, extent: copies, stride: 0 });
      arrange(
        result,
        source,
        axes.map(({ extent }) => extent),
        addressesOf(source.base, axes),
      );
    },
    Reshape(result: Box, source: Box, { numbers: extents }: Box, pad?: Box, order?: Box) {
      const [given, padding] = [source.addresses, pad?.addresses ?? []];
      if (product(extents) > given.length && padding.length === 0)
        throw new Error(`reshape needs ${product(extents)} elements, and has ${given.length}`);
      const { base, axes, count } = result.establish(source, extents);
      const sources = new Uint32Array(count).map((_, i) =>
        i < given.length ? given[i] : padding[(i - given.length) % padding.length],
      );
      storage.copy(
        addressesOf(base, order?.numbers.map((dim) => result.axis(dim)) ?? axes),
        sources,
        source.elementBytes,
      );
      components.clone(result);
    },
    Cshift: (result: Box, source: Box, amounts: Box, dim: number) => shift(result, source, dim, amounts.numbers),
    CshiftVector: (result: Box, source: Box, amount: number) => shift(result, source, 1, [amount]),
    Eoshift: (result: Box, source: Box, amounts: Box, boundary: Box | undefined, dim: number) =>
      endOff(result, source, dim, amounts.numbers, boundary),
    EoshiftVector: (result: Box, source: Box, amount: number, boundary?: Box) =>
      endOff(result, source, 1, [amount], boundary),
    Pack(result: Box, source: Box, mask: Box, vector?: Box) {
      source.requireShape(mask, "the array and the mask of pack");
      const { values } = mask;
      const chosen = source.addresses.filter((_, i) => values[i % values.length]);
      const sources = vector?.addresses ?? chosen;
      if (sources.length < chosen.length)
        throw new Error(`pack chooses ${chosen.length} elements, and its vector has ${sources.length}`);
      sources.set(chosen);
      arrange(result, source, [sources.length], sources);
    },
    Unpack(result: Box, vector: Box, mask: Box, field: Box) {
      mask.requireShape(field, "the mask and the field of unpack");
      const [given, others] = [vector.addresses, field.addresses];
      let used = 0;
      const sources = Uint32Array.from(mask.values, (isSet, i) => (isSet ? given[used++] : others[i % others.length]));
      if (used > given.length) throw new Error(`unpack needs ${used} elements, and its vector has ${given.length}`);
      arrange(result, vector, mask.extents, sources);
    },
    Transfer: (result: Box, source: Box, mold: Box) =>
      transfer(
        result,
        source,
        mold,
        mold.rank > 0 ? [Math.ceil((source.count * source.elementBytes) / (mold.elementBytes || 1))] : [],
      ),
    TransferSize: (result: Box, source: Box, mold: Box, size: number) => transfer(result, source, mold, [size]),
  };
}
