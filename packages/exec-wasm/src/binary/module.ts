import { type Location, TerraceError, unknownLocation } from "@terrace-ir/ir-core";
import { ByteWriter, unsigned } from "./bytes.ts";
import { type Code, Local, TYPE_CODES, type ValueType } from "./code.ts";
import { writeBody } from "./function-body.ts";
import { i32, memory } from "./instructions.ts";

export interface Signature {
  readonly params: readonly ValueType[];
  readonly results: readonly ValueType[];
}

/** What the WebAssembly JavaScript interface lets every engine refuse. */
const LIMITS = { parameters: 1000, results: 1000, "live values": 50_000, "bytes of code": 7_654_321 };

const MAX_EXPORTS = 100_000;

export class WasmFunction {
  index = -1;
  body: Code = [];
  readonly params: readonly Local[];

  constructor(
    readonly name: string,
    readonly signature: Signature,
    readonly location: Location = unknownLocation,
  ) {
    this.params = signature.params.map((type) => new Local(type));
  }

  call(...args: Code[]): Code {
    return [args, 0x10, { kind: "index", of: this }];
  }
}

/** A variable of one instance, and so of one thread. It starts as zero. */
export class WasmGlobal {
  readonly get: Code;

  constructor(
    readonly type: "i32" | "i64",
    readonly index: number,
  ) {
    this.get = [0x23, unsigned(index)];
  }

  set(value: Code): Code {
    return [value, 0x24, unsigned(this.index)];
  }
}

export interface MemoryOptions {
  /** The name under which the memory is imported. Without one, the module has its own. */
  readonly importedAs: string | undefined;
  readonly pages: number;
  readonly maximumPages: number;
}

export interface EncodedModule {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Where the flags of the memory's type are. They say "not shared". */
  readonly memoryFlagsOffset: number;
  /** The code from each offset up to the next has that location. */
  readonly sites: readonly { readonly offset: number; readonly location: Location }[];
}

const IMPORT_MODULE = "terrace";

/** A module with one memory and one table, as it is put together. */
export class WasmModule {
  start: WasmFunction | undefined;
  private readonly types = new Map<string, { readonly signature: Signature; readonly index: number }>();
  private readonly imports: WasmFunction[] = [];
  private readonly functions: WasmFunction[] = [];
  private readonly globals: WasmGlobal[] = [];
  private readonly table = new Map<WasmFunction, number>();
  private readonly data = new ByteWriter();
  readonly exports = new Map<string, WasmFunction | WasmGlobal | "memory">();

  importFunction(name: string, signature: Signature): WasmFunction {
    const imported = new WasmFunction(name, signature);
    this.imports.push(imported);
    return imported;
  }

  /** A function whose `body` is set later. */
  declare(name: string, signature: Signature, location?: Location): WasmFunction {
    const declared = new WasmFunction(name, signature, location);
    this.functions.push(declared);
    return declared;
  }

  define(name: string, params: ValueType[], results: ValueType[], body: (...params: Local[]) => Code): WasmFunction {
    const defined = this.declare(name, { params, results });
    defined.body = body(...defined.params);
    return defined;
  }

  global(type: "i32" | "i64"): WasmGlobal {
    const global = new WasmGlobal(type, this.globals.length);
    this.globals.push(global);
    return global;
  }

  /** The code that puts some bytes at an address. They are kept in the one passive data segment. */
  initialize(address: Code, bytes: Uint8Array): Code {
    const start = this.data.length;
    this.data.append(bytes);
    return memory.init(address, i32.const(start), i32.const(bytes.length));
  }

  /** The function's place in the table. Place 0 stays empty. */
  tableSlot(target: WasmFunction): number {
    const slot = this.table.get(target) ?? this.table.size + 1;
    this.table.set(target, slot);
    return slot;
  }

  callIndirect(signature: Signature, slot: Code, ...args: Code[]): Code {
    return [args, slot, 0x11, unsigned(this.typeIndex(signature)), 0];
  }

