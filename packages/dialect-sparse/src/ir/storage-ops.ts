import { arith } from "@terrace-ir/dialect-std";
import {
  AnyMemRef,
  count,
  DYNAMIC,
  defineEnumAttribute,
  defineOp,
  enumeration,
  IndexValue,
  IntegerAttr,
  i32,
  indexType,
  MemRefType,
  NoMemoryEffects,
  type Operation,
  optional,
  Pure,
  StridedLayoutAttr,
  type TensorType,
  type Type,
  typeVariable,
  type Value,
  variadic,
  where,
} from "@terrace-ir/ir-core";
import { AnySparseTensor, EncodingAttr, encodingOfSparse, levelShape, overheadType } from "./encoding.ts";
import type { Encoding } from "./encoding-syntax.ts";
import { interleavedFrom } from "./levels.ts";
import { StorageSpecifierType } from "./types.ts";

const AnyArray = where(AnyMemRef, "a memref of rank 1 or more", (type) => type.rank > 0);
const ARRAY_FORMAT = "$tensor attr-dict `:` type($tensor) `to` type($result)";

function verifyLevel(op: Operation, { levels }: Encoding, level: number): void {
  if (level < 0 || level >= levels.length)
    throw op.error(`asks for level ${level} of a tensor of ${count(levels.length, "level")}`);
}

/** An array has one dimension for each batch level before its own. */
function arrayType(tensor: TensorType, element: Type, isStrided = false): MemRefType {
  const { levels } = encodingOfSparse(tensor);
  const shape = [...levelShape(tensor).filter((_, l) => levels[l].format === "batch"), DYNAMIC];
  return MemRefType.get(
    shape,
    element,
    isStrided
      ? StridedLayoutAttr.get(
          shape.map(() => DYNAMIC),
          DYNAMIC,
        )
      : undefined,
  );
}

export const ToPositions = defineOp("sparse_tensor.positions", {
  summary: "The array of a level's positions.",
  operands: { tensor: AnySparseTensor },
  results: { result: AnyArray },
  attributes: { level: IndexValue },
  traits: [Pure],
  format: ARRAY_FORMAT,
  inferResultTypes: ({ tensor: { type } }) => [arrayType(type, overheadType(encodingOfSparse(type).posWidth))],
  verify: ({ tensor, level }, op) => verifyLevel(op, encodingOfSparse(tensor.type), level),
});

export const ToCoordinates = defineOp("sparse_tensor.coordinates", {
  summary: "The array of a level's coordinates.",
  operands: { tensor: AnySparseTensor },
  results: { result: AnyArray },
  attributes: { level: IndexValue },
  traits: [Pure],
  format: ARRAY_FORMAT,
  inferResultTypes({ tensor: { type }, level }) {
    const { crdWidth, levels } = encodingOfSparse(type);
    return [arrayType(type, overheadType(crdWidth), level >= interleavedFrom(levels) && level < levels.length)];
  },
  verify: ({ tensor, level }, op) => verifyLevel(op, encodingOfSparse(tensor.type), level),
});

export const ToCoordinatesBuffer = defineOp("sparse_tensor.coordinates_buffer", {
  summary: "The interleaved coordinates of the trailing levels that form a coordinate list.",
  operands: { tensor: AnySparseTensor },
  results: { result: AnyArray },
  traits: [Pure],
  format: ARRAY_FORMAT,
  inferResultTypes: ({ tensor: { type } }) => [arrayType(type, overheadType(encodingOfSparse(type).crdWidth))],
  verify({ tensor }, op) {
    const { levels } = encodingOfSparse(tensor.type);
    if (interleavedFrom(levels) === levels.length)
      throw op.error("expects a tensor that ends in a coordinate list without 'soa'");
  },
});

export const ToValues = defineOp("sparse_tensor.values", {
  summary: "The array of the stored values.",
  operands: { tensor: AnySparseTensor },
  results: { result: AnyArray },
  traits: [Pure],
  format: ARRAY_FORMAT,
  inferResultTypes: ({ tensor: { type } }) => [arrayType(type, type.elementType)],
});

export const NumberOfEntries = defineOp("sparse_tensor.number_of_entries", {
  summary: "How many values are stored, zeros included.",
  operands: { tensor: AnySparseTensor },
  results: { result: indexType },
  traits: [Pure],
  format: "$tensor attr-dict `:` type($tensor)",
});

export const Lvl = defineOp("sparse_tensor.lvl", {
  summary: "The size of a level.",
  operands: { source: AnySparseTensor, index: indexType },
  results: { result: indexType },
  traits: [NoMemoryEffects],
  format: "attr-dict $source `,` $index `:` type($source)",
  verify({ source, index }, op) {
    const level = arith.constantInteger(index);
    if (level !== undefined) verifyLevel(op, encodingOfSparse(source.type), Number(level));
  },
  fold({ source, index }, constant) {
    const level = constant(index);
    const size = level instanceof IntegerAttr ? levelShape(source.type)[Number(level.value)] : undefined;
    return size === undefined || size === DYNAMIC ? undefined : IntegerAttr.get(indexType, size);
  },
});

