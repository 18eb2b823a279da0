import type { ImportSignature } from "./host.ts";
import type { Fault } from "./traps.ts";
import type { Raw } from "./values.ts";

/** A module, and what a worker needs to link it. */
export interface Linkage {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** `index` names the import in the mailbox. With a `url`, the worker may run its own copy. */
  readonly imports: readonly (ImportSignature & { readonly index: number; readonly url?: string })[];
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Whether the thread with the host functions is in its event loop, where only a message reaches it. */
  readonly postsRequests: boolean;
}

export type ToWorker =
  /** Take part in parallel loops. */
  | { readonly kind: "work"; readonly linkage: Linkage; readonly thread: number }
  /** Run an export in the caller's place. The linkage comes with the first call into each module. */
  | {
      readonly kind: "call";
      readonly module: number;
      readonly linkage?: Linkage;
      readonly name: string;
      readonly args: readonly Raw[];
    };

export type FromWorker =
  | { readonly kind: "request" }
  | { readonly kind: "done"; readonly results: Raw[]; readonly fault?: Fault }
  | { readonly kind: "broken"; readonly message: string };
