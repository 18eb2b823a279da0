// The heap is a row of blocks, each with a header of 16 bytes. Free neighbours merge, and free blocks are kept in a
// list for each power of two. The eight bytes before an address that `alloc` returns hold a mark and its block.
import { block, br, brIf, type Code, DROP, Local, loop, RETURN, repeatWhile, select, when } from "../binary/code.ts";
import { atomicAccess, i32, i64, memory } from "../binary/instructions.ts";
import type { WasmFunction, WasmGlobal, WasmModule } from "../binary/module.ts";
import { CACHE_LINE, CONTROL, FIRST_ADDRESS, MAXIMUM_PAGES, PAGE_SIZE } from "../runtime/memory-map.ts";
import type { Checks } from "./checks.ts";

const FIELD = { previousSize: 0, size: 4, state: 8, next: 16, previous: 20 };
const HEADER = 16;
const SMALLEST_BLOCK = 32;
const FREE = 1;
const USED = 0x7e44ace;
const HEAP_END = (MAXIMUM_PAGES - 1) * PAGE_SIZE;
/** From this size on, memory is aligned to a cache line whatever is asked. */
const LARGE = 256;
/** How many blocks of a request's own class are tried before one of a larger class. */
const PROBES = 16;

const int = i32.const;
const atomic = atomicAccess(4);
const get = (at: Code, field: keyof typeof FIELD): Code => i32.load(at, FIELD[field]);
const put = (at: Code, field: keyof typeof FIELD, value: Code): Code => i32.store(at, FIELD[field], value);
const word = (address: number): Code => i32.load(int(address));
const setWord = (address: number, value: Code): Code => i32.store(int(address), 0, value);
const classOf = (size: Code): Code => i32.sub(int(31), i32.clz(size));
const listOf = (sizeClass: Code): Code => i32.add(int(CONTROL.freeLists), i32.shl(sizeClass, int(2)));
const resize = (at: Code, size: Code): Code => [put(at, "size", size), put(i32.add(at, size), "previousSize", size)];
const pagesUpTo = (top: Code): Code => i32.add(i32.shr_u(i32.add(top, int(HEADER)), int(16)), int(1));

/** V8 tells a thread late that another has grown the memory, and bulk and atomic accesses go by what it knows. */
export function learnMemorySize(): Code {
  return when(i32.gt_u(pagesUpTo(word(CONTROL.heapTop)), memory.size), [memory.grow(int(0)), DROP]);
}

function defineFreeLists(module: WasmModule): Record<"link" | "unlink" | "find", WasmFunction> {
  const link = module.define("terrace.link", ["i32"], [], (at) => {
    const [sizeClass, head] = [new Local("i32"), new Local("i32")];
    return [
      sizeClass.set(classOf(get(at, "size"))),
      head.set(i32.load(listOf(sizeClass))),
      [put(at, "state", int(FREE)), put(at, "next", head), put(at, "previous", int(0))],
      when(head, put(head, "previous", at)),
      i32.store(listOf(sizeClass), 0, at),
      setWord(CONTROL.classes, i32.or(word(CONTROL.classes), i32.shl(int(1), sizeClass))),
    ];
  });
  const unlink = module.define("terrace.unlink", ["i32"], [], (at) => {
    const [sizeClass, next, previous] = [new Local("i32"), new Local("i32"), new Local("i32")];
    return [
      [sizeClass.set(classOf(get(at, "size"))), next.set(get(at, "next")), previous.set(get(at, "previous"))],
      when(next, put(next, "previous", previous)),
      when(previous, [put(previous, "next", next), RETURN]),
      i32.store(listOf(sizeClass), 0, next),
      when(i32.eqz(next), setWord(CONTROL.classes, i32.xor(word(CONTROL.classes), i32.shl(int(1), sizeClass)))),
    ];
  });
  const find = module.define("terrace.find", ["i32"], ["i32"], (size) => {
    const [at, probes, larger] = [new Local("i32"), new Local("i32"), new Local("i32")];
    return [
      [at.set(i32.load(listOf(classOf(size)))), probes.set(int(PROBES))],
      repeatWhile(
        select(at, probes, int(0)),
        when(i32.ge_u(get(at, "size"), size), [at, RETURN]),
        at.set(get(at, "next")),
        probes.set(i32.sub(probes, int(1))),
      ),
      larger.set(i32.and(word(CONTROL.classes), i32.shl(int(-2), classOf(size)))),
      when(larger, [i32.load(listOf(i32.ctz(larger))), RETURN]),
      int(0),
    ];
  });
  return { link, unlink, find };
}

