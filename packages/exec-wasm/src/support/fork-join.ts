// A parallel loop is cut into one share for each thread, so that a thread meets the same data in loop after loop. A
// thread claims a quarter of what is left of its share at a time, and then goes on to the shares of the others. The
// caller works too, and waits only for workers that have joined: one that wakes late costs nothing.
import {
  block,
  br,
  brIf,
  type Code,
  DROP,
  Local,
  loop,
  RETURN,
  repeatWhile,
  select,
  UNREACHABLE,
  when,
} from "../binary/code.ts";
import { atomicAccess, i32, i64, memory } from "../binary/instructions.ts";
import type { Signature, WasmFunction, WasmGlobal, WasmModule } from "../binary/module.ts";
import { CACHE_LINE, CONTROL, REQUEST, SUPPORT } from "../runtime/memory-map.ts";
import { learnMemorySize } from "./allocator.ts";

/** How often a thread looks before it sleeps: about a quarter of a millisecond, a few times the cost of waking it. */
const SPINS = 400_000;
const FEW_SPINS = 2000;
const ONE_MILLISECOND = 1_000_000;
const BODY: Signature = { params: ["i32", "i64", "i64"], results: [] };

const int = i32.const;
const long = i64.const;
const [atomic, atomic64] = [atomicAccess(4), atomicAccess(8)];
const read = (address: number): Code => atomic.load(int(address));
const write = (address: number, value: number): Code => atomic.store(int(address), 0, int(value));
const add = (address: number, amount: number): Code => [atomic.add(int(address), 0, int(amount)), DROP];
const wake = (address: number): Code => [memory.notify(int(address), 0, int(-1)), DROP];
const increment = (counter: Local): Code => counter.set(i32.add(counter, int(1)));
const shareOf = (thread: Code): Code => i32.add(int(CONTROL.shares), i32.mul(thread, int(CACHE_LINE)));
const smaller = (a: Code, b: Code): Code => select(i64.lt_s(a, b), a, b);
const threads = i32.load(int(CONTROL.threads));

/**
 * Waits for a condition by spinning, and then by `sleep`. A thread whose spinning keeps being in vain, as when it shares
 * a core with the one that it waits for, sleeps almost at once, and only tries again at every sixteenth wait.
 */
function waitWhile(module: WasmModule, condition: Code, meanwhile: Code, sleep: Code): Code {
  const inVain = module.global("i32");
  const left = new Local("i32");
  const isPatient = i32.or(i32.lt_u(inVain.get, int(3)), i32.eqz(i32.and(inVain.get, int(15))));
  return when(condition, [
    left.set(select(isPatient, int(SPINS), int(FEW_SPINS))),
    loop((again) => [meanwhile, when(left, left.set(i32.sub(left, int(1))), sleep), brIf(again, condition)]),
    inVain.set(select(left, int(0), i32.add(inVain.get, int(1)))),
  ]);
}

export interface ForkJoin {
  readonly parallel: WasmFunction;
  /** After a trap: a worker leaves the loop, and the caller ends it. */
  recover(): Code;
}

/** For a program that has one thread. */
export function defineSerialLoop(module: WasmModule): ForkJoin {
  const parallel = module.define("terrace_parallel", ["i32", "i32", "i64", "i64"], [], (body, context, count) =>
    when(i64.gt_s(count, long(0)), module.callIndirect(BODY, body, context, long(0), count)),
  );
  return { parallel, recover: () => [] };
}

/** Runs ranges of the open loop until none is left to claim. */
function defineClaims(module: WasmModule, thread: WasmGlobal, serveIfAsked: () => Code): WasmFunction {
  return module.define("terrace.claim", [], [], () => {
    const [visited, share] = [new Local("i32"), new Local("i32")];
    const [from, to, left, grain] = Array.from({ length: 4 }, () => new Local("i64"));
    const run = module.callIndirect(
      BODY,
      i32.load(int(CONTROL.body)),
      i32.load(int(CONTROL.context)),
      i64.mul(from, grain),
      smaller(i64.mul(to, grain), i64.load(int(CONTROL.count))),
    );
    return [
      [visited.set(int(0)), grain.set(i64.load(int(CONTROL.grain)))],
      repeatWhile(
        i32.lt_u(visited, threads),
        share.set(shareOf(i32.rem_u(i32.add(thread.get, visited), threads))),
        block((drained) =>
          loop((again) => [
            [from.set(atomic64.load(share)), left.set(i64.sub(i64.load(share, 8), from))],
            brIf(drained, i32.or(i64.eqz(left), read(CONTROL.failed))),
            to.set(i64.add(from, i64.shr_u(i64.add(left, long(3)), long(2)))),
            brIf(again, i64.ne(atomic64.cmpxchg(share, 0, from, to), from)),
            run,
            when(i32.eqz(thread.get), serveIfAsked()),
            br(again),
          ]),
        ),
        increment(visited),
      ),
    ];
  });
}

