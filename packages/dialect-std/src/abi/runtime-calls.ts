import {
  type Builder,
  FunctionType,
  i64,
  indexType,
  isScalar,
  type Operation,
  StringAttr,
  SymbolScope,
  sameItems,
  stringToBytes,
  symbolName,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { indexCast } from "../ir/arith/builders.ts";
import * as func from "../ir/func/index.ts";
import * as llvm from "../ir/llvm/index.ts";
import { flatten } from "./layout.ts";

/** A function that is not in the module: a target supplies it, or a host module does. */
export interface RuntimeFunction {
  readonly name: string;
  readonly type: FunctionType;
}

/** The symbols of a module as last seen, so that many calls cost one search. */
const symbolCaches = new WeakMap<Operation, Map<string | undefined, Operation>>();

/** The symbol of a name in the module around `near`. Where there is none, `create` makes it at the module's start. */
function symbolNear(b: Builder, near: Operation, name: string, create: (b: Builder) => Operation): Operation {
  const module = near.hasTrait(SymbolScope) ? near : near.closest((op) => op.hasTrait(SymbolScope));
  if (!module) throw near.error("is not inside a module");
  const body = module.regions[0].entry;
  const cache = symbolCaches.get(module) ?? new Map(body.operations.map((op) => [symbolName(op), op]));
  symbolCaches.set(module, cache);
  const cached = cache.get(name);
  if (cached?.block === body && symbolName(cached) === name) return cached;
  const isGenerated = name.startsWith(STRING_PREFIX);
  const found = isGenerated ? undefined : body.operations.find((op) => symbolName(op) === name);
  const symbol = found ?? create(b.atStart(body));
  cache.set(name, symbol);
  return symbol;
}

/** Whether a declaration can stand for a function of the runtime. As in C, an `index` and an `i64` are alike. */
export function fitsRuntime(declared: FunctionType, { type }: RuntimeFunction): boolean {
  const words = (types: readonly Type[]): Type[] =>
    types.flatMap(flatten).map((each) => (each === indexType ? i64 : each));
  return (
    sameItems(words(declared.inputs), words(type.inputs)) && sameItems(words(declared.results), words(type.results))
  );
}

/** Declares a function in the module around `near`, unless it is there, and returns the type that it has there. */
export function declareRuntime(b: Builder, near: Operation, callee: RuntimeFunction): FunctionType {
  const { name, type } = callee;
  const symbol = symbolNear(b, near, name, (b) => func.declare(b, name, type));
  const declared = func.Func.match(symbol)?.function_type;
  if (declared === type) return type;
  if (
    declared &&
    [declared, type].every(({ inputs, results }) => [...inputs, ...results].every(isScalar)) &&
    fitsRuntime(declared, callee)
  )
    return declared;
  throw new TerraceError(`@${name} is a function of the runtime, so its type must be ${type}`, symbol.location);
}

/** Calls a function of the runtime, and declares it in the module around `near`. */
export function callRuntime(
  b: Builder,
  near: Operation,
  callee: RuntimeFunction,
  args: readonly Value[],
): readonly Value[] {
  const declared = declareRuntime(b, near, callee);
  if (declared === callee.type) return func.call(b, callee.name, args, declared.results);
  const cast = (values: readonly Value[], types: readonly Type[]): Value[] =>
    values.map((value, i) => indexCast(b, value, types[i]));
  return cast(func.call(b, callee.name, cast(args, declared.inputs), declared.results), callee.type.results);
}

const STRING_PREFIX = "terrace_string.";

/** The address of a text in UTF-8 that ends in a zero byte. It is kept in the module around `near`. */
export function stringConstant(b: Builder, near: Operation, text: string): Value {
  const name = STRING_PREFIX + text;
  const value = StringAttr.get(`${text}\0`);
  const size = stringToBytes(value.value).length;
  symbolNear(b, near, name, (b) => llvm.global(b, { name, size, value, constant: true }).operation);
  return llvm.addressOf(b, name);
}

/** `(context, begin, end)`: runs the iterations from `begin` up to `end`. */
export const parallelBodyType: FunctionType = FunctionType.get([llvm.ptr, indexType, indexType], []);

/** The functions that every target supplies. */
export const targetFunctions = {
  /** `(bytes, alignment)`. The result is aligned, is never null, and is what `free` takes. It traps if memory ends. */
  alloc: { name: "terrace_alloc", type: FunctionType.get([indexType, indexType], [llvm.ptr]) },
  /** Does nothing for null. */
  free: { name: "terrace_free", type: FunctionType.get([llvm.ptr], []) },
  /**
   * `(body, context, count, grain)`. Calls `body` on ranges that cover 0 up to `count` once, in any order and on any
   * threads, and returns when all are done. Each range starts at a multiple of `grain`. Inside another parallel call,
   * or where `count` is at most `grain`, there is one range, on the same thread.
   */
  parallel: {
    name: "terrace_parallel",
    type: FunctionType.get([parallelBodyType, llvm.ptr, indexType, indexType], []),
  },
  /** From 0, for the thread that called into the program, up to the count. */
  threadIndex: { name: "terrace_thread_index", type: FunctionType.get([], [indexType]) },
  threadCount: { name: "terrace_thread_count", type: FunctionType.get([], [indexType]) },
  /** Never returns. Call it through `trap`. */
  trap: { name: "terrace_trap", type: FunctionType.get([indexType, indexType], []) },
} as const satisfies Record<string, RuntimeFunction>;

/** The attribute of a call of `terrace_trap` that holds its message. */
export const TRAP_MESSAGE = "terrace.message";

/**
 * Ends the program with an error at the builder's location. `{0}` and `{1}` in the message stand for two `index` values.
 * For a message without values, `cf.assert` does the same.
 */
export function trap(b: Builder, near: Operation, message: string, values: readonly [Value, Value]): void {
  declareRuntime(b, near, targetFunctions.trap);
  const attributes = [{ name: TRAP_MESSAGE, value: StringAttr.get(message) }];
  b.create(func.Call, { callee: targetFunctions.trap.name, operands: values, results: [], attributes });
}
