import {
  haveCompatibleShapes,
  ShapedType,
  TensorType,
  UnrankedTensorType,
  VectorType,
} from "../builtin/shaped-types.ts";
import type { Type } from "../builtin/type.ts";
import { defineTrait, type Trait } from "./trait.ts";

/** The op neither reads nor writes memory, so an unused one can go. It may still trap, as a division does. */
export const NoMemoryEffects: Trait = defineTrait("NoMemoryEffects");

/** The op can run where it would not have: it ends, and never traps. */
export const AlwaysSpeculatable: Trait = defineTrait("AlwaysSpeculatable");

/** The op only computes its results from its operands. */
export const Pure: Trait = defineTrait("Pure", { implies: [NoMemoryEffects, AlwaysSpeculatable] });

/** The op's effects are those of the ops inside it, and any that it declares. */
export const RecursiveEffects: Trait = defineTrait("RecursiveEffects");

/** The op is speculatable when the ops inside it are. */
export const RecursivelySpeculatable: Trait = defineTrait("RecursivelySpeculatable");

/** The op ends a block. */
export const Terminator: Trait = defineTrait("Terminator");

/** A terminator that passes all its operands to the op around it. */
export const ReturnLike: Trait = defineTrait("ReturnLike", { implies: [Terminator] });

/** The op's blocks need no terminator. */
export const NoTerminator: Trait = defineTrait("NoTerminator");

/** In the op's regions, a use may stand before its definition. */
export const GraphRegions: Trait = defineTrait("GraphRegions");

/** The op's regions use no value from outside. */
export const IsolatedFromAbove: Trait = defineTrait("IsolatedFromAbove");

/** The op changes what the ops inside it compute, as a mask does. So none of them equals an op outside. */
export const AltersBody: Trait = defineTrait("AltersBody");

/** Rewriting keeps constants inside the op's regions instead of hoisting them out. */
export const KeepsConstants: Trait = defineTrait("KeepsConstants");

/** Stack allocations inside the op end when control leaves its region. */
export const AllocationScope: Trait = defineTrait("AllocationScope");

/** The op takes memory from the stack of the nearest `AllocationScope`. */
export const AllocatesOnStack: Trait = defineTrait("AllocatesOnStack");

/** Values defined directly in the op's regions are symbols for the affine ops inside. */
export const AffineScope: Trait = defineTrait("AffineScope");

/** The op has no operands, and folds to the attribute that it stands for. */
export const ConstantLike: Trait = defineTrait("ConstantLike", { implies: [Pure] });

/** The order of the operands means nothing. Canonicalization puts constants last. */
export const Commutative: Trait = defineTrait("Commutative");

export const NoRegionArguments: Trait = defineTrait("NoRegionArguments", {
  verify(op) {
    if (op.regions.some((region) => region.blocks[0]?.arguments.length))
      throw op.error("expects regions without arguments");
  },
});

function isMappable(type: Type): boolean {
  return type instanceof VectorType || type instanceof TensorType || type instanceof UnrankedTensorType;
}

function sameContainer(a: Type, b: Type): boolean {
  if (a instanceof VectorType) return b instanceof ShapedType && a === b.withElementType(a.elementType);
  return !(b instanceof VectorType) && haveCompatibleShapes(a, b);
}

/** On vectors and tensors, the op does to each element what it does to scalars. So it vectorizes by its types alone. */
export const Elementwise: Trait = defineTrait("Elementwise", {
  verify(op) {
    let like: Type | undefined;
    for (let i = 0; i < op.operandUses.length; i++) {
      const { value } = op.operandUses[i];
      if (!isMappable(value.type)) continue;
      like ??= value.type;
      if (!sameContainer(like, value.type))
        throw op.error(`expects operands of one shape, got ${like} and ${value.type}`);
    }
    for (let i = 0; i < op.results.length; i++) {
      const { type } = op.results[i];
      if (like ? !isMappable(type) || !sameContainer(like, type) : isMappable(type)) {
        throw op.error(`expects its result to have the shape of its operands, got ${type} from ${like ?? "scalars"}`);
      }
    }
  },
});

/** The op stands directly inside one of these ops. */
export function hasParent(...names: string[]): Trait {
  return defineTrait(`HasParent<${names.join(", ")}>`, {
    verify(op) {
      if (names.includes(op.parentOp?.name ?? "")) return;
      throw op.error(`must stand directly inside ${names.map((name) => `'${name}'`).join(" or ")}`);
    },
  });
}
