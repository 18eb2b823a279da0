import { func, llvm } from "@terrace-ir/dialect-std";
import {
  ABI_VERSION,
  fitsRuntime,
  type HostFunction,
  hostFunctions,
  type RuntimeFunction,
  targetFunctions,
} from "@terrace-ir/dialect-std/abi";
import { didYouMean, type Operation, type OpView, SymbolTable, TerraceError } from "@terrace-ir/ir-core";
import { type Code, when } from "../binary/code.ts";
import { i32, i64 } from "../binary/instructions.ts";
import { type EncodedModule, type WasmFunction, type WasmGlobal, WasmModule } from "../binary/module.ts";
import { CONTROL, MAXIMUM_PAGES, PAGE_SIZE, SUPPORT } from "../runtime/memory-map.ts";
import { type Allocator, defineAllocator } from "../support/allocator.ts";
import { Checks } from "../support/checks.ts";
import { defineForkJoin, defineSerialLoop, type ForkJoin } from "../support/fork-join.ts";
import { Stack } from "../support/stack.ts";
import { translateBody } from "./function.ts";
import { Globals, type Variables } from "./globals.ts";
import { signatureOf } from "./representation.ts";
import { checkFunction } from "./subset.ts";

export interface TranslationOptions {
  /** Whether parallel loops may use workers. */
  readonly threaded: boolean;
  /** Only under fast math, and for an engine with relaxed SIMD. */
  readonly fusesMultiplyAdd: boolean;
  /** Makes a module that works in the memory of another, whose variables these are. */
  readonly joins?: Variables;
}

export interface Translation extends EncodedModule {
  readonly imports: readonly HostFunction[];
  readonly checks: readonly string[];
  readonly variables: Variables;
  /** The pages that the module needs at first, if it imports its memory. */
  readonly importedPages: number | undefined;
  readonly usesWorkers: boolean;
}

type Func = OpView<typeof func.Func>;

/** Translates the functions that a module's exports reach, and adds the support code that they need. */
export class ModuleTranslation {
  readonly wasm = new WasmModule();
  readonly checks = new Checks(this.wasm);
  private readonly symbols: SymbolTable;
  private readonly thread: WasmGlobal = this.wasm.global("i32");
  private readonly allocator: Allocator = defineAllocator(this.wasm, this.checks, this.thread);
  private readonly globals: Globals;
  private readonly functions = new Map<string, WasmFunction>();
  private readonly worklist: [Func, WasmFunction][] = [];
  private readonly imports: HostFunction[] = [];
  private usedStack: Stack | undefined;
  private forkJoin: ForkJoin | undefined;

  constructor(
    module: Operation,
    readonly options: TranslationOptions,
  ) {
    this.symbols = new SymbolTable(module);
    this.globals = new Globals(this.wasm, options.joins);
  }

  get stack(): Stack {
    this.usedStack ??= new Stack(this.wasm, this.checks);
    return this.usedStack;
  }

  addressOf(name: string, user: Operation): Code {
    const global = llvm.Global.match(this.symbols.lookup(name));
    if (!global) throw user.error(`finds no global @${name}`);
    return this.globals.addressOf(global);
  }

  functionNamed(name: string, user: Operation): WasmFunction {
    const known = this.functions.get(name);
    if (known) return known;
    const source = func.Func.match(this.symbols.lookup(name));
    if (!source) throw user.error(`finds no function @${name}`);
    const made = source.body.isEmpty ? this.external(source, user) : this.enqueue(source);
    this.functions.set(name, made);
    return made;
  }

  /** Translates the named functions, and all that they reach. */
  translate(exports: readonly string[]): Translation {
    const { wasm, options, globals } = this;
    for (const name of exports) wasm.exports.set(name, this.functionNamed(name, this.symbols.scope));
    for (const [source, target] of this.worklist) target.body = translateBody(source, target.params, this);
    this.defineLifeCycle();

    const usesWorkers = options.threaded && this.forkJoin !== undefined;
    const isShared = usesWorkers || options.joins || this.imports.some(({ mode }) => mode === "asynchronous");
    const pages = Math.floor(globals.heapStart / PAGE_SIZE) + 2;
    return {
      ...wasm.encode({ importedAs: isShared ? SUPPORT.memory : undefined, pages, maximumPages: MAXIMUM_PAGES }),
      imports: this.imports,
      checks: [...this.checks.messages.keys()],
      variables: globals.variables,
      importedPages: isShared ? pages : undefined,
      usesWorkers,
    };
  }

  private enqueue(source: Func): WasmFunction {
    checkFunction(source.operation);
    const target = this.wasm.declare(source.sym_name, signatureOf(source.function_type), source.operation.location);
    this.worklist.push([source, target]);
    return target;
  }

  private external({ sym_name: name, function_type: type, operation }: Func, user: Operation): WasmFunction {
    const hosted = operation.context.facet(hostFunctions);
    const known: readonly RuntimeFunction[] = [...Object.values(targetFunctions), ...hosted];
    const expected = known.find((each) => each.name === name);
    if (!expected) {
      const nearest = didYouMean(
        name,
        known.map((each) => each.name),
      );
      throw user.error(`uses @${name}, which has no body, and is not an installed host function${nearest}`);
    }
    if (!fitsRuntime(type, expected))
      throw new TerraceError(`the runtime's @${name} has the type ${expected.type}; declare it so`, operation.location);
    const host = hosted.find((each) => each === expected);
    if (!host) return this.supplied(name, user);
    this.imports.push(host);
    return this.wasm.importFunction(name, signatureOf(type));
  }

  private supplied(name: string, user: Operation): WasmFunction {
    const { wasm, thread } = this;
    const giving = (word: Code): WasmFunction => wasm.define(name, [], ["i64"], () => i64.extend_i32_u(word));
    switch (name) {
      case targetFunctions.alloc.name:
        return this.allocator.alloc;
      case targetFunctions.free.name:
        return this.allocator.free;
      case targetFunctions.threadIndex.name:
        return giving(thread.get);
      case targetFunctions.threadCount.name:
        return giving(i32.load(i32.const(CONTROL.threads)));
      case targetFunctions.parallel.name:
        this.forkJoin = this.options.threaded ? defineForkJoin(wasm, thread) : defineSerialLoop(wasm);
        return this.forkJoin.parallel;
      default:
        throw user.error(`can only call @${name}, not take it as a value`);
    }
  }

  /** What runs when a thread starts, and after it traps. */
  private defineLifeCycle(): void {
    const { wasm, globals, allocator, usedStack } = this;
    const initialize = globals.initialize(allocator.alloc);
    const heapTop = i32.const(CONTROL.heapTop);
    wasm.start = wasm.define("terrace.start", [], [], () => [
      this.options.joins
        ? initialize
        : when(i32.eqz(i32.load(heapTop)), [
            i32.store(heapTop, 0, i32.const(globals.heapStart)),
            i32.store(i32.const(CONTROL.threads), 0, i32.const(1)),
            initialize,
          ]),
      usedStack?.create(allocator.alloc) ?? [],
    ]);
    const recover = wasm.define(SUPPORT.recover, [], [], () => [
      usedStack?.reset() ?? [],
      allocator.recover(),
      this.forkJoin?.recover() ?? [],
    ]);
    wasm.exports
      .set(
        SUPPORT.abiVersion,
        wasm.define(SUPPORT.abiVersion, [], ["i32"], () => i32.const(ABI_VERSION)),
      )
      .set(SUPPORT.memory, "memory")
      .set(SUPPORT.alloc, allocator.alloc)
      .set(SUPPORT.free, allocator.free)
      .set(SUPPORT.recover, recover);
  }
}
