import type { Crossing } from "@terrace-ir/dialect-std/abi";
import {
  AffineMap,
  type Attribute,
  affineDim,
  Context,
  DYNAMIC,
  parseAttribute,
  TensorType,
  type Type,
} from "@terrace-ir/ir-core";
import { EncodingAttr, encodingOf } from "./ir/encoding.ts";
import type { Encoding } from "./ir/encoding-syntax.ts";
import { axesOf } from "./ir/levels.ts";
import { storageTypes } from "./lowering/storage/storage.ts";
import type { SparseType } from "./runtime/converter.ts";
import { rankOf, type SparseFormat } from "./runtime/format.ts";
import { isSparseElement } from "./runtime/sparse-tensor.ts";

function formatOf({ levels, map, posWidth, crdWidth, slices }: Encoding): SparseFormat | undefined {
  const axes = slices.length === 0 ? axesOf(map) : undefined;
  return axes && { levels: levels.map((level, l) => ({ ...axes[l], ...level })), posWidth, crdWidth };
}

/** The `#sparse_tensor.encoding` of a format. As text, it can stand in a program's source. */
export function encodingFor(format: SparseFormat): Attribute {
  const { levels, posWidth, crdWidth } = format;
  const results = levels.map(({ dimension, part, blockSize }) =>
    part === "offset" ? affineDim(dimension).mod(blockSize) : affineDim(dimension).floorDiv(blockSize),
  );
  const types = levels.map(({ format, properties, structure }) => ({ format, properties, structure }));
  return EncodingAttr.get({
    levels: types,
    map: AffineMap.get(rankOf(format), 0, results),
    posWidth,
    crdWidth,
    slices: [],
  });
}

/**
 * The format that the map of an encoding describes. The widths are 32 bits unless given.
 *
 * ```ts
 * const rowsOfSlices = sparseFormat("(i, j, k) -> (i : dense, j : compressed, k : dense)");
 * ```
 */
export function sparseFormat(
  map: string,
  { posWidth = 32, crdWidth = 32 }: { readonly posWidth?: number; readonly crdWidth?: number } = {},
): SparseFormat {
  const context = new Context({ name: "sparse_tensor", attributes: [EncodingAttr] });
  const attribute = parseAttribute(
    context,
    `#sparse_tensor.encoding<{ map = ${map}, posWidth = ${posWidth}, crdWidth = ${crdWidth} }>`,
  );
  const format = EncodingAttr.is(attribute) ? formatOf(attribute.parameters) : undefined;
  if (!format) throw new TypeError(`a format cannot have symbols or slices, got ${map}`);
  return format;
}

const module = {
  load: () => import("./runtime/converter.ts"),
  url: () => import.meta.resolve("#converter"),
};

const ARRAYS =
  "{ shape: readonly number[]; levels: readonly { positions?: Numbers; coordinates?: Numbers }[]; values: Numbers }".replaceAll(
    "Numbers",
    "ArrayLike<number | bigint>",
  );

/** A sparse tensor is a `SparseTensor` in JavaScript. */
export function sparseCrossing(type: Type): Crossing | undefined {
  const encoding = encodingOf(type);
  const format = encoding && formatOf(encoding);
  const element = type instanceof TensorType ? String(type.elementType) : "";
  if (!format || !(type instanceof TensorType) || !isSparseElement(element)) return undefined;
  const data: SparseType = { format, element, shape: type.shape.map((size) => (size === DYNAMIC ? null : size)) };
  return {
    parts: storageTypes(type),
    readOnly: true,
    converter: { module, data },
    typescript: { argument: ARRAYS, result: ARRAYS },
  };
}
