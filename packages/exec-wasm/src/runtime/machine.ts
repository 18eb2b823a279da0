import type { Host } from "@terrace-ir/dialect-std/abi";
import type { Heap } from "./heap.ts";
import { asImport, createHost, type Surroundings } from "./host.ts";
import { HostFunctions } from "./host-functions.ts";
import { type HostImport, type ModuleImage, type ProgramImage, withSharedMemory } from "./image.ts";
import { type Imports, Instance } from "./instance.ts";
import { Mailbox } from "./mailbox.ts";
import { CONTROL, MAXIMUM_PAGES, SUPPORT } from "./memory-map.ts";
import { canShareMemory, canStartWorkers, mayBlock } from "./platform.ts";
import { errorOf, type Fault, HostFailure, isFault, Trap } from "./traps.ts";
import { type Raw, rawList } from "./values.ts";
import type { Linkage } from "./worker-messages.ts";
import { WorkerThread } from "./worker-thread.ts";

/** JavaScript Promise Integration, by which an engine suspends WebAssembly while an import's promise is pending. */
interface PromiseIntegration {
  Suspending: new (imported: (...args: Raw[]) => unknown) => WebAssembly.ImportValue;
  promising(exported: (...args: Raw[]) => unknown): (...args: Raw[]) => Promise<unknown>;
}

function promiseIntegration(engine: object = WebAssembly): PromiseIntegration | undefined {
  return "Suspending" in engine ? (engine as PromiseIntegration) : undefined;
}

interface Linked {
  readonly image: ModuleImage;
  readonly module: WebAssembly.Module;
  readonly instance: Instance;
  /** The number of each import among the program's host functions. */
  readonly indices: number[];
  isKnownToDriver?: boolean;
}

/** Views of a shared memory outlive its growth, so memory is shared wherever it can be, with or without threads. */
function bytesFor(image: ModuleImage): Uint8Array<ArrayBuffer> {
  return canShareMemory() ? withSharedMemory(image) : image.bytes;
}

function ownCopyOf({ mode, module }: HostImport): string | undefined {
  try {
    return mode === "any-thread" ? module.url() : undefined;
  } catch {
    return undefined;
  }
}

/** A running program below the level of its exports: its memory, instances, host functions and workers. */
export class Machine {
  readonly heap: Heap;
  readonly host: Host;
  readonly isAsynchronous: boolean;
  threads = 1;
  private readonly functions: HostFunctions;
  private readonly main: Linked;
  private overlapping: Linked | undefined;
  private readonly workers: WorkerThread[] = [];
  /** Runs the exports of an asynchronous program, in an engine that cannot suspend. */
  private driver: WorkerThread | undefined;
  private readonly suspension: PromiseIntegration | undefined;

  static async start(image: ProgramImage, surroundings: Surroundings, threads: number): Promise<Machine> {
    const { main } = image;
    const workerCount = main.usesWorkers && canStartWorkers() ? threads - 1 : 0;
    const workers = Array.from({ length: workerCount }, () => new WorkerThread(image.worker));
    try {
      const machine = new Machine(image, await WebAssembly.compile(bytesFor(main)), surroundings);
      await machine.functions.load(main.imports);
      machine.main.indices.push(...main.imports.map((each) => machine.functions.add(each)));
      await machine.employ(workers);
      return machine;
    } catch (error) {
      for (const worker of workers) worker.stop();
      const isExhausted = error instanceof RangeError || error instanceof WebAssembly.RuntimeError;
      throw isExhausted ? new Trap(`error: out of memory: the program cannot start (${error.message})`) : error;
    }
  }

  private constructor(
    private readonly image: ProgramImage,
    module: WebAssembly.Module,
    surroundings: Surroundings,
  ) {
    const { imports, importedPages: initial } = image.main;
    this.isAsynchronous = imports.some(({ mode }) => mode === "asynchronous");
    this.suspension = this.isAsynchronous ? promiseIntegration() : undefined;
    const shared = canShareMemory();
    const memory =
      initial === undefined ? undefined : new WebAssembly.Memory({ initial, maximum: MAXIMUM_PAGES, shared });
    this.main = this.link(image.main, module, memory);
    this.heap = this.main.instance.createHeap();
    this.host = createHost(this.heap, surroundings);
    this.functions = new HostFunctions(this.host, this.heap);
  }

  /** Runs an export on flattened values. */
  invoke(name: string, args: readonly Raw[], overlaps: boolean): Raw[] {
    const linked = this.version(overlaps);
    return this.guard(() => rawList(linked.instance.function(name)(...args)), linked);
  }

