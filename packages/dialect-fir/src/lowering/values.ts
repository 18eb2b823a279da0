import { arith, complex, llvm } from "@terrace-ir/dialect-std";
import { stringConstant } from "@terrace-ir/dialect-std/abi";
import {
  type Builder,
  ComplexType,
  type ConversionPattern,
  type Converter,
  conversion,
  FloatType,
  i1,
  i8,
  i64,
  isScalar,
  type Operation,
  sameItems,
  stringToBytes,
  TupleType,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { frameSlot } from "./boxes.ts";
import { multiply } from "./complex-functions.ts";
import { bytesOf, isAggregate, memberAt, partTypes, pathOf } from "./layout.ts";
import type { Memory } from "./memory.ts";

export function zeroOf(b: Builder, type: Type): Value {
  if (type instanceof ComplexType) return complex.constant(b, type, 0);
  return type === llvm.ptr ? llvm.nullPointer(b) : arith.constant(b, type, 0);
}

function convertScalar(b: Builder, value: Value, from: Type, to: Type): Value | undefined {
  const [target] = partTypes(to);
  const isLogical = (type: Type): boolean => fir.LogicalType.is(type) || type === i1;
  if (value.type === target && isLogical(from) === isLogical(to)) return value;
  if (target instanceof ComplexType) {
    const parts =
      value.type instanceof ComplexType ? [complex.re(b, value), complex.im(b, value)] : [value, zeroOf(b, value.type)];
    const [re, im] = parts.map((part) => arith.convert(b, part, target.elementType));
    return complex.create(b, re, im);
  }
  if (value.type === llvm.ptr) return isScalar(target) ? arith.convert(b, llvm.ptrtoint(b, value), target) : undefined;
  if (!isScalar(value.type)) return undefined;
  if (target === llvm.ptr) return llvm.inttoptr(b, arith.convert(b, value, i64));
  if (!isScalar(target)) return undefined;
  if (!(fir.LogicalType.is(from) || fir.LogicalType.is(to)) || value.type instanceof FloatType)
    return arith.convert(b, value, target, { unsigned: from === i1 });
  return arith.convert(b, from === i1 ? value : arith.cmpi(b, "ne", value, zeroOf(b, value.type)), target, {
    unsigned: true,
  });
}

/** The members of a value that is not kept in memory, each as its parts. */
function split(b: Builder, c: Converter, value: Value): (readonly Value[])[] {
  if (value.type instanceof ComplexType) return [[complex.re(b, value)], [complex.im(b, value)]];
  return value.type instanceof TupleType ? c.group(value.type.types, c.parts(value)) : [c.parts(value)];
}

export function valuePatterns(memory: Memory): ConversionPattern[] {
  const { boxes } = memory;
  const blank = (kind: typeof fir.Zero): ConversionPattern =>
    conversion(kind, ({ operation, intype: { type } }, b) => {
      if (!isAggregate(type)) return [partTypes(type).map((part) => zeroOf(b, part))];
      const slot = frameSlot(b, operation, bytesOf(type));
      if (kind === fir.Zero) llvm.memset(b, slot, arith.constant(b, i8, 0), arith.index(b, bytesOf(type)));
      return slot;
    });
  /** Memory that holds a copy of an aggregate and may be changed. In a chain of insertions it is the same throughout. */
  const writable = (b: Builder, c: Converter, op: Operation, whole: Value): Value => {
    const address = c.one(whole);
    if (whole.hasOneUse && whole.block === op.block && inserted.has(address)) return address;
    const [copy] = memory.load(b, op, whole.type, address);
    inserted.add(copy);
    return copy;
  };
  const inserted = new Set<Value>();

  return [
    ...[fir.Zero, fir.Undef, fir.Absent].map(blank),
    conversion(fir.Convert, ({ operation, value, res }, b, c) => {
      if (fir.AnyBox.is(value.type) && fir.AnyBox.is(res.type)) {
        if (c.types(value.type).length === 1 && c.types(res.type).length === 1) return c.one(value);
        const rank = fir.extentsOf(res.type).length;
        const box = boxes.of(b, c, value, rank);
        const fits = c.types(res.type).length === 1 || box.dimensions.length === rank;
        if (fits) return [boxes.as(b, operation, box, res.type, value.type)];
        return arith.constantInteger(box.isPresent) === 0n && [partTypes(res.type).map((part) => zeroOf(b, part))];
      }
      if (c.parts(value).length === 1 && c.types(res.type).length === 1)
        return convertScalar(b, c.one(value), value.type, res.type);
      return sameItems(c.types(value.type), c.types(res.type)) && [c.parts(value)];
    }),
    conversion(fir.StringLit, ({ operation, value, res }, b) => {
      if (value === undefined) return false;
      return isAggregate(res.type)
        ? stringConstant(b, operation, value)
        : arith.constant(b, partTypes(res.type)[0], stringToBytes(value)[0] ?? 0);
    }),
    conversion(fir.ExtractValue, ({ operation, adt, coor, res }, b, c) => {
      const path = pathOf(coor);
      if (isAggregate(adt.type))
        return [memory.load(b, operation, res.type, llvm.gep(b, c.one(adt), memberAt(adt.type, path).offset))];
      const member = path.length === 1 ? split(b, c, adt)[Number(path[0])] : undefined;
      return member && [member];
    }),
    conversion(fir.InsertValue, ({ operation, adt, val, coor }, b, c) => {
      const path = pathOf(coor);
      if (isAggregate(adt.type)) {
        const copy = writable(b, c, operation, adt);
        memory.store(b, c, val, llvm.gep(b, copy, memberAt(adt.type, path).offset));
        return copy;
      }
      const members = split(b, c, adt);
      if (path.length !== 1 || !members[Number(path[0])]) return false;
      const parts = members.with(Number(path[0]), c.parts(val)).flat();
      return adt.type instanceof ComplexType ? complex.create(b, parts[0], parts[1]) : [parts];
    }),
    conversion(fir.Addc, ({ lhs, rhs }, b) => complex.add(b, lhs, rhs)),
    conversion(fir.Subc, ({ lhs, rhs }, b) => complex.sub(b, lhs, rhs)),
    conversion(fir.Mulc, ({ lhs, rhs }, b) => multiply(b, lhs, rhs)),
    conversion(fir.Divc, ({ lhs, rhs }, b) => complex.div(b, lhs, rhs)),
    conversion(fir.Negc, ({ operand }, b) => complex.neg(b, operand)),
    conversion(fir.Cmpc, ({ predicate, lhs, rhs }, b) =>
      (predicate.endsWith("eq") ? complex.eq : complex.neq)(b, lhs, rhs),
    ),
  ];
}
