import type { Slice } from "@terrace-ir/dialect-std";
import { type Builder, defineInterface, type OpInterface, type Use, type Value } from "@terrace-ir/ir-core";

/** What an op will do with the buffer of one tensor operand. */
export interface TensorAccess {
  /** It needs the contents. An op that writes only some elements needs the others. */
  readonly reads?: boolean;
  /** It writes the buffer. Where the old contents are still needed elsewhere, the op is given a copy. */
  readonly writes?: boolean;
  /** Results, or arguments of the op's regions, that will be this very buffer. */
  readonly same?: readonly Value[];
  /** Results that may be a part or another arrangement of this buffer. */
  readonly views?: readonly Value[];
  /** The box that the views are, and that is all that the op looks at. */
  readonly slice?: Slice;
  /** All that it does is to overwrite this box with `source`. */
  readonly replaces?: { readonly slice: Slice; readonly source: Value };
}

/** The buffer that stands for a tensor. It has the tensor's shape, and may be strided. */
export type BufferLookup = (tensor: Value) => Value;

/** How an op on tensors becomes ops on buffers. */
export interface BufferModel {
  /** Asked for each operand that is a tensor. Without it, the op only reads. */
  access?(use: Use): TensorAccess;
  /** A result that no access names is a new buffer that the op fills, unless this says otherwise. */
  readonly results?: "undefined" | "read-only";
  /** Whether each element of `read` is read just before the same one of `write` is written, so they may be one buffer. */
  isElementwise?(read: Use, write: Use): boolean;
  /** The op's regions run at most once. Without this, they are taken to run many times at once. */
  readonly runsOnce?: boolean;
  /**
   * Builds the op on buffers, after the ops inside it have been. It returns what stands for each result: a buffer for
   * a tensor. The op is then erased, unless this returns nothing.
   */
  bufferize(b: Builder, bufferOf: BufferLookup): readonly Value[] | undefined;
}

/**
 * An op that one-shot bufferization can rewrite. Calls, branches and ops that only pass tensors to and from their
 * regions need no model: `CallLike`, `BranchLike` and `RegionBranchLike` say enough.
 */
export const Bufferizable: OpInterface<BufferModel> = defineInterface("Bufferizable");
