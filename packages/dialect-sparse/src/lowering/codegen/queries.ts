import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import { arith } from "@terrace-ir/dialect-std";
import { type ConversionPattern, conversion, type Value } from "@terrace-ir/ir-core";
import type { Encoding } from "../../ir/encoding-syntax.ts";
import { axesOf, levelsToDimensions } from "../../ir/levels.ts";
import {
  CrdTranslate,
  GetStorageSpecifier,
  Lvl,
  NumberOfEntries,
  SetStorageSpecifier,
  StorageSpecifierInit,
  ToSliceOffset,
  ToSliceStride,
} from "../../ir/storage-ops.ts";
import { HasRuntimeLibrary } from "../../ir/tensor-ops.ts";
import { lengthOf } from "../emit/arrays.ts";
import type { Code } from "../emit/code.ts";
import { levelCoordinates, sizesOf, storageOf } from "../storage/storage.ts";
import { lower } from "./lower.ts";

function pick(c: Code, choices: readonly Value[], index: Value): Value {
  return choices.reduce((found, choice, i) => c.select(c.eq(index, i), choice, found));
}

const LEVEL_KINDS = ["lvl_sz", "pos_mem_sz", "crd_mem_sz", "dim_offset", "dim_stride"];

/** A storage specifier becomes the number of values, and then one number of each other kind for each level. */
export function specifierLength({ levels }: Encoding): number {
  return 1 + levels.length * LEVEL_KINDS.length;
}

function slotOf({ specifierKind, level }: { specifierKind: string; level: number | undefined }): number {
  return level === undefined ? 0 : 1 + level * LEVEL_KINDS.length + LEVEL_KINDS.indexOf(specifierKind);
}

/** The ops that ask for a number. */
export const queryPatterns: readonly ConversionPattern[] = [
  lower(tensor.Dim, ({ source, index }, c) => pick(c, sizesOf(c, source), index)),
  lower(tensor.Rank, ({ tensor: source }, c) => c.index(sizesOf(c, source).length)),
  lower(Lvl, ({ source, index }, c) =>
    pick(
      c,
      storageOf(c, source).levels.map(({ size }) => size),
      index,
    ),
  ),
  lower(NumberOfEntries, ({ tensor: source }, c) => lengthOf(c, storageOf(c, source).values)),
  lower(ToSliceOffset, ({ slice, dim }, c) => storageOf(c, slice).origin[2 * dim]),
  lower(ToSliceStride, ({ slice, dim }, c) => storageOf(c, slice).origin[2 * dim + 1]),
  lower(HasRuntimeLibrary, (_, c) => c.flag(false)),
  lower(CrdTranslate, ({ in_crds, direction, encoder }, c) => {
    const axes = axesOf(encoder.parameters.map);
    if (!axes) return undefined;
    return direction === "dim_to_lvl"
      ? levelCoordinates(c, axes, in_crds)
      : levelsToDimensions(axes).map((expr) => c.affine(expr, in_crds));
  }),
  conversion(StorageSpecifierInit, ({ source, result }, b, converter) => {
    const given = source ? converter.parts(source) : [];
    return [converter.types(result.type).map((_, slot) => given.at(slot) ?? arith.index(b, 0))];
  }),
  conversion(GetStorageSpecifier, (op, _, converter) => converter.parts(op.specifier)[slotOf(op)]),
  conversion(SetStorageSpecifier, (op, _, converter) => [converter.parts(op.specifier).with(slotOf(op), op.value)]),
];
