// The last step before source text, taken once it is known which arguments share memory. It decides what each buffer is
// an array of. Where that cannot be the type of the accesses, it is 32-bit words:
//
//   a load:   (words[position / n] >> shift), truncated and cast
//   a store:  an atomic `and` that clears the element and an `or` that sets it, since its neighbours are another's
//   an update: a loop of compare-and-exchange on the word

import { arith, scf } from "@terrace-ir/dialect-std";
import {
  Builder,
  cloneOp,
  collect,
  cse,
  FloatType,
  f16,
  IntegerType,
  i32,
  indexType,
  isScalar,
  Mapping,
  type Operation,
  runPipeline,
  type Type,
  UnrealizedConversionCast,
  type Value,
} from "@terrace-ir/ir-core";
import * as device from "../../ir/device.ts";
import type { Buffer, Capabilities, Kernel } from "../../ir/kernel.ts";
import { bytesOn } from "./scalars.ts";

/** A buffer as source text declares it. */
export interface Storage extends Buffer {
  readonly isWritten: boolean;
  readonly isRead: boolean;
  readonly isAtomic: boolean;
}

/** A kernel for one way in which its arguments share memory. */
export interface Variant extends Kernel {
  /** By number, those buffers that are accessed. */
  readonly storage: ReadonlyMap<number, Storage>;
}

export function hasDynamicMemory({ storage }: Variant): boolean {
  return [...storage.values()].some(({ space, length }) => space === "workgroup" && length === undefined);
}

function reinterpret(b: Builder, value: Value, type: Type): Value {
  if (value.type === type) return value;
  if (value.type instanceof FloatType || type instanceof FloatType) return arith.bitcast(b, value, type);
  if (value.type === indexType || type === indexType) return arith.indexCast(b, value, type);
  return b.create(UnrealizedConversionCast, { inputs: [value], outputs: [type] }).outputs[0];
}

/** Where an element lies in the word, of at least 32 bits, that holds it. */
class Field {
  readonly place: device.Place;
  readonly word: IntegerType;
  readonly isWhole: boolean;
  private readonly bits: IntegerType;
  private readonly shift: Value;
  private readonly others: Value;

  constructor(
    b: Builder,
    { buffer, position }: device.Place,
    private readonly type: Type,
    bytes: number,
  ) {
    const perWord = arith.index(b, Math.max(1, 4 / bytes));
    this.word = IntegerType.get(8 * Math.max(4, bytes));
    this.bits = IntegerType.get(Math.min(isScalar(type) ? type.width : 64, 8 * bytes));
    this.isWhole = bytes >= 4;
    this.place = { buffer, position: arith.divui(b, position, perWord) };
    const slot = arith.indexCast(b, arith.remui(b, position, perWord), this.word);
    this.shift = arith.muli(b, slot, arith.constant(b, this.word, 8 * bytes));
    this.others = arith.not(b, arith.shli(b, arith.constant(b, this.word, 2n ** BigInt(8 * bytes) - 1n), this.shift));
  }

  extract(b: Builder, word: Value): Value {
    return reinterpret(b, arith.convert(b, arith.shrui(b, word, this.shift), this.bits), this.type);
  }

  placed(b: Builder, value: Value): Value {
    return arith.shli(b, arith.convert(b, reinterpret(b, value, this.bits), this.word, { unsigned: true }), this.shift);
  }

  insert(b: Builder, word: Value, value: Value): Value {
    return arith.ori(b, arith.andi(b, word, this.others), this.placed(b, value));
  }

  store(b: Builder, value: Value, isShared: boolean): void {
    if (this.isWhole || !isShared) {
      const word = this.isWhole ? this.placed(b, value) : this.insert(b, device.load(b, this.place, this.word), value);
      b.create(device.Store, { ...this.place, values: [word] });
    } else {
      b.create(device.Atomic, { ...this.place, kind: "andi", value: this.others });
      b.create(device.Atomic, { ...this.place, kind: "ori", value: this.placed(b, value) });
    }
  }

  update(b: Builder, next: (b: Builder, old: Value) => Value): Value {
    const [word] = scf.whileLoop(
      b,
      [device.load(b, this.place, this.word)],
      (b, [expected]) => {
        const value = this.insert(b, expected, next(b, this.extract(b, expected)));
        const { old, success } = b.create(device.CompareExchange, { ...this.place, expected, value });
        return { condition: arith.not(b, success), args: [old] };
      },
      (_, args) => args,
    );
    return this.extract(b, word);
  }
}

/** Rewrites an access into accesses of words. */
function useWords(op: Operation, type: Type, bytes: number, isShared: boolean): void {
  const b = Builder.before(op);
  const [buffer, first, ...values] = op.operands;
  const field = (i: number): Field =>
    new Field(b, { buffer, position: arith.addi(b, first, arith.index(b, i)) }, type, bytes);
  const [update, atomic] = [device.Update.match(op), device.Atomic.match(op)];
  if (update) {
    const { entry } = update.body;
    op.replaceWith([
      field(0).update(b, (inner, old) => inner.cloneBody(entry, new Mapping(entry.arguments, [old]))[0]),
    ]);
  } else if (atomic) {
    const word = field(0);
    const { old } = b.create(device.Atomic, { ...word.place, kind: atomic.kind, value: word.placed(b, atomic.value) });
    op.replaceWith([word.extract(b, old)]);
  } else {
    for (const [i, value] of values.entries()) field(i).store(b, value, isShared);
    const fields = op.results.map((_, i) => field(i));
    op.replaceWith(fields.map((each) => each.extract(b, device.load(b, each.place, each.word))));
  }
}

/** `bindings` gives, for each passed buffer, the first of those that share its memory. */
export function variantOf(kernel: Kernel, bindings: readonly number[], capabilities: Capabilities): Variant {
  const operation = cloneOp(kernel.operation);
  for (const access of collect(operation, device.Access)) {
    const shared = bindings[device.bufferNumber(access)];
    if (shared !== undefined)
      access.operation.operandUses[0].set(arith.index(Builder.before(access.operation), shared));
  }
  const storage = new Map<number, Storage>();
  for (const [number, accesses] of [...device.accessesByBuffer(operation)].sort(([a], [c]) => a - c)) {
    const { space, element: declared, length } = kernel.buffers[number];
    const [{ type }] = accesses;
    const bytes = (scalar: Type): number => bytesOn(capabilities, scalar);
    const hasAtomics = accesses.some(({ isAtomic }) => isAtomic);
    const isArray = bytes(type) === 4 || (type === f16 && capabilities.hasF16) || space === "private";
    const isPlain =
      capabilities.hasPointers || (isArray && !hasAtomics && accesses.every((each) => each.type === type));
    const element = isPlain ? type : i32;
    const isWritten = accesses.some(({ isWrite }) => isWrite);
    const isRead = accesses.some(({ isWrite, isAtomic }) => isAtomic || !isWrite);
    const splitsWords =
      !isPlain && space !== "private" && accesses.some((each) => each.isWrite && bytes(each.type) < 4);
    const words = length && Math.ceil(Math.ceil((length * bytes(declared)) / 4) * (4 / bytes(element)));
    storage.set(number, { space, element, length: words, isWritten, isRead, isAtomic: hasAtomics || splitsWords });
    for (const each of accesses) {
      if (!isPlain || device.Update.is(each.operation))
        useWords(each.operation, each.type, bytes(each.type), space !== "private");
    }
  }
  runPipeline(operation, [cse], { verifyEach: false });
  return { ...kernel, operation, storage };
}