function sliceQuery(field: "offset" | "stride") {
  return defineOp(`sparse_tensor.slice.${field}`, {
    summary: `The ${field} of a slice in one dimension.`,
    operands: {
      slice: where(AnySparseTensor, "a slice of a sparse tensor", (type) => encodingOfSparse(type).slices.length > 0),
    },
    results: { result: indexType },
    attributes: { dim: IndexValue },
    traits: [Pure],
    format: "$slice `at` $dim attr-dict `:` type($slice)",
    verify({ slice: { type }, dim }, op) {
      if (dim < 0 || dim >= type.rank) throw op.error(`asks for dimension ${dim} of a tensor of rank ${type.rank}`);
    },
  });
}

export const ToSliceOffset = sliceQuery("offset");
export const ToSliceStride = sliceQuery("stride");

export const TranslationDirection = defineEnumAttribute("sparse_tensor.CrdTransDirection", {
  summary: "Which way coordinates are translated.",
  values: enumeration(["dim_to_lvl", "lvl_to_dim"], i32),
  format: "$value",
});

export const CrdTranslate = defineOp("sparse_tensor.crd_translate", {
  summary: "Translates between the coordinates of dimensions and those of levels.",
  operands: { in_crds: variadic(indexType) },
  results: { out_crds: variadic(indexType) },
  attributes: { direction: TranslationDirection, encoder: EncodingAttr },
  traits: [Pure],
  format: "$direction `[` $in_crds `]` `as` $encoder attr-dict `:` type($out_crds)",
  verify({ in_crds, out_crds, direction, encoder }, op) {
    const { map, levels } = encoder.parameters;
    const [from, to] = direction === "dim_to_lvl" ? [map.dimCount, levels.length] : [levels.length, map.dimCount];
    if (in_crds.length !== from || out_crds.length !== to)
      throw op.error(`translates ${count(from, "coordinate")} to ${to}, not ${in_crds.length} to ${out_crds.length}`);
  },
});

export const SpecifierKind = defineEnumAttribute("sparse_tensor.kind", {
  summary: "One of the numbers in a storage specifier.",
  values: enumeration(["lvl_sz", "pos_mem_sz", "crd_mem_sz", "val_mem_sz", "dim_offset", "dim_stride"], i32),
  format: "$value",
});

interface SpecifierAccess {
  readonly specifier: Value<ReturnType<typeof StorageSpecifierType.get>>;
  readonly specifierKind: string;
  readonly level: number | undefined;
}

function verifySpecifierAccess({ specifier, specifierKind: kind, level }: SpecifierAccess, op: Operation): void {
  const { encoding } = specifier.type.parameters;
  if ((level === undefined) !== (kind === "val_mem_sz")) throw op.error("expects a level for all kinds but val_mem_sz");
  if (kind.startsWith("dim_") && encoding.slices.length === 0) throw op.error(`has ${kind} only for a slice`);
  if (level === undefined) return;
  verifyLevel(op, encoding, level);
  if (kind === "pos_mem_sz" && encoding.levels[level].format === "singleton")
    throw op.error("asks for the positions of a singleton level, which has none");
}

export const StorageSpecifierInit = defineOp("sparse_tensor.storage_specifier.init", {
  summary: "A storage specifier of zeros, or one with the buffer sizes of another.",
  operands: { source: optional(StorageSpecifierType) },
  results: { result: StorageSpecifierType },
  traits: [Pure],
  format: "attr-dict (`with` $source^)? `:` (`from` qualified(type($source))^ `to`)? qualified(type($result))",
});

export const GetStorageSpecifier = defineOp("sparse_tensor.storage_specifier.get", {
  summary: "One number of a storage specifier.",
  operands: { specifier: StorageSpecifierType },
  results: { result: indexType },
  attributes: { specifierKind: SpecifierKind, level: optional(IndexValue) },
  traits: [Pure],
  format: "$specifier $specifierKind (`at` $level^)? attr-dict `:` qualified(type($specifier))",
  verify: verifySpecifierAccess,
});

const Specifier = typeVariable(StorageSpecifierType);

export const SetStorageSpecifier = defineOp("sparse_tensor.storage_specifier.set", {
  summary: "A storage specifier with one number changed.",
  operands: { specifier: Specifier, value: indexType },
  results: { result: Specifier },
  attributes: { specifierKind: SpecifierKind, level: optional(IndexValue) },
  traits: [Pure],
  format: "$specifier $specifierKind (`at` $level^)? `with` $value attr-dict `:` qualified(type($result))",
  verify: verifySpecifierAccess,
});
