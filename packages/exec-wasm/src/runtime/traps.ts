import type { ModuleImage } from "./image.ts";

/** A program ended on an error. `message` is the whole report, with the source location. The program stays usable. */
export class Trap extends Error {
  override readonly name = "Trap";
}

/** A host function ended the call with an exit status, as Fortran's `stop` does. */
export class Exit extends Error {
  override readonly name = "Exit";

  constructor(
    readonly status: number,
    /** Whether it ended on an error, as with `error stop`. */
    readonly isError = false,
  ) {
    super(`the program exited with status ${status}`);
  }
}

/** Carries what a host function threw out through the program, with a stack that shows the call. */
export class HostFailure extends Error {
  constructor(cause: unknown) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}

/** A trap as plain data, which can pass between threads. */
export interface Fault {
  readonly message: string;
  /** One more than the index of the check that failed, or zero. */
  readonly check: number;
  readonly values: readonly string[];
  /** The offsets of the instructions that were running, innermost first. */
  readonly offsets: readonly number[];
  readonly exit?: Pick<Exit, "status" | "isError">;
}

/** Engines word these in their own ways. */
const ENGINE_MESSAGES: readonly (readonly [RegExp, string])[] = [
  [/by zero/, "integer division by zero"],
  [/unrepresentable|integer overflow/, "integer division overflows"],
  [/table|null function|signature/, "calls a value that is not a function of that type"],
  [/out of bounds/i, "memory access out of bounds (a run with bounds checks finds the first wrong access)"],
  [/unaligned/i, "atomic access to an address that is not aligned"],
  [/call stack|recursion/, "stack overflow: calls nest too deeply"],
];

/** Whether an error comes from running compiled code, and not from how it was called. */
export function isFault(error: unknown): error is Error {
  if (error instanceof WebAssembly.RuntimeError || error instanceof HostFailure) return true;
  return error instanceof Error && /call stack size|too much recursion/.test(error.message);
}

export function faultOf(error: Error, check: number, values: readonly bigint[]): Fault {
  const frames = (error.stack ?? "").matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g);
  const known = error instanceof HostFailure ? undefined : ENGINE_MESSAGES.find(([form]) => form.test(error.message));
  return {
    message: (known?.[1] ?? error.message).slice(0, 2000),
    check,
    values: values.map(String),
    offsets: Array.from(frames, ([, offset]) => Number(offset)).slice(0, 10),
    exit: error.cause instanceof Exit ? { status: error.cause.status, isError: error.cause.isError } : undefined,
  };
}

/** The error for the caller. `cause` is what a host function threw, if one did. */
export function errorOf(fault: Fault, image: ModuleImage, cause: unknown): Error {
  if (cause instanceof Exit) return cause;
  if (fault.exit) return new Exit(fault.exit.status, fault.exit.isError);
  const message =
    fault.check > 0
      ? image.checks[fault.check - 1].replace(/\{([01])\}/g, (_, index) => fault.values[index])
      : cause instanceof Error
        ? cause.message
        : fault.message;
  let report: string | undefined;
  for (const offset of fault.offsets) {
    const site = image.siteOffsets.findLastIndex((start) => start <= offset);
    report ??= site < 0 ? undefined : image.report(site, message);
  }
  return new Trap(report ?? `error: ${message}`, cause === undefined || fault.check > 0 ? undefined : { cause });
}
