import type { Host, HostRuntime, RuntimeModule } from "@terrace-ir/dialect-std/abi";
import type { Heap } from "./heap.ts";
import { bindHostFunction, type RawFunction } from "./host.ts";
import type { HostImport } from "./image.ts";
import { Mailbox, WRITE } from "./mailbox.ts";
import type { Raw } from "./values.ts";

/** One program's host functions, on the thread that made it. */
export class HostFunctions {
  /** What a host function last threw on a worker's behalf. */
  failure: unknown;
  private readonly runtimes = new Map<RuntimeModule<HostRuntime>, ReturnType<HostRuntime>>();
  private readonly bound: RawFunction[] = [];

  constructor(
    private readonly host: Host,
    private readonly heap: Heap,
  ) {}

  async load(imports: readonly HostImport[]): Promise<void> {
    for (const module of new Set(imports.map((each) => each.module)))
      this.runtimes.set(module, (await module.load()).default(this.host));
  }

  /** Returns the number by which `call` and the mailbox know the function. */
  add(imported: HostImport): number {
    return this.bound.push(bindHostFunction(imported, this.runtimes.get(imported.module) ?? {}, this.heap)) - 1;
  }

  call(index: number, args: readonly Raw[]): ReturnType<RawFunction> {
    if (index >= 0) return this.bound[index](args);
    const text = this.heap.readString(Number(args[0]));
    this.heap.free(Number(args[0]));
    this.host[index === WRITE.output ? "write" : "writeError"](text);
    return [];
  }

  /** Answers the request in the mailbox. */
  serve(): Promise<void> | undefined {
    const mailbox = new Mailbox(this.heap);
    const refuse = (error: unknown): void => {
      this.failure = error;
      mailbox.answer(undefined);
    };
    try {
      const { index, args } = mailbox.read();
      const results = this.call(index, args);
      if (results instanceof Promise) return results.then((values) => mailbox.answer(values), refuse);
      mailbox.answer(results);
    } catch (error) {
      refuse(error);
    }
    return undefined;
  }
}
