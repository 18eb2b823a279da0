import { type Argument, COMM_WORLD, IN_PLACE, INTEGERS, type Mpi, OPERATIONS, STATUS_IGNORE } from "./mpich.ts";

const NONBLOCKING = { Allreduce: "Iallreduce", Reduce: "Ireduce", Bcast: "Ibcast" } as const;

/** MPI keeps the addresses of a nonblocking call, and the engine may move a small array that has no buffer of its own. */
export const pinned = (words: number): Int32Array => new Int32Array(new ArrayBuffer(4 * words));

/**
 * The calls in which a rank waits. MPICH polls without a pause, so with more ranks than cores each would use up its time
 * slice before its partner got to run. A crowded job makes nonblocking calls instead, and yields the core between tests.
 */
export class WaitingCalls {
  /** The same on all ranks, since a blocking collective matches no nonblocking one. */
  readonly isCrowded: boolean;
  private readonly spareRequests: Int32Array[] = [];
  private readonly isDone = pinned(1);

  constructor(
    private readonly mpi: Mpi,
    isCrowdedHere: boolean,
  ) {
    const flag = Int32Array.of(Number(isCrowdedHere));
    mpi.Allreduce(IN_PLACE, flag, 1, INTEGERS[4], OPERATIONS.max, COMM_WORLD);
    this.isCrowded = flag[0] === 1;
  }

  collective(name: keyof typeof NONBLOCKING, ...args: Argument[]): void {
    if (this.isCrowded) this.begin(NONBLOCKING[name], ...args)();
    else this.mpi[name](...args);
  }

  /** Makes a nonblocking call, and returns what waits for its end. */
  begin(name: keyof Mpi & `I${string}`, ...args: Argument[]): () => void {
    const { mpi, isDone } = this;
    const request = this.spareRequests.pop() ?? pinned(1);
    mpi[name](...args, request);
    return () => {
      if (this.isCrowded)
        for (mpi.Test(request, isDone, STATUS_IGNORE); !isDone[0]; mpi.Test(request, isDone, STATUS_IGNORE))
          mpi.sched_yield();
      else mpi.Wait(request, STATUS_IGNORE);
      this.spareRequests.push(request);
      // Until here, the collector must leave the buffers alone.
      args.length = 0;
    };
  }
}
