import { llvm } from "@terrace-ir/dialect-std";
import { alignmentOf, alignUp, type StructLayout, sizeOf } from "@terrace-ir/dialect-std/abi";
import {
  type Attribute,
  ComplexType,
  DYNAMIC,
  FunctionType,
  IntegerAttr,
  IntegerType,
  i1,
  i32,
  i64,
  indexType,
  isScalar,
  NoneType,
  StringAttr,
  TerraceError,
  TupleType,
  type Type,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { BOX } from "../runtime/box-layout.ts";

/** A box whose type does not tell its rank. It is the address of a box in memory. */
export function isOpaqueBox(type: Type): boolean {
  if (!fir.AnyBox.is(type)) return false;
  const inner = fir.referent(type);
  return fir.SequenceType.is(inner)
    ? inner.parameters.shape.length === 0
    : fir.BoxType.is(type) && type.parameters.elementType instanceof NoneType;
}

/** A value that is the address of a copy which nothing changes. */
export function isAggregate(type: Type): boolean {
  return (
    fir.SequenceType.is(type) || fir.RecordType.is(type) || (fir.CharacterType.is(type) && type.parameters.length !== 1)
  );
}

/** A procedure's number in the low half, and the address of its host's variables in the high half. */
export function isProcedure(type: Type): boolean {
  return type instanceof FunctionType || fir.BoxProcType.is(type);
}

/** The std types that stand for a FIR type. */
export function partTypes(type: Type): Type[] {
  if (fir.AnyReference.is(type) || fir.TypeDescType.is(type) || isOpaqueBox(type) || isAggregate(type))
    return [llvm.ptr];
  if (fir.AnyBox.is(type))
    return [llvm.ptr, i1, i32, ...Array<Type>(1 + 3 * fir.extentsOf(type).length).fill(indexType)];
  if (fir.LogicalType.is(type) || fir.CharacterType.is(type)) return [IntegerType.get(8 * type.parameters.kind)];
  if (fir.BoxCharType.is(type)) return [llvm.ptr, indexType];
  if (type instanceof TupleType) return type.types.flatMap(partTypes);
  return [isProcedure(type) ? i64 : type];
}

/** Addresses take eight bytes in memory, so that derived types have the sizes that Flang has folded into the program. */
const ADDRESS_BYTES = 8;
/** What Flang adds to the box of a derived type. */
const ADDENDUM_BYTES = 16;

const layouts = new WeakMap<Type, StructLayout>();

function measure(type: Type): StructLayout {
  const plain = (size: number, alignment = size): StructLayout => ({ offsets: [], size, alignment });
  if (fir.AnyReference.is(type) || isProcedure(type) || llvm.PointerType.is(type)) return plain(ADDRESS_BYTES);
  if (fir.AnyBox.is(type)) {
    const rank = isOpaqueBox(type) ? 15 : fir.extentsOf(type).length;
    const hasAddendum = fir.ClassType.is(type) || fir.RecordType.is(fir.scalarOf(type));
    return plain(BOX.dimensions + rank * BOX.dimensionBytes + (hasAddendum ? ADDENDUM_BYTES : 0), ADDRESS_BYTES);
  }
  if (fir.LogicalType.is(type)) return plain(type.parameters.kind);
  if (fir.BoxCharType.is(type)) return plain(2 * ADDRESS_BYTES, ADDRESS_BYTES);
  if (fir.CharacterType.is(type)) {
    const { kind, length } = type.parameters;
    return plain(length === DYNAMIC ? DYNAMIC : kind * length, kind);
  }
  if (fir.SequenceType.is(type)) {
    const { size, alignment } = layoutOf(type.parameters.elementType);
    const factors = [size, ...type.parameters.shape];
    return plain(factors.includes(DYNAMIC) ? DYNAMIC : factors.reduce((x, y) => x * y), alignment);
  }
  if (type instanceof NoneType) return plain(0, 1);
  if (isScalar(type)) return plain(sizeOf(type), alignmentOf(type));
  if (!fir.RecordType.is(type) && !(type instanceof TupleType || type instanceof ComplexType))
    throw new TerraceError(`a value of type ${type} cannot be kept in memory`);
  if (fir.RecordType.is(type) && type.parameters.lengths.length > 0)
    throw new TerraceError("derived types with length parameters are not supported");
  let [end, alignment] = [0, 1];
  const offsets = fir.membersOf(type).map((member) => {
    const own = fir.RecordType.is(type) && type.parameters.isPacked ? 1 : layoutOf(member).alignment;
    const offset = alignUp(end, own);
    [end, alignment] = [offset + bytesOf(member), Math.max(alignment, own)];
    return offset;
  });
  return { offsets, size: alignUp(end, alignment), alignment };
}

/** The size of a type, which is `DYNAMIC` where it has a `?`, and the offsets of its members. */
export function layoutOf(type: Type): StructLayout {
  const layout = layouts.get(type) ?? measure(type);
  layouts.set(type, layout);
  return layout;
}

/** The size of a type that must have a constant one. */
export function bytesOf(type: Type): number {
  const { size } = layoutOf(type);
  if (size === DYNAMIC) throw new TerraceError(`the size of ${type} is not known here`);
  return size;
}

/** Where the member lies that the `coor` of a `fir.insert_value` names. */
export function memberAt(whole: Type, path: readonly (number | string)[]): { offset: number; type: Type } {
  let [offset, type] = [0, whole];
  for (const steps = [...path]; steps.length > 0; ) {
    const shape = fir.SequenceType.is(type) ? type.parameters.shape : undefined;
    const position = typeof steps[0] === "string" ? fir.fieldPosition(type, steps[0]) : steps[0];
    const member = fir.CharacterType.is(type)
      ? IntegerType.get(8 * type.parameters.kind)
      : shape
        ? fir.scalarOf(type)
        : fir.membersOf(type)[position];
    if (!member) throw new TerraceError(`there is no member [${path.join(", ")}] in this type`);
    const subscripts = steps.splice(0, shape?.length || 1).map(Number);
    const linear = subscripts.reduceRight((sum, each, d) => sum * (shape?.[d] ?? 0) + each, 0);
    offset += layoutOf(type).offsets[position] ?? linear * bytesOf(member);
    type = member;
  }
  if (offset < 0 || offset + bytesOf(type) > bytesOf(whole))
    throw new TerraceError(`[${path.join(", ")}] is out of bounds`);
  return { offset, type };
}

/** The numbers and names in a `coor`, without the types that follow names. */
export function pathOf(coor: readonly Attribute[]): (number | string)[] {
  return coor.flatMap<number | string>((step) =>
    step instanceof IntegerAttr ? Number(step.value) : step instanceof StringAttr ? step.value : [],
  );
}
