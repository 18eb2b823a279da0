// What differs between Node and a browser. Node's modules are asked for at run time, so no bundler meets them.

const { process } = globalThis;
export const fs = process?.getBuiltinModule?.("node:fs");

export const nodeThreads = () => process?.getBuiltinModule?.("node:worker_threads");

/** False on a page without cross-origin isolation. */
export function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
}

export function canStartWorkers(): boolean {
  return canShareMemory() && (fs !== undefined || typeof Worker === "function");
}

export function coreCount(): number {
  return (
    process?.getBuiltinModule?.("node:os").availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1
  );
}

/** A browser's main thread may not. */
export function mayBlock(): boolean {
  return fs !== undefined || "WorkerGlobalScope" in globalThis;
}

export function defaultEnvironment(): Readonly<Record<string, string | undefined>> {
  return process?.env ?? {};
}
