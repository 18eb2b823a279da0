import {
  AllocatesOnStack,
  AnySignlessIntegerOrIndex,
  AnyType,
  allocates,
  Bool,
  count,
  DenseI32Array,
  type Directive,
  defineOp,
  derivedType,
  enumeration,
  Flag,
  I32,
  I64,
  i1,
  i8,
  i32,
  type OperandName,
  optional,
  Pure,
  reads,
  Token,
  type Type,
  TypeValue,
  typeVariable,
  type Value,
  variadic,
  withDefault,
  writes,
} from "@terrace-ir/ir-core";
import { PointerType, ptr, StructType } from "./types.ts";

const Ordering = enumeration({
  not_atomic: 0,
  unordered: 1,
  monotonic: 2,
  acquire: 4,
  release: 5,
  acq_rel: 6,
  seq_cst: 7,
});

const access = { alignment: optional(I64), volatile_: Flag };
const T = typeVariable(AnyType);
const P = typeVariable(PointerType);

export const Load = defineOp("llvm.load", {
  summary: "Reads a value from an address.",
  operands: { addr: PointerType },
  results: { res: AnyType },
  attributes: { ...access, ordering: withDefault(Ordering, "not_atomic") },
  format: "(`volatile` $volatile_^)? $addr (`atomic` $ordering^)? attr-dict `:` qualified(type($addr)) `->` type($res)",
  effects: ({ addr, volatile_, ordering }) =>
    volatile_ || ordering !== "not_atomic" ? [reads(), writes()] : [reads(addr)],
});

export const Store = defineOp("llvm.store", {
  summary: "Writes a value to an address.",
  operands: { value: AnyType, addr: PointerType },
  attributes: { ...access, ordering: withDefault(Ordering, "not_atomic") },
  format:
    "(`volatile` $volatile_^)? $value `,` $addr (`atomic` $ordering^)? attr-dict `:` type($value) `,` qualified(type($addr))",
  effects: ({ addr, volatile_, ordering }) =>
    volatile_ || ordering !== "not_atomic" ? [reads(), writes()] : [writes(addr)],
});

/** Stands in `rawConstantIndices` for the next of the `dynamicIndices`. */
export const DYNAMIC_INDEX: number = -(2 ** 31);

/** `inbounds` includes `nusw`. */
const NO_WRAP_FLAGS = Object.entries({ inbounds: 3, nusw: 2, nuw: 4 });

const NoWrapFlags: Directive = {
  parse(p) {
    let flags = 0;
    do flags |= NO_WRAP_FLAGS.find(([name]) => p.eat(name))?.[1] ?? 0;
    while (flags !== 0 && p.eat("|"));
    return flags === 0 ? undefined : [flags];
  },
  print: (_, flags: number) =>
    NO_WRAP_FLAGS.filter(([name, bits]) => (flags & bits) === bits && !(name === "nusw" && flags & 1))
      .map(([name]) => name)
      .join("|"),
};

const Indices: Directive = {
  parse(p) {
    const operands: OperandName[] = [];
    const constants = p.commaSeparated(() => {
      if (!p.at(Token.Value)) return p.integer(i32);
      operands.push(p.operand());
      return DYNAMIC_INDEX;
    });
    return [operands, constants];
  },
  print(p, operands: readonly Value[], constants: readonly number[]) {
    let next = 0;
    return constants.map((index) => (index === DYNAMIC_INDEX ? p.value(operands[next++]) : index)).join(", ");
  },
};

