import type { Converter, ElementArrays, ElementName, Files, Host, ResidentArray } from "@terrace-ir/dialect-std/abi";
import { Call } from "./call.ts";
import { defaultFiles, standardWriter } from "./files.ts";
import type { ExportedFunction, Passage, ProgramImage } from "./image.ts";
import { Machine } from "./machine.ts";
import { MAXIMUM_THREADS } from "./memory-map.ts";
import { Output } from "./output.ts";
import { canStartWorkers, coreCount, defaultEnvironment } from "./platform.ts";

/** What a running program has around it. */
export interface RuntimeOptions {
  /** Receives what the program prints. The default is standard output, or a browser's console. */
  readonly write?: (text: string) => void;
  /** The same for standard error. */
  readonly writeError?: (text: string) => void;
  /** The default is the process's environment. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The default is Node's file system. */
  readonly files?: Files;
  /** Values for host functions, by names that their dialects choose. */
  readonly services?: Readonly<Record<string, unknown>>;
}

/** A public function. The types of its arguments are checked when it is called. */
// biome-ignore lint/suspicious/noExplicitAny: only the MLIR source knows the result's type
export type Export = (...args: unknown[]) => any;

/** A compiled program with its own memory. */
export interface Program<Exports = Readonly<Record<string, Export>>> {
  /** The public functions. They return promises if the program uses an asynchronous host function. */
  readonly exports: Exports;
  /** How many threads run its parallel loops. */
  readonly threads: number;
  /** The program's memory and output, as host functions see them. */
  readonly host: Host;
  /** A zeroed array in the program's memory, which calls use without a copy. */
  alloc<Name extends ElementName>(element: Name, shape: readonly number[]): ResidentArray<ElementArrays[Name]>;
  /** Stops the workers and lets go of the memory. It also happens once nothing refers to the program any more. */
  dispose(): void;
}

/** How many threads a program gets here. */
export function threadCount(requested: number | undefined): number {
  if (requested !== undefined && !(Number.isInteger(requested) && requested >= 1))
    throw new RangeError(`the number of threads must be a whole number from 1 up, got ${requested}`);
  return canStartWorkers() ? Math.min(requested ?? coreCount(), MAXIMUM_THREADS) : 1;
}

/** All that a program holds. Its exports keep it alive, and its workers do not. */
class Session {
  readonly converters = new Map<Passage, Converter>();
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(
    private machine: Machine | undefined,
    private readonly output: Output,
    private readonly finalizers: (() => void)[],
  ) {
    abandoned.register(this, finalizers);
  }

  get live(): Machine {
    if (!this.machine) throw new TypeError("the program has been disposed of");
    return this.machine;
  }

  call(callee: ExportedFunction, args: readonly unknown[]): unknown {
    const machine = this.live;
    const call = new Call(callee, machine.heap, this.converters);
    const begin = (): void => machine.guard(() => call.begin(args));
    const end = (): void => {
      try {
        machine.guard(() => call.release());
      } finally {
        this.output.flush();
      }
    };
    if (machine.isAsynchronous) {
      // One memory has one stack and one open loop, so calls take turns.
      const result = this.lastCall
        .then(async () => {
          begin();
          const raw = await machine.invokeAsynchronously(callee.name, call.raw, call.overlaps);
          return machine.guard(() => call.finish(raw));
        })
        .finally(end);
      this.lastCall = result.catch(() => undefined);
      return result;
    }
    try {
      begin();
      const raw = machine.invoke(callee.name, call.raw, call.overlaps);
      return machine.guard(() => call.finish(raw));
    } finally {
      end();
    }
  }

  dispose(): void {
    finalize(this.finalizers);
    this.machine = undefined;
    this.converters.clear();
  }
}

function finalize(finalizers: (() => void)[]): void {
  for (const finalizer of finalizers.splice(0).reverse()) finalizer();
}

const abandoned = new FinalizationRegistry(finalize);

async function startSession(image: ProgramImage, options: RuntimeOptions, threads: number): Promise<Session> {
  const { write = standardWriter(1), writeError = standardWriter(2) } = options;
  const { env = defaultEnvironment(), files = defaultFiles, services = {} } = options;
  const output = new Output(write);
  const finalizers: (() => void)[] = [];
  const surroundings = {
    env,
    files,
    services,
    write: (text: string) => output.write(text),
    writeError(text: string) {
      output.flush();
      writeError(text);
    },
    flush: () => output.flush(),
    onDispose: (action: () => void) => void finalizers.push(action),
  };
  const machine = await Machine.start(image, surroundings, threads);
  finalizers.unshift(() => machine.stop());
  return new Session(machine, output, finalizers);
}

/** Starts a compiled program. */
export async function instantiate(
  image: ProgramImage,
  options: RuntimeOptions & { readonly threads?: number } = {},
): Promise<Program> {
  const session = await startSession(image, options, threadCount(options.threads));
  for (const passage of image.exports.flatMap(({ params, results }) => [...params, ...results])) {
    if (!passage.converter) continue;
    const runtime = (await passage.converter.module.load()).default;
    session.converters.set(passage, Reflect.apply(runtime, undefined, [session.live.host, passage.converter.data]));
  }
  const exports: Record<string, Export> = Object.create(null);
  for (const callee of image.exports) exports[callee.name] = (...args) => session.call(callee, args);
  return {
    exports,
    threads: session.live.threads,
    get host() {
      return session.live.host;
    },
    alloc: (element, shape) => session.live.guard(() => session.live.heap.allocArray(element, shape)),
    dispose: () => session.dispose(),
  };
}