export function defineForkJoin(module: WasmModule, thread: WasmGlobal): ForkJoin {
  const serve = module.importFunction(SUPPORT.serve, { params: [], results: [] });
  const serveIfAsked = (): Code => when(i32.eq(read(CONTROL.request), int(REQUEST.posted)), serve.call());
  const claim = defineClaims(module, thread, serveIfAsked);
  const [inLoop, mayWait] = [module.global("i32"), module.global("i32")];
  const leave = (): Code => [add(CONTROL.active, -1), when(read(CONTROL.callerSleeps), wake(CONTROL.active))];

  const join = module.define("terrace.join", [], [], () => {
    const active = new Local("i32");
    const sleep = when(mayWait.get, [
      write(CONTROL.callerSleeps, 1),
      [memory.wait32(int(CONTROL.active), 0, active, long(ONE_MILLISECOND)), DROP],
      write(CONTROL.callerSleeps, 0),
    ]);
    return [
      add(CONTROL.job, 1),
      waitWhile(module, [active.set(read(CONTROL.active)), active], serveIfAsked(), sleep),
      [inLoop.set(int(0)), learnMemorySize()],
    ];
  });

  const parallel = module.define(
    "terrace_parallel",
    ["i32", "i32", "i64", "i64"],
    [],
    (body, context, count, grain) => {
      const [each, extra, start] = [new Local("i64"), new Local("i64"), new Local("i64")];
      const sharer = new Local("i32");
      return [
        when(i64.le_s(count, long(0)), RETURN),
        when(i64.lt_s(grain, long(1)), grain.set(long(1))),
        when(i32.or(i32.or(inLoop.get, i32.eq(threads, int(1))), i64.le_s(count, grain)), [
          module.callIndirect(BODY, body, context, long(0), count),
          RETURN,
        ]),
        [i32.store(int(CONTROL.body), 0, body), i32.store(int(CONTROL.context), 0, context)],
        [i64.store(int(CONTROL.count), 0, count), i64.store(int(CONTROL.grain), 0, grain)],
        each.set(i64.add(i64.div_u(i64.sub(count, long(1)), grain), long(1))),
        [extra.set(i64.rem_u(each, i64.extend_i32_u(threads))), each.set(i64.div_u(each, i64.extend_i32_u(threads)))],
        [sharer.set(int(0)), start.set(long(0))],
        repeatWhile(
          i32.lt_u(sharer, threads),
          i64.store(shareOf(sharer), 0, start),
          start.set(i64.add(i64.add(start, each), i64.extend_i32_u(i32.lt_u(sharer, i32.wrap(extra))))),
          i64.store(shareOf(sharer), 8, start),
          increment(sharer),
        ),
        [inLoop.set(int(1)), add(CONTROL.job, 1), when(read(CONTROL.sleepers), wake(CONTROL.job))],
        [claim.call(), join.call()],
        when(read(CONTROL.failed), UNREACHABLE),
      ];
    },
  );

  const work = module.define(SUPPORT.work, ["i32"], [], (index) => {
    const [done, job] = [new Local("i32"), new Local("i32")];
    // A loop that came and went unseen ends the wait too, so a worker that woke too late spins for the next one.
    const isIdle = [job.set(read(CONTROL.job)), i32.le_u(i32.sub(job, done), i32.and(done, int(1)))];
    const sleep = [
      add(CONTROL.sleepers, 1),
      [memory.wait32(int(CONTROL.job), 0, job, long(-1)), DROP],
      add(CONTROL.sleepers, -1),
    ];
    return [
      [thread.set(index), inLoop.set(int(1)), done.set(int(0))],
      loop((again) => [
        waitWhile(module, isIdle, [], sleep),
        when(read(CONTROL.stop), RETURN),
        when(i32.and(job, int(1)), [
          add(CONTROL.active, 1),
          // The caller closes the loop and then counts the workers, so one of the two sees the other.
          when(i32.eq(read(CONTROL.job), job), [learnMemorySize(), claim.call()]),
          leave(),
        ]),
        [done.set(job), br(again)],
      ]),
    ];
  });
  module.exports.set(SUPPORT.work, work).set(SUPPORT.mayWait, mayWait);

  return {
    parallel,
    recover: () => when(thread.get, leave(), when(inLoop.get, [write(CONTROL.failed, 1), join.call()])),
  };
}