  async invokeAsynchronously(name: string, args: readonly Raw[], overlaps: boolean): Promise<Raw[]> {
    const linked = this.version(overlaps);
    const { suspension, driver } = this;
    if (driver) {
      const linkage = linked.isKnownToDriver ? undefined : this.linkage(linked);
      linked.isKnownToDriver = true;
      const { results, fault } = await driver.ask({
        kind: "call",
        module: Number(linked !== this.main),
        linkage,
        name,
        args,
      });
      if (fault) throw this.explain(fault, linked, undefined);
      return results;
    }
    if (!suspension)
      throw new Trap("error: an asynchronous host function needs cross-origin isolation in this browser");
    try {
      return rawList(await suspension.promising(linked.instance.function(name))(...args));
    } catch (error) {
      if (!isFault(error)) throw error;
      const fault = linked.instance.fault(error);
      await suspension.promising(linked.instance.function(SUPPORT.recover))();
      throw this.explain(fault, linked, error);
    }
  }

  /** Turns a trap inside `action` into the error that the caller gets. */
  guard<T>(action: () => T, linked: Linked = this.main): T {
    try {
      return action();
    } catch (error) {
      if (!isFault(error)) throw error;
      const fault = linked.instance.fault(error);
      linked.instance.function(SUPPORT.recover)();
      throw this.explain(fault, linked, error);
    }
  }

  stop(): void {
    if (this.workers.length > 0) {
      const mailbox = new Mailbox(this.heap);
      mailbox.set(CONTROL.stop, 1);
      mailbox.set(CONTROL.job, this.heap.view.getInt32(CONTROL.job, true) + 4);
    }
    for (const worker of this.workers.splice(0)) worker.stop();
    this.heap.dispose();
  }

  private explain(own: Fault, { image }: Linked, error: Error | undefined): Error {
    const fault = (this.workers.length > 0 && new Mailbox(this.heap).takeFault()) || own;
    const cause = this.functions.failure ?? (error instanceof HostFailure && fault === own ? error.cause : undefined);
    this.functions.failure = undefined;
    return errorOf(fault, image, cause);
  }

  private version(overlaps: boolean): Linked {
    if (!overlaps || !this.image.overlapping) return this.main;
    if (this.overlapping) return this.overlapping;
    const image = this.image.overlapping();
    this.overlapping = this.link(image, new WebAssembly.Module(bytesFor(image)), this.heap.memory);
    this.overlapping.indices.push(...image.imports.map((each) => this.functions.add(each)));
    return this.overlapping;
  }

  private link(image: ModuleImage, module: WebAssembly.Module, memory: WebAssembly.Memory | undefined): Linked {
    const { suspension } = this;
    const suspending = (imported: (...args: Raw[]) => unknown): WebAssembly.ImportValue =>
      suspension ? new suspension.Suspending(imported) : imported;
    const indices: number[] = [];
    const imports: Imports = Object.create(null);
    for (const [i, { name, mode }] of image.imports.entries()) {
      const imported = asImport((args) => this.functions.call(indices[i], args));
      imports[name] = mode === "asynchronous" ? suspending(imported) : imported;
    }
    imports[SUPPORT.serve] = suspending(() => this.functions.serve());
    if (memory) imports[SUPPORT.memory] = memory;
    const instance = Instance.link(module, imports);
    if (mayBlock()) instance.allowWaiting();
    return { image, module, instance, indices };
  }

  private linkage({ image, module, indices }: Linked): Linkage {
    const imports = image.imports.map((each, i) => ({
      ...each,
      module: undefined,
      index: indices[i],
      url: ownCopyOf(each),
    }));
    return {
      module,
      memory: this.heap.memory,
      imports,
      env: { ...this.host.env },
      postsRequests: this.driver !== undefined,
    };
  }

  private async employ(workers: readonly WorkerThread[]): Promise<void> {
    if (this.isAsynchronous && !this.suspension && canStartWorkers()) this.driver = new WorkerThread(this.image.worker);
    this.workers.push(...workers, ...(this.driver ? [this.driver] : []));
    if (this.driver) for (const worker of this.workers) worker.onRequest = () => this.functions.serve();
    if (workers.length === 0) return;
    const linkage = this.linkage(this.main);
    await Promise.all(workers.map((worker, i) => worker.ask({ kind: "work", linkage, thread: i + 1 })));
    this.threads = workers.length + 1;
    new Mailbox(this.heap).set(CONTROL.threads, this.threads);
  }
}
