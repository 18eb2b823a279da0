import { littleEndian, signed, unsigned } from "./bytes.ts";
import type { Code } from "./code.ts";

/** Takes the code of its operands, and gives the code of its result. */
export type Instruction = (...operands: Code[]) => Code;

type Words<Text extends string> = Text extends `${infer Word} ${infer Rest}` ? Word | Words<Rest> : Text;

/** Instructions whose opcodes follow one another. `_` stands for an opcode that is passed over. */
export function opcodes<const Names extends string>(
  first: number,
  names: Names,
  prefix?: number,
): Record<Exclude<Words<Names>, "_">, Instruction> {
  const entries = names.split(" ").map((name, i) => {
    const opcode = prefix === undefined ? first + i : [prefix, ...unsigned(first + i)];
    return [name, (...operands: Code[]): Code => [operands, opcode]];
  });
  return Object.fromEntries(entries);
}

/** Takes an address, a constant to add to it, and any other operands. */
export type Access = (address: Code, offset?: number, ...operands: Code[]) => Code;

export function access(opcode: Code, bytes: number): Access {
  const alignment = Math.log2(bytes);
  return (address, offset = 0, ...operands) => [address, operands, opcode, alignment, unsigned(offset)];
}

const INTEGER_TESTS = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const INTEGER_ARITHMETIC = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u";
const FLOAT_TESTS = "eq ne lt gt le ge";
const FLOAT_ARITHMETIC = "abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign";
const SATURATING = "trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u";
const CONVERSIONS = "convert_i32_s convert_i32_u convert_i64_s convert_i64_u";

export const i32 = {
  const: (value: number | bigint): Code => [0x41, signed(BigInt.asIntN(32, BigInt(value)))],
  load: access(0x28, 4),
  store: access(0x36, 4),
  ...opcodes(0x45, INTEGER_TESTS),
  ...opcodes(0x67, INTEGER_ARITHMETIC),
  ...opcodes(0xa7, "wrap"),
  ...opcodes(0xbc, "reinterpret"),
  ...opcodes(0xc0, "extend8_s extend16_s"),
  ...opcodes(0, SATURATING, 0xfc),
};

export const i64 = {
  const: (value: number | bigint): Code => [0x42, signed(BigInt.asIntN(64, BigInt(value)))],
  load: access(0x29, 8),
  store: access(0x37, 8),
  ...opcodes(0x50, INTEGER_TESTS),
  ...opcodes(0x79, INTEGER_ARITHMETIC),
  ...opcodes(0xac, "extend_i32_s extend_i32_u"),
  ...opcodes(0xbd, "reinterpret"),
  ...opcodes(4, SATURATING, 0xfc),
};

export const f32 = {
  fromBits: (bits: bigint): Code => [0x43, littleEndian(bits, 4)],
  load: access(0x2a, 4),
  store: access(0x38, 4),
  ...opcodes(0x5b, FLOAT_TESTS),
  ...opcodes(0x8b, FLOAT_ARITHMETIC),
  ...opcodes(0xb2, CONVERSIONS),
  ...opcodes(0xb6, "demote"),
  ...opcodes(0xbe, "reinterpret"),
};

export const f64 = {
  fromBits: (bits: bigint): Code => [0x44, littleEndian(bits, 8)],
  load: access(0x2b, 8),
  store: access(0x39, 8),
  ...opcodes(0x61, FLOAT_TESTS),
  ...opcodes(0x99, FLOAT_ARITHMETIC),
  ...opcodes(0xb7, CONVERSIONS),
  ...opcodes(0xbb, "promote"),
  ...opcodes(0xbf, "reinterpret"),
};

/** Integers in memory by their size in bytes. Those of under four bytes are zero-extended to an `i32`. */
export const integerAccess: Readonly<Record<number, { readonly load: Access; readonly store: Access }>> = {
  1: { load: access(0x2d, 1), store: access(0x3a, 1) },
  2: { load: access(0x2f, 2), store: access(0x3b, 2) },
  4: i32,
  8: i64,
};

/** Atomic accesses to an integer of 1, 2, 4 or 8 bytes. They are valid on memory that is not shared, too. */
export function atomicAccess(bytes: number) {
  const at = (first: number): Access => access([0xfe, first + [4, 8, 1, 2].indexOf(bytes)], bytes);
  return {
    load: at(0x10),
    store: at(0x17),
    add: at(0x1e),
    sub: at(0x25),
    and: at(0x2c),
    or: at(0x33),
    xor: at(0x3a),
    xchg: at(0x41),
    cmpxchg: at(0x48),
  };
}

export const memory = {
  /** In pages. */
  size: [0x3f, 0] satisfies Code,
  grow: (pages: Code): Code => [pages, 0x40, 0],
  init: (to: Code, from: Code, bytes: Code): Code => [to, from, bytes, 0xfc, 8, 0, 0],
  copy: (to: Code, from: Code, bytes: Code): Code => [to, from, bytes, 0xfc, 10, 0, 0],
  fill: (to: Code, byte: Code, bytes: Code): Code => [to, byte, bytes, 0xfc, 11, 0],
  notify: access([0xfe, 0], 4),
  wait32: access([0xfe, 1], 4),
};