export const GEP = defineOp("llvm.getelementptr", {
  summary: "Moves an address by a number of elements, and then into the members of one.",
  operands: { base: P, dynamicIndices: variadic(AnySignlessIntegerOrIndex) },
  results: { res: P },
  attributes: { rawConstantIndices: DenseI32Array, elem_type: TypeValue, noWrapFlags: withDefault(I32, 0) },
  traits: [Pure],
  format: `(custom<NoWrapFlags>($noWrapFlags)^)? $base \`[\` custom<Indices>($dynamicIndices, $rawConstantIndices) \`]\`
    attr-dict \`:\` functional-type(operands, results) \`,\` $elem_type`,
  directives: { NoWrapFlags, Indices },
  verify({ dynamicIndices, rawConstantIndices }, op) {
    const expected = rawConstantIndices.filter((index) => index === DYNAMIC_INDEX).length;
    if (expected !== dynamicIndices.length)
      throw op.error(`expects ${count(expected, "dynamic index", "dynamic indices")}, got ${dynamicIndices.length}`);
  },
  fold: ({ base, rawConstantIndices }) => (rawConstantIndices.every((index) => index === 0) ? base : undefined),
});

export const Alloca = defineOp("llvm.alloca", {
  summary: "Reserves elements on the stack, until the function returns.",
  operands: { arraySize: AnySignlessIntegerOrIndex },
  results: { res: PointerType },
  attributes: { alignment: optional(I64), elem_type: TypeValue },
  traits: [AllocatesOnStack],
  format: "$arraySize `x` $elem_type attr-dict `:` functional-type(operands, results)",
  effects: ({ res }) => [allocates(res)],
});

export const StackSave = defineOp("llvm.intr.stacksave", {
  summary: "Gives the top of the stack, for a later restore.",
  results: { res: ptr },
  format: "attr-dict `:` qualified(type($res))",
});

export const StackRestore = defineOp("llvm.intr.stackrestore", {
  summary: "Releases all that was reserved on the stack since a save.",
  operands: { ptr },
  format: "$ptr attr-dict `:` qualified(type($ptr))",
});

const AtomicOperator = enumeration({
  xchg: 0,
  add: 1,
  sub: 2,
  _and: 3,
  nand: 4,
  _or: 5,
  _xor: 6,
  max: 7,
  min: 8,
  umax: 9,
  umin: 10,
  fadd: 11,
  fsub: 12,
  fmax: 13,
  fmin: 14,
  fmaximum: 19,
  fminimum: 20,
});

export const AtomicRMW = defineOp("llvm.atomicrmw", {
  summary: "Combines a value into memory in one step, and gives what was there.",
  operands: { ptr: PointerType, val: T },
  results: { res: T },
  attributes: { ...access, bin_op: AtomicOperator, ordering: Ordering },
  format:
    "(`volatile` $volatile_^)? $bin_op $ptr `,` $val $ordering attr-dict `:` qualified(type($ptr)) `,` type($val)",
  effects: () => [reads(), writes()],
});

const withSuccess = (type: Type): Type => StructType.get({ packed: false, members: [type, i1] });

export const AtomicCmpXchg = defineOp("llvm.cmpxchg", {
  summary: "Writes a value if memory holds the expected one, and gives what was there and whether it wrote.",
  operands: { ptr: PointerType, cmp: T, val: T },
  results: { res: derivedType(T, "a struct of the value and an i1", withSuccess) },
  attributes: { ...access, success_ordering: Ordering, failure_ordering: Ordering, weak: Flag },
  format: `(\`weak\` $weak^)? (\`volatile\` $volatile_^)? $ptr \`,\` $cmp \`,\` $val $success_ordering $failure_ordering
    attr-dict \`:\` qualified(type($ptr)) \`,\` type($val)`,
  effects: () => [reads(), writes()],
});

function transfer(name: string, summary: string) {
  return defineOp(`llvm.intr.${name}`, {
    summary,
    operands: { dst: PointerType, src: PointerType, len: AnySignlessIntegerOrIndex },
    attributes: { isVolatile: Bool },
    effects: ({ dst, src }) => [reads(src), writes(dst)],
  });
}

export const Memcpy = transfer("memcpy", "Copies bytes between places that do not overlap.");
export const Memmove = transfer("memmove", "Copies bytes between places that may overlap.");

export const Memset = defineOp("llvm.intr.memset", {
  summary: "Fills bytes with one value.",
  operands: { dst: PointerType, val: i8, len: AnySignlessIntegerOrIndex },
  attributes: { isVolatile: Bool },
  effects: ({ dst }) => [writes(dst)],
});
