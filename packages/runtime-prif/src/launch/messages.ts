import type { PortableProgram } from "@terrace-ir/exec-wasm/runtime";

export interface Start {
  readonly kind: "start";
  readonly program: PortableProgram;
  readonly threads: number;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Whether there are more images than cores. */
  readonly isCrowded: boolean;
  /** Absent for MPI, which tells an image its place. */
  readonly place?: {
    readonly area: SharedArrayBuffer;
    readonly image: number;
    readonly count: number;
  };
}

export interface Call {
  readonly kind: "call";
  readonly name: string;
  readonly args: readonly unknown[];
}

/** An image answers each with one `Answer`. */
export type Request = Start | Call | { readonly kind: "close" };

export type Answer =
  | { readonly kind: "ready"; readonly image: number; readonly count: number }
  /** Normal termination, by a return or by `stop`. */
  | { readonly kind: "ended"; readonly result?: unknown; readonly status: number }
  | { readonly kind: "aborted"; readonly status: number }
  | { readonly kind: "failed" | "deadlocked"; readonly report: string }
  /** The arguments do not fit the function. */
  | { readonly kind: "refused"; readonly error: Error };

/** The image waits until it gets `printed`. */
export interface Print {
  readonly kind: "print";
  readonly stream: "write" | "writeError";
  readonly text: string;
}

/** What an MPI rank is doing. `steps` is odd while it waits for other images. */
export interface Progress {
  readonly kind: "progress";
  readonly steps: number;
  readonly statement: number;
  readonly cpuSeconds: number;
}

export type ToImage = Request | { readonly kind: "printed" } | { readonly kind: "probe" };
export type FromImage = Answer | Print | Progress;

/** What a worker gets with each request: words that it shares with the thread that started it. */
export interface Signals {
  /** One word, which is 1 while a `Print` is under way. */
  readonly printing: Int32Array;
  readonly progress: Int32Array;
}

/** The way to one image, which may be a thread or a process. */
export interface Link {
  onMessage: (message: FromImage) => void;
  send(message: ToImage): void;
  /** Whether the link keeps Node's event loop running. */
  keepAlive(keeps: boolean): void;
}

/** Images that have been started, and have no program yet. */
export interface Crew {
  readonly links: readonly Link[];
  /** Ends them, whatever they are doing, and resolves when they are gone. */
  dismiss(): Promise<void>;
}
