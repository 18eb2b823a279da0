import { Heap } from "./heap.ts";
import { SUPPORT } from "./memory-map.ts";
import { type Fault, faultOf } from "./traps.ts";
import type { Raw } from "./values.ts";

export type Imports = Record<string, WebAssembly.ImportValue>;

/** One module on one thread. */
export class Instance {
  private readonly exports: WebAssembly.Exports;

  constructor({ exports }: WebAssembly.Instance) {
    this.exports = exports;
  }

  static link(module: WebAssembly.Module, imports: Imports): Instance {
    return new Instance(new WebAssembly.Instance(module, { terrace: imports }));
  }

  function(name: string): (...args: Raw[]) => unknown {
    const found = this.exports[name];
    if (typeof found !== "function") throw new TypeError(`the module exports no function '${name}'`);
    return found as (...args: Raw[]) => unknown;
  }

  createHeap(): Heap {
    const memory = this.exports[SUPPORT.memory];
    if (!(memory instanceof WebAssembly.Memory)) throw new TypeError("the module exports no memory");
    const alloc = this.function(SUPPORT.alloc);
    return new Heap({
      memory,
      allocator: { alloc: (bytes, alignment) => Number(alloc(bytes, alignment)), free: this.function(SUPPORT.free) },
    });
  }

  /** Lets the thread sleep while it waits for workers. */
  allowWaiting(): void {
    const flag = this.global(SUPPORT.mayWait);
    if (flag) flag.value = 1;
  }

  /** Says why an error came out of the module. */
  fault(error: Error): Fault {
    const check = this.global(SUPPORT.check);
    const values = SUPPORT.checkValues.map((name) => this.global(name)?.value);
    const fault = faultOf(error, check?.value, values);
    if (check) check.value = 0;
    return fault;
  }

  private global(name: string): WebAssembly.Global | undefined {
    const found = this.exports[name];
    return found instanceof WebAssembly.Global ? found : undefined;
  }
}