/** `(size)`: a block from the top of the heap, or zero where memory ends. */
function defineExtend(module: WasmModule): WasmFunction {
  return module.define("terrace.extend", ["i32"], ["i32"], (size) => {
    const [at, missing] = [new Local("i32"), new Local("i32")];
    const failsToGrow = (pages: Code): Code => i32.lt_s(memory.grow(pages), int(0));
    return [
      at.set(word(CONTROL.heapTop)),
      when(i32.ge_u(size, i32.sub(int(HEAP_END), at)), [int(0), RETURN]),
      missing.set(i32.sub(pagesUpTo(i32.add(at, size)), memory.size)),
      block((grown) => [
        brIf(grown, i32.le_s(missing, int(0))),
        // A quarter more than is needed, so that many small requests cost few system calls.
        brIf(grown, i32.eqz(failsToGrow(i32.add(missing, i32.shr_u(memory.size, int(2)))))),
        when(failsToGrow(missing), [int(0), RETURN]),
      ]),
      resize(at, size),
      setWord(CONTROL.heapTop, i32.add(at, size)),
      at,
    ];
  });
}

export interface Allocator {
  readonly alloc: WasmFunction;
  readonly free: WasmFunction;
  /** Lets go of the heap if this thread trapped while it held it. */
  recover(): Code;
}

export function defineAllocator(module: WasmModule, checks: Checks, thread: WasmGlobal): Allocator {
  const { link, unlink, find } = defineFreeLists(module);
  const extend = defineExtend(module);
  const owner = i32.add(thread.get, int(1));
  const unlock = atomic.store(int(CONTROL.heapLock), 0, int(0));
  const lock = (): Code =>
    loop((again) =>
      when(atomic.cmpxchg(int(CONTROL.heapLock), 0, int(0), owner), [
        repeatWhile(atomic.load(int(CONTROL.heapLock))),
        br(again),
      ]),
    );

  const alloc = module.define("terrace_alloc", ["i64", "i64"], ["i32"], (bytes, alignment) => {
    const [least, size, at, rest, address] = Array.from({ length: 5 }, () => new Local("i32"));
    const outOfMemory = checks.fail("out of memory: cannot allocate {0} bytes; a program has at most 4 GiB", [bytes]);
    return [
      when(i64.ge_u(i64.or(bytes, alignment), i64.const(2 ** 32)), outOfMemory),
      when(i64.ge_u(i64.add(bytes, alignment), i64.const(HEAP_END)), outOfMemory),
      least.set(select(i64.ge_u(bytes, i64.const(LARGE)), int(CACHE_LINE), int(HEADER))),
      least.set(select(i32.gt_u(i32.wrap(alignment), least), i32.wrap(alignment), least)),
      size.set(i32.and(i32.add(i32.or(i32.wrap(bytes), int(1)), i32.add(least, int(HEADER - 1))), int(-HEADER))),
      lock(),
      learnMemorySize(),
      at.set(find.call(size)),
      when(
        at,
        [
          unlink.call(at),
          rest.set(i32.sub(get(at, "size"), size)),
          when(i32.ge_u(rest, int(SMALLEST_BLOCK)), [
            [resize(at, size), resize(i32.add(at, size), rest)],
            link.call(i32.add(at, size)),
          ]),
        ],
        [at.set(extend.call(size)), when(i32.eqz(at), [unlock, outOfMemory])],
      ),
      put(at, "state", int(USED)),
      unlock,
      address.set(i32.and(i32.add(at, i32.add(least, int(HEADER - 1))), i32.sub(int(0), least))),
      i32.store(i32.sub(address, int(8)), 0, int(USED)),
      i32.store(i32.sub(address, int(4)), 0, at),
      address,
    ];
  });

  const free = module.define("terrace_free", ["i32"], [], (address) => {
    const [at, size, neighbour] = [new Local("i32"), new Local("i32"), new Local("i32")];
    const mark = i32.sub(address, int(8));
    const invalid = checks.fail("frees memory that was not allocated on the heap, or was freed before");
    const absorb = [unlink.call(neighbour), size.set(i32.add(size, get(neighbour, "size")))];
    const neighbourIsFree = i32.eq(get(neighbour, "state"), int(FREE));
    return [
      when(i32.eqz(address), RETURN),
      when(i32.or(i32.lt_u(address, int(FIRST_ADDRESS)), i32.ge_u(address, word(CONTROL.heapTop))), invalid),
      when(i32.ne(i32.load(mark), int(USED)), invalid),
      [at.set(i32.load(mark, 4)), i32.store(mark, 0, int(0))],
      lock(),
      [size.set(get(at, "size")), neighbour.set(i32.add(at, size))],
      when(i32.and(i32.ne(neighbour, word(CONTROL.heapTop)), neighbourIsFree), absorb),
      neighbour.set(i32.sub(at, get(at, "previousSize"))),
      when(neighbourIsFree, [absorb, at.set(neighbour)]),
      when(i32.eq(i32.add(at, size), word(CONTROL.heapTop)), setWord(CONTROL.heapTop, at), [
        resize(at, size),
        link.call(at),
      ]),
      unlock,
    ];
  });

  return { alloc, free, recover: () => when(i32.eq(word(CONTROL.heapLock), owner), unlock) };
}
