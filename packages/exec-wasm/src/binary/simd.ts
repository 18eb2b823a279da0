import type { Code } from "./code.ts";
import { type Access, access, type Instruction, opcodes } from "./instructions.ts";

const PREFIX = 0xfd;

function simd<const Names extends string>(first: number, names: Names) {
  return opcodes(first, names, PREFIX);
}

/** The accesses to one part of a vector: 1, 2, 4 or 8 bytes. `part` counts in that size. */
export interface PartAccess {
  readonly loadSplat: Access;
  load(address: Code, offset: number, into: Code, part: number): Code;
  store(address: Code, offset: number, from: Code, part: number): Code;
}

export function partAccess(bytes: number): PartAccess {
  const at = (first: number): Access => access([PREFIX, first + Math.log2(bytes)], bytes);
  return {
    loadSplat: at(0x07),
    load: (address, offset, into, part) => [at(0x54)(address, offset, into), part],
    store: (address, offset, from, part) => [at(0x58)(address, offset, from), part],
  };
}

export const v128 = {
  const: (bytes: readonly number[]): Code => [PREFIX, 0x0c, Array.from({ length: 16 }, (_, i) => bytes[i] ?? 0)],
  shuffle: (first: Code, second: Code, bytes: readonly number[]): Code => [first, second, PREFIX, 0x0d, bytes],
  load: access([PREFIX, 0x00], 16),
  store: access([PREFIX, 0x0b], 16),
  load32_zero: access([PREFIX, 0x5c], 4),
  load64_zero: access([PREFIX, 0x5d], 8),
  ...simd(0x4d, "not and andnot or xor bitselect"),
};

/** One way to divide 128 bits into lanes. */
export interface Shape {
  readonly splat: Instruction;
  /** Lanes of under 32 bits are zero-extended. */
  extract(vector: Code, lane: number): Code;
  replace(vector: Code, lane: number, value: Code): Code;
  /** The lane-wise instructions that the shape has, under the names of their scalar kin. */
  readonly has: Readonly<Partial<Record<string, Instruction>>>;
}

function shape<Has extends Shape["has"]>(splat: number, extract: number, has: Has): Shape & { readonly has: Has } {
  return {
    ...simd(splat, "splat"),
    extract: (vector, lane) => [vector, PREFIX, extract, lane],
    replace: (vector, lane, value) => [vector, value, PREFIX, extract + 1, lane],
    has,
  };
}

const INTEGER_TESTS = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const WIDE_ARITHMETIC = "extend_low_s _ extend_low_u _ shl shr_s shr_u add _ _ sub _ _ _ mul";
const EXTREMES = "min_s min_u max_s max_u";
const FLOAT_TESTS = "eq ne lt gt le ge";
const FLOAT_ARITHMETIC = "abs neg _ sqrt add sub mul div min max";

export const i8x16 = shape(0x0f, 0x16, {
  ...simd(0x23, INTEGER_TESTS),
  ...simd(0x60, "abs neg popcnt"),
  ...simd(0x6b, "shl shr_s shr_u add _ _ sub"),
  ...simd(0x76, EXTREMES),
});

export const i16x8 = shape(0x10, 0x19, {
  ...simd(0x2d, INTEGER_TESTS),
  ...simd(0x80, "abs neg"),
  ...simd(0x87, WIDE_ARITHMETIC),
  ...simd(0x96, EXTREMES),
});

export const i32x4 = shape(0x11, 0x1b, {
  ...simd(0x37, INTEGER_TESTS),
  ...simd(0xa0, "abs neg"),
  ...simd(0xa7, WIDE_ARITHMETIC),
  ...simd(0xb6, EXTREMES),
  ...simd(0xf8, "trunc_sat_f32_s trunc_sat_f32_u _ _ trunc_sat_f64_s trunc_sat_f64_u"),
});

export const i64x2 = shape(0x12, 0x1d, {
  ...simd(0xc0, "abs neg"),
  ...simd(0xc7, WIDE_ARITHMETIC),
  ...simd(0xd6, "eq ne lt_s gt_s le_s ge_s"),
});

export const f32x4 = shape(0x13, 0x1f, {
  ...simd(0x41, FLOAT_TESTS),
  ...simd(0x5e, "demote"),
  ...simd(0x67, "ceil floor trunc nearest"),
  ...simd(0xe0, FLOAT_ARITHMETIC),
  ...simd(0xfa, "convert_i32_s convert_i32_u"),
  ...simd(0x105, "relaxed_madd relaxed_nmadd"),
});

export const f64x2 = shape(0x14, 0x21, {
  ...simd(0x47, FLOAT_TESTS),
  ...simd(0x5f, "promote"),
  ...simd(0x74, "ceil floor _ _ _ _ trunc"),
  ...simd(0x94, "nearest"),
  ...simd(0xec, FLOAT_ARITHMETIC),
  ...simd(0xfe, "convert_i32_s convert_i32_u"),
  ...simd(0x107, "relaxed_madd relaxed_nmadd"),
});