  private typeIndex(signature: Signature): number {
    const key = `${signature.params}>${signature.results}`;
    const type = this.types.get(key) ?? { signature, index: this.types.size };
    this.types.set(key, type);
    return type.index;
  }

  encode({ importedAs, pages, maximumPages }: MemoryOptions): EncodedModule {
    if (this.exports.size > MAX_EXPORTS)
      throw new TerraceError(
        `WebAssembly allows a module ${MAX_EXPORTS} exports, and this one has ${this.exports.size}; make functions private`,
      );
    const all = [...this.imports, ...this.functions];
    for (const [index, each] of all.entries()) each.index = index;
    const typeIndices = all.map(({ signature }) => this.typeIndex(signature));

    const out = new ByteWriter();
    const section = (id: number, write: () => void): void => {
      out.byte(id);
      out.sized(write);
    };
    const listSection = <T>(id: number, items: readonly T[], write: (item: T) => void): void =>
      section(id, () => out.list(items, write));
    let memoryFlagsOffset = 0;
    const memoryType = (): void => {
      memoryFlagsOffset = out.length;
      out.append([0x01, ...unsigned(pages), ...unsigned(maximumPages)]);
    };
    const importName = (name: string): void => {
      out.name(IMPORT_MODULE);
      out.name(name);
    };

    out.append([0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
    listSection(1, [...this.types.values()], ({ signature: { params, results } }) => {
      out.byte(0x60);
      for (const types of [params, results]) out.list(types, (type) => out.byte(TYPE_CODES[type]));
    });
    listSection(2, importedAs ? [importedAs, ...this.imports] : this.imports, (each) => {
      importName(typeof each === "string" ? each : each.name);
      out.append(typeof each === "string" ? [2] : [0, ...unsigned(typeIndices[each.index])]);
      if (typeof each === "string") memoryType();
    });
    listSection(3, this.functions, ({ index }) => out.unsigned(typeIndices[index]));
    listSection(4, [unsigned(this.table.size + 1)], (size) => out.append([0x70, 0x01, ...size, ...size]));
    if (!importedAs) listSection(5, [0], memoryType);
    listSection(6, this.globals, ({ type }) =>
      out.append([TYPE_CODES[type], 1, type === "i32" ? 0x41 : 0x42, 0, 0x0b]),
    );
    listSection(7, [...this.exports], ([name, item]) => {
      out.name(name);
      out.append(item === "memory" ? [2, 0] : [item instanceof WasmFunction ? 0 : 3, ...unsigned(item.index)]);
    });
    const { start } = this;
    if (start) section(8, () => out.unsigned(start.index));
    listSection(9, [[...this.table.keys()]], (elements) => {
      out.append([0, 0x41, 1, 0x0b]);
      out.list(elements, ({ index }) => out.unsigned(index));
    });
    section(12, () => out.unsigned(1));
    const sites: { offset: number; location: Location }[] = [];
    listSection(10, this.functions, (each) => out.sized(() => writeFunction(out, each, sites)));
    listSection(11, [this.data.bytes], (bytes) => {
      out.append([1, ...unsigned(bytes.length)]);
      out.append(bytes);
    });
    section(0, () => {
      out.name("name");
      listSection(1, all, ({ index, name }) => {
        out.unsigned(index);
        out.name(name);
      });
    });
    return { bytes: out.bytes.slice(), memoryFlagsOffset, sites };
  }
}

function writeFunction(
  out: ByteWriter,
  { name, body, params, signature, location }: WasmFunction,
  sites: { offset: number; location: Location }[],
): void {
  const start = out.length;
  const onSite = (location: Location): void => {
    if (location !== sites.at(-1)?.location) sites.push({ offset: out.length, location });
  };
  onSite(location);
  const locals = writeBody(out, body, params, onSite);
  const amounts = [params.length, signature.results.length, locals, out.length - start];
  for (const [i, [what, limit]] of Object.entries(LIMITS).entries()) {
    if (amounts[i] <= limit) continue;
    const message = `@${name} is too large for WebAssembly: it has ${amounts[i]} ${what}, and the limit is ${limit}`;
    throw new TerraceError(`${message}; split it into several functions`, location);
  }
}
