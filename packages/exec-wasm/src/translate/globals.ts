import type { llvm } from "@terrace-ir/dialect-std";
import { alignmentOf, alignUp, sizeOf } from "@terrace-ir/dialect-std/abi";
import {
  FloatAttr,
  IntegerAttr,
  isElementsAttr,
  type OpView,
  StringAttr,
  stringToBytes,
  toDenseElements,
} from "@terrace-ir/ir-core";
import { littleEndian } from "../binary/bytes.ts";
import { type Code, Local, repeatWhile, select } from "../binary/code.ts";
import { i32, i64, memory } from "../binary/instructions.ts";
import type { WasmFunction, WasmGlobal, WasmModule } from "../binary/module.ts";
import { CACHE_LINE, FIRST_ADDRESS, MAXIMUM_PAGES, PAGE_SIZE } from "../runtime/memory-map.ts";

type Global = OpView<typeof llvm.Global>;

/** Where the globals that can be written lie, by name and size. */
export type Variables = ReadonlyMap<string, number>;

/** A global's first bytes, and how many they fill when they repeat. */
function contentsOf({ value, operation }: Global): { readonly bytes: Uint8Array; readonly filled: number } {
  const once = (bytes: Uint8Array) => ({ bytes, filled: bytes.length });
  if (!value) return once(new Uint8Array());
  if (value instanceof StringAttr) return once(stringToBytes(value.value));
  if (value instanceof IntegerAttr || value instanceof FloatAttr)
    return once(
      Uint8Array.from(littleEndian(value instanceof FloatAttr ? value.bits : value.unsigned, sizeOf(value.type))),
    );
  const elements = isElementsAttr(value) ? toDenseElements(value) : undefined;
  if (!elements) throw operation.error("cannot run: its value holds no numbers");
  const { data, type } = elements;
  const stride = sizeOf(data.type);
  const filled = type.elementCount * sizeOf(type.elementType);
  if (stride === data.stride) return { bytes: data.bytes, filled };
  const bytes = new Uint8Array(data.length * stride);
  for (let i = 0; i < data.length; i++)
    bytes.set(data.bytes.subarray(i * data.stride, (i + 1) * data.stride), i * stride);
  return { bytes, filled };
}

/** Doubles the first `unit` bytes until they fill `total`. */
function replicate(address: Code, unit: number, total: number): Code {
  const [done, step] = [new Local("i32"), new Local("i32")];
  const left = i32.sub(i32.const(total), done);
  return [
    done.set(i32.const(unit)),
    repeatWhile(
      left,
      step.set(select(i32.lt_u(done, left), done, left)),
      memory.copy(i32.add(address, done), address, step),
      done.set(i32.add(done, step)),
    ),
  ];
}

/**
 * Places the globals that a module uses. They lie at fixed addresses before the heap, unless the module joins another
 * in its memory: then it uses that module's variables, and keeps its other globals on the heap.
 */
export class Globals {
  readonly variables = new Map<string, number>();
  private readonly addresses = new Map<string, Code>();
  private readonly initializers: Code[] = [];
  private readonly base: WasmGlobal | undefined;
  private size = 0;
  private alignment = CACHE_LINE;

  constructor(
    private readonly wasm: WasmModule,
    private readonly joined: Variables | undefined,
  ) {
    this.base = joined && wasm.global("i32");
  }

  get heapStart(): number {
    return FIRST_ADDRESS + (this.base ? 0 : alignUp(this.size, CACHE_LINE));
  }

  addressOf(global: Global): Code {
    const address = this.addresses.get(global.sym_name) ?? this.place(global);
    this.addresses.set(global.sym_name, address);
    return address;
  }

  /** Gives the globals their first values. */
  initialize(alloc: WasmFunction): Code {
    if (!this.base) return this.initializers;
    const area = alloc.call(i64.const(this.size), i64.const(this.alignment));
    return [this.base.set(area), memory.fill(this.base.get, i32.const(0), i32.const(this.size)), this.initializers];
  }

  private place(global: Global): Code {
    const { sym_name, global_type, constant, operation } = global;
    const size = sizeOf(global_type);
    const key = `${size} ${sym_name}`;
    const shared = constant ? undefined : this.joined?.get(key);
    if (shared) return i32.const(shared);

    const alignment = Math.max(global.alignment ?? 1, alignmentOf(global_type), size >= CACHE_LINE ? CACHE_LINE : 16);
    const offset = alignUp(this.size, alignment);
    this.size = offset + size;
    this.alignment = Math.max(this.alignment, alignment);
    if (FIRST_ADDRESS + this.size > (MAXIMUM_PAGES - 2) * PAGE_SIZE)
      throw operation.error(`takes ${size} bytes, which do not fit in the 4 GiB that a program has`);
    if (!constant) this.variables.set(key, FIRST_ADDRESS + offset);

    const address = this.base ? i32.add(this.base.get, i32.const(offset)) : i32.const(FIRST_ADDRESS + offset);
    const { bytes, filled } = contentsOf(global);
    if (filled > size) throw operation.error(`has a value of ${filled} bytes, but its type takes ${size}`);
    if (filled > 0 && bytes.some((byte) => byte !== 0)) {
      this.initializers.push(this.wasm.initialize(address, bytes));
      if (filled > bytes.length) this.initializers.push(replicate(address, bytes.length, filled));
    }
    return address;
  }
}
