import type { ConverterRuntime, ShapedArray } from "@terrace-ir/dialect-std/abi";
import { formatText, type SparseFormat } from "./format.ts";
import { arrayNames, indexClass, type LevelArrays, widthOf } from "./level-arrays.ts";
import { CHECKED, type SparseArrays, type SparseElement, SparseTensor, type ValueArrays } from "./sparse-tensor.ts";

/** A sparse tensor type, with null for a size that is not fixed. */
export interface SparseType {
  readonly format: SparseFormat;
  readonly element: SparseElement;
  readonly shape: readonly (number | null)[];
}

function isChecked(value: unknown): value is SparseTensor {
  return typeof value === "object" && value !== null && CHECKED in value;
}

function hasArrays(value: unknown): value is SparseArrays {
  return typeof value === "object" && value !== null && ["shape", "levels", "values"].every((key) => key in value);
}

function isArray(part: unknown): part is ShapedArray<ValueArrays[SparseElement]> {
  return typeof part === "object" && part !== null && "data" in part;
}

/** The parts are the arrays of each level, the values, and the sizes. */
const converter: ConverterRuntime<SparseType> = (_, { format, element, shape }) => {
  const expected = formatText(format);
  const suits = new WeakSet<SparseFormat>([format]);
  return {
    toParts(value) {
      if (!hasArrays(value)) throw new TypeError("must be a SparseTensor, or { shape, levels, values }");
      const tensor = isChecked(value) ? value : SparseTensor.fromArrays(value, { format, element });
      if (!suits.has(tensor.format) && formatText(tensor.format) !== expected)
        throw new TypeError(`must have the format ${expected}, got ${formatText(tensor.format)}`);
      suits.add(tensor.format);
      if (tensor.element !== element) throw new TypeError(`must have elements of ${element}, got ${tensor.element}`);
      const wrong = shape.findIndex((size, d) => size !== null && size !== tensor.shape[d]);
      if (wrong >= 0)
        throw new RangeError(`must have size ${shape[wrong]} in dimension ${wrong}, got ${tensor.shape[wrong]}`);
      return [...tensor.levels.flatMap((level) => Object.values(level)), tensor.values, ...tensor.shape];
    },
    fromParts(parts) {
      const arrays = parts.filter(isArray).map(({ data }) => data);
      let next = 0;
      const levels = format.levels.map((level): LevelArrays => {
        const entries = arrayNames(level).map((name) => {
          const { buffer, byteOffset, length } = arrays[next++];
          return [name, new (indexClass(widthOf(format, name)))(buffer, byteOffset, length)];
        });
        return Object.fromEntries(entries);
      });
      return new SparseTensor(format, element, parts.slice(arrays.length).map(Number), levels, arrays[next]);
    },
  };
};

export default converter;
