import { complex } from "@terrace-ir/dialect-std";
import {
  AffineMap,
  type Attribute,
  type AttributeDefinition,
  count,
  DYNAMIC,
  defineAttribute,
  FloatAttr,
  IntegerAttr,
  IntegerType,
  indexType,
  parseValue,
  TensorType,
  TerraceError,
  type Type,
  type TypeConstraint,
  typeConstraint,
} from "@terrace-ir/ir-core";
import { type DimensionSlice, type Encoding, parseEncoding, printEncoding, sliceText } from "./encoding-syntax.ts";
import { type Axis, axesOf, hasPositions, type LevelType } from "./levels.ts";

export const SliceAttr = defineAttribute<DimensionSlice>("sparse_tensor.slice", {
  summary: "The offset, size and stride of one dimension of a slice.",
  parse(p) {
    const [offset, size, stride, ...more] = p.list("(", ")", () => p.size());
    if (stride === undefined || more.length > 0) throw new TerraceError("a slice has an offset, a size and a stride");
    return { offset, size, stride };
  },
  print: sliceText,
  verify({ offset, size, stride }) {
    if (offset !== DYNAMIC && offset < 0) throw new TerraceError("the offset of a slice cannot be negative");
    if ([size, stride].some((each) => each !== DYNAMIC && each <= 0))
      throw new TerraceError("the size and the stride of a slice must be positive");
  },
});

function levelsFault(levels: readonly LevelType[]): string | undefined {
  for (const [l, { format, properties }] of levels.entries()) {
    const previous: LevelType | undefined = levels[l - 1];
    const isSoa = properties.includes("soa");
    if (format === "singleton" && previous?.format === "singleton") {
      if (isSoa !== previous.properties.includes("soa"))
        return "either all singleton levels in a row are 'soa', or none";
    } else if (format === "singleton" && !(previous && hasPositions(previous))) {
      return "a singleton level must follow a compressed or loose_compressed one";
    }
    if (isSoa && format !== "singleton") return "only a singleton level can be 'soa'";
    if (properties.length > 0 && format !== "singleton" && !hasPositions(levels[l]))
      return `a ${format} level cannot be '${properties[0]}'`;
    if (format === "batch" && previous && previous.format !== "batch") return "batch levels must come first";
    if (format === "structured" && levels.some((other, k) => k !== l && (k > l || other.format !== "dense")))
      return "a structured level must be the last, after dense ones";
  }
  return undefined;
}

function encodingFault({ levels, map, posWidth, crdWidth, slices }: Encoding): string | undefined {
  const width = [posWidth, crdWidth].find((each) => ![0, 8, 16, 32, 64].includes(each));
  if (width !== undefined)
    return `the width of positions and coordinates is 8, 16, 32, 64, or 0 for index, not ${width}`;
  if (levels.length === 0) return "an encoding needs a map with at least one level";
  const axes = axesOf(map);
  if (map.symbolCount === 0 ? !axes : map.dimCount > levels.length)
    return "the map must store each dimension once: whole, or as 'floordiv n' and later 'mod n'";
  if (slices.length > 0 && map.dimCount !== levels.length) return "a slice cannot be stored in blocks";
  const m = levels.at(-1)?.structure?.[1];
  const blocks = axes?.filter(({ part }) => part === "offset") ?? [];
  if (m !== undefined && blocks.some(({ blockSize }) => blockSize !== m))
    return `a structured[n, ${m}] level needs blocks of ${m}`;
  return levelsFault(levels);
}

/** Whether an attribute is the number zero, of either sign. */
export function isZero(attribute: Attribute | undefined): boolean {
  if (attribute instanceof IntegerAttr || attribute instanceof FloatAttr) return Number(attribute.value) === 0;
  return complex.NumberAttr.is(attribute) && isZero(attribute.parameters.real) && isZero(attribute.parameters.imag);
}

export const EncodingAttr: AttributeDefinition<Encoding> = defineAttribute<Encoding>("sparse_tensor.encoding", {
  summary: "How a sparse tensor is stored: a map from its dimensions to levels, and a format for each level.",
  alias: "sparse",
  parse: (p) => parseEncoding(p, () => parseValue(SliceAttr, p).parameters),
  print: printEncoding,
  verify(encoding) {
    const fault = encodingFault(encoding);
    if (fault) throw new TerraceError(fault);
  },
  verifyEncoding({ map, explicitVal, implicitVal }, { rank, elementType }) {
    if (rank !== map.dimCount)
      throw new TerraceError(`a tensor of rank ${rank} cannot have an encoding of ${count(map.dimCount, "dimension")}`);
    const value = [explicitVal, implicitVal].find((each) => each && each.type !== elementType);
    if (value) throw new TerraceError(`the encoding's value ${value} is not of the element type ${elementType}`);
    if (implicitVal && !isZero(implicitVal))
      throw new TerraceError(`the implicit value must be zero, got ${implicitVal}`);
  },
});

/** The encoding of a sparse tensor type, or nothing for any other type. */
export function encodingOf(type: Type): Encoding | undefined {
  return type instanceof TensorType && EncodingAttr.is(type.encoding) ? type.encoding.parameters : undefined;
}

/** The encoding of a type that is known to be a sparse tensor's. */
export function encodingOfSparse(type: Type): Encoding {
  const encoding = encodingOf(type);
  if (!encoding) throw new TypeError(`expected a sparse tensor, got ${type}`);
  return encoding;
}

export function isSparse(type: Type): boolean {
  return encodingOf(type) !== undefined;
}

export const AnySparseTensor: TypeConstraint<TensorType> = typeConstraint("a sparse tensor", isSparse);

/** The same shape and elements in another encoding, or dense. */
export function withEncoding({ shape, elementType }: TensorType, encoding: Encoding | undefined): TensorType {
  return TensorType.get(shape, elementType, encoding && EncodingAttr.get(encoding));
}

/** An encoding with `index` widths whose levels store the dimensions in `order`. */
export function encodingOfLevels(levels: readonly LevelType[], order = levels.map((_, l) => l)): Encoding {
  return { levels, map: AffineMap.projection(levels.length, order), posWidth: 0, crdWidth: 0, slices: [] };
}

/** The type in which a position or a coordinate of a width is stored. */
export function overheadType(width: number): Type {
  return width === 0 ? indexType : IntegerType.get(width);
}

/** The size of a level, or `DYNAMIC`, for a size of its dimension. */
export function levelExtent({ part, blockSize }: Axis, size: number): number {
  return part === "offset" ? blockSize : size === DYNAMIC ? DYNAMIC : Math.ceil(size / blockSize);
}

/** The sizes of a sparse tensor's levels, as far as its type tells them. */
export function levelShape(type: TensorType): number[] {
  const { map, levels } = encodingOfSparse(type);
  return axesOf(map)?.map((axis) => levelExtent(axis, type.shape[axis.dimension])) ?? levels.map(() => DYNAMIC);
}
