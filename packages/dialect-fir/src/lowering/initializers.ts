import { llvm } from "@terrace-ir/dialect-std";
import {
  ArrayAttr,
  type Attribute,
  Builder,
  collect,
  constantOf,
  DenseElementsAttr,
  DYNAMIC,
  type ElementsAttr,
  FloatAttr,
  FloatType,
  IntegerAttr,
  i8,
  isElementsAttr,
  type Operation,
  type OpView,
  stringToBytes,
  TensorType,
  type Type,
  toDenseElements,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { ATTRIBUTE, BOX } from "../runtime/box-layout.ts";
import type { DerivedTypes } from "./derived-types.ts";
import { bytesOf, layoutOf, memberAt, pathOf } from "./layout.ts";

type Global = OpView<typeof fir.Global>;

/** No global whose value is spelled out takes more. */
const MAX_INITIALIZED_BYTES = 2 ** 30;

function writeScalar(into: Uint8Array, scalar: Attribute): void {
  if (scalar instanceof ArrayAttr) {
    const half = into.length / 2;
    for (const [i, part] of scalar.elements.entries()) writeScalar(into.subarray(i * half, (i + 1) * half), part);
  } else if (scalar instanceof IntegerAttr || scalar instanceof FloatAttr) {
    const bits = scalar instanceof FloatAttr ? scalar.bits : scalar.type.width === 1 ? scalar.unsigned : scalar.value;
    for (let i = 0; i < into.length; i++) into[i] = Number((bits >> BigInt(8 * i)) & 255n);
  }
}

/** Repeats the first `unit` bytes. */
function repeat(bytes: Uint8Array, unit: number): void {
  for (let done = unit; done > 0 && done < bytes.length; done *= 2) bytes.copyWithin(done, 0, done);
}

function writeElements(into: Uint8Array, elements: ElementsAttr): void {
  const bytes = toDenseElements(elements)?.data.bytes.subarray(0, into.length) ?? new Uint8Array();
  into.set(bytes);
  repeat(into, bytes.length);
}

function isBlank(op: Operation | undefined): boolean {
  return fir.Zero.is(op) || fir.Undef.is(op);
}

/** Works out the bytes that globals start with. */
export class Initializers {
  private readonly globals: ReadonlyMap<string, Global>;

  constructor(
    module: Operation,
    private readonly types: DerivedTypes,
  ) {
    this.globals = new Map(collect(module, fir.Global).map((global) => [global.sym_name, global]));
  }

  /** An allocatable that is not allocated, or a pointer that is not associated. */
  emptyBox(type: Type): Uint8Array {
    const bytes = new Uint8Array(bytesOf(type));
    const view = new DataView(bytes.buffer);
    const element = this.types.complete(fir.scalarOf(type));
    const { size } = layoutOf(element);
    view.setUint32(BOX.type, this.types.code(element), true);
    view.setUint32(BOX.elementBytes, size === DYNAMIC ? 0 : size, true);
    view.setUint8(BOX.rank, fir.extentsOf(type).length);
    view.setUint8(BOX.attribute, fir.isAllocatable(type) ? ATTRIBUTE.allocatable : ATTRIBUTE.pointer);
    return bytes;
  }

  bytesOfGlobal(name: string): Uint8Array | undefined {
    const global = this.globals.get(name);
    if (!global) return undefined;
    const { operation, type, initVal, region } = global;
    if (bytesOf(type) > MAX_INITIALIZED_BYTES) throw operation.error("has an initial value of over 1 GiB");
    const bytes = new Uint8Array(bytesOf(type));
    if (initVal && isElementsAttr(initVal)) writeElements(bytes, initVal);
    else if (initVal) writeScalar(bytes, initVal);
    else if (!region.isEmpty) this.write(bytes, region.entry.terminator.operand(0));
    return bytes;
  }

  /** Replaces a `fir.global` with an `llvm.mlir.global`, or says that its value is in another file. */
  lower({ operation, sym_name: name, type, initVal, constant, region, linkName }: Global): void {
    if (!initVal && region.isEmpty && linkName !== "common") {
      throw operation.error(`@${name} is defined in another file; compile all of a program's sources as one file`);
    }
    const isZero = !initVal && (region.isEmpty || isBlank(region.entry.terminator.operand(0).definingOp));
    const bytes = isZero || (initVal && isElementsAttr(initVal)) ? undefined : this.bytesOfGlobal(name);
    const value = bytes?.some(Boolean)
      ? DenseElementsAttr.fromBytes(TensorType.get([bytes.length], i8), bytes)
      : bytes
        ? undefined
        : initVal;
    llvm.global(Builder.before(operation), { name, size: bytesOf(type), value, constant });
  }

  private write(into: Uint8Array, value: Value): void {
    const insertions: Operation[] = [];
    let first = value;
    for (
      ;
      first.definingOp && (fir.InsertValue.is(first.definingOp) || fir.InsertOnRange.is(first.definingOp));
      first = first.definingOp.operand(0)
    ) {
      insertions.push(first.definingOp);
    }
    this.writeWhole(into, first);
    for (const op of insertions.reverse()) {
      const range = fir.InsertOnRange.match(op);
      const paths = range ? Object.values(fir.rangeOf(range.coor)) : [pathOf(fir.InsertValue.view(op).coor)];
      const [from, to = from] = paths.map((path) => memberAt(value.type, path));
      const run = into.subarray(from.offset, to.offset + bytesOf(to.type));
      this.write(run.subarray(0, bytesOf(from.type)), op.operand(1));
      repeat(run, bytesOf(from.type));
    }
  }

  private writeWhole(into: Uint8Array, value: Value): void {
    let op = value.definingOp;
    while (op && [fir.Convert, fir.Embox, fir.Rebox, fir.EmboxProc].some((kind) => kind.is(op)))
      op = op.operand(0).definingOp;
    const [known, text] = [op && constantOf(op.results[0]), fir.StringLit.match(op)?.value];
    const units = fir.StringLit.match(op)?.xlist;
    if (isBlank(op)) {
      if (fir.AnyBox.is(value.type)) into.set(this.emptyBox(value.type));
      else into.fill(0);
    } else if (text !== undefined) into.set(stringToBytes(text).subarray(0, into.length));
    else if (units && isElementsAttr(units)) writeElements(into, units);
    else if (known)
      writeScalar(
        into,
        value.type instanceof FloatType && "value" in known ? FloatAttr.get(value.type, Number(known.value)) : known,
      );
    else throw (op ?? value.block?.parentOp)?.error("is not supported in the initial value of a global");
  }
}
