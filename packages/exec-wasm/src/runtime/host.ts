import type { Host, HostRuntime } from "@terrace-ir/dialect-std/abi";
import type { Heap } from "./heap.ts";
import type { HostImport } from "./image.ts";
import { Exit, HostFailure } from "./traps.ts";
import { Decoder, encode, packed, type Raw } from "./values.ts";

export type Surroundings = Pick<Host, "write" | "writeError" | "flush" | "env" | "files" | "services" | "onDispose">;

export function createHost(heap: Heap, surroundings: Surroundings): Host {
  return {
    ...surroundings,
    get buffer() {
      return heap.buffer;
    },
    get view() {
      return heap.view;
    },
    alloc: (bytes, alignment) => heap.alloc(bytes, alignment),
    free: (address) => heap.free(address),
    allocArray: (element, shape) => heap.allocArray(element, shape),
    readString: (address, length) => heap.readString(address, length),
    allocString: (text) => heap.allocString(text),
    exit(status) {
      throw new Exit(status);
    },
    abort(status) {
      throw new Exit(status, true);
    },
  };
}

/** A host function on flattened values. */
export type RawFunction = (args: readonly Raw[]) => Raw[] | Promise<Raw[]>;

export type ImportSignature = Omit<HostImport, "module">;

export function bindHostFunction(
  { name, mode, params, results }: ImportSignature,
  functions: ReturnType<HostRuntime>,
  heap: Heap,
): RawFunction {
  const implementation = functions[name];
  if (typeof implementation !== "function") throw new TypeError(`the runtime module of @${name} has no such function`);
  const encodeResults = (returned: unknown): Raw[] => {
    if (results.length === 0) return [];
    const values = Array.isArray(returned) ? returned : [returned];
    try {
      if (results.length === 1) return encode(results[0], returned, heap, []);
      return results.flatMap((part, i) => encode(part, values[i], heap, []));
    } catch (error) {
      throw error instanceof TypeError || error instanceof RangeError
        ? new TypeError(`the result of the host function @${name} ${error.message}`)
        : error;
    }
  };
  return (raw) => {
    const decoder = new Decoder(raw, heap);
    const args = new Array(params.length);
    for (let i = 0; i < params.length; i++) args[i] = decoder.value(params[i]);
    const returned: unknown = Reflect.apply(implementation, functions, args);
    return mode === "asynchronous" ? Promise.resolve(returned).then(encodeResults) : encodeResults(returned);
  };
}

/** What WebAssembly imports for a host function. */
export function asImport(run: RawFunction): (...args: Raw[]) => unknown {
  return (...args) => {
    try {
      const results = run(args);
      if (Array.isArray(results)) return packed(results);
      // Made now, while the stack still shows the call.
      const failure = new HostFailure(undefined);
      return results.then(packed, (cause) => Promise.reject(Object.assign(failure, { cause, message: String(cause) })));
    } catch (error) {
      throw new HostFailure(error);
    }
  };
}
