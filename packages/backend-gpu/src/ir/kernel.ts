import type { Location, Operation, Type } from "@terrace-ir/ir-core";

/** What lowering needs to know of a device. */
export interface Capabilities {
  /** "WebGPU" or "CUDA", for messages. */
  readonly name: string;
  /** The most bits that a number has, and the width of `index`. */
  readonly bits: 32 | 64;
  /** How many neighbouring invocations are sure to share a subgroup, if they can exchange values. At most 32. */
  readonly subgroupSize: number | undefined;
  readonly hasF16: boolean;
  /** Whether a buffer can be accessed as elements of any type. Otherwise it is an array of one type. */
  readonly hasPointers: boolean;
  /** Whether the control flow around a barrier must be uniform in a way that a compiler can see. */
  readonly provesUniformity: boolean;
  readonly maxInvocations: number;
  readonly maxWorkgroupBytes: number;
  readonly maxBuffers: number;
  readonly maxGrid: readonly number[];
}

/** A flat array that a kernel accesses. */
export interface Buffer {
  readonly space: "global" | "workgroup" | "private";
  /** The scalar that it is declared to hold. */
  readonly element: Type;
  /** In those scalars. It is undefined where the launch decides. */
  readonly length: number | undefined;
}

/** The first of a kernel's parameters, three each. A grid may run in pieces, so `origin` is a piece's first workgroup. */
export const PARAMETERS = { origin: 0, grid: 3, block: 6, dynamicBytes: 9, bases: 10 } as const;

/** A kernel with all its callees inside it, in structured control flow on scalars. */
export interface Kernel {
  /** An identifier in every language. */
  readonly name: string;
  readonly location: Location;
  /** A `gpu.func` without arguments. Its workgroups have one dimension. */
  readonly operation: Operation;
  /** Those that the launch passes come first. */
  readonly buffers: readonly Buffer[];
  /** For each buffer that the launch passes. */
  readonly passed: readonly { readonly isRead: boolean; readonly isWritten: boolean }[];
  /** `PARAMETERS`, with a base for each passed buffer, and then the launch's words. */
  readonly parameters: readonly Type[];
  readonly blockSize: readonly number[] | undefined;
  readonly subgroupSize: number;
  /** Without the dynamic part. */
  readonly workgroupBytes: number;
  readonly prints: boolean;
  readonly fastMath: boolean;
}

/** A message about the first thing that a kernel needs more of than a device has. */
export function excessOver(
  { name, maxInvocations, maxWorkgroupBytes, maxBuffers }: Capabilities,
  { invocations = 1, workgroupBytes = 0, buffers = 0 },
): string | undefined {
  const limits = [
    [invocations, maxInvocations, "invocations in a workgroup"],
    [workgroupBytes, maxWorkgroupBytes, "bytes of workgroup memory"],
    [buffers, maxBuffers, "buffers"],
  ] as const;
  const [needed, most, what] = limits.find(([needed, most]) => needed > most) ?? [];
  return what && `the kernel needs ${needed} ${what}, but this ${name} device allows ${most}`;
}
