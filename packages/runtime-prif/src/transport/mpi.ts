import type { Reduction } from "../runtime/combine.ts";
import { ARRAYS } from "../runtime/elements.ts";
import type { Span } from "../runtime/sections.ts";
import { Deadlock, STATEMENTS } from "../runtime/statements.ts";
import { pinned, WaitingCalls } from "./mpi-calls.ts";
import { BYTE, COMM_WORLD, FLOATS, IN_PLACE, INTEGERS, type Mpi, OPERATIONS } from "./mpich.ts";
import { EVERY_IMAGE, type Group, NOTE, type Transport } from "./transport.ts";

const STOP = STATEMENTS.indexOf("stop");
const SYNC_IMAGES = STATEMENTS.indexOf("sync images");
const NOTE_BYTES = 4 * NOTE.words;
const TAG = 0;
/** Data goes in pieces of this size, so that MPI's own buffers stay in cache and counts fit in an `int`. */
const PIECE_BYTES = 512 << 10;

/** The words in which an image shows another thread how many waits it has begun and ended, and its last statement. */
export const PROGRESS = { steps: 0, statement: 1, words: 2 } as const;

function resultOf(call: (result: Int32Array) => void): number {
  const result = new Int32Array(1);
  call(result);
  return result[0];
}

/**
 * Images that are the ranks of an MPI job, with a communicator for each team.
 *
 * MPI knows nothing of a rank that leaves early. So an image that stops sends each other one a last `sync images`
 * message, and takes part in one more exchange of each of its teams, with a note that says so. The members remember
 * it, and that team never communicates again.
 */
export class MpiTransport implements Transport {
  readonly image: number;
  readonly count: number;
  readonly calls: WaitingCalls;
  /** By their members, since MPICH has only some two thousand communicators. */
  private readonly groups = new Map<string, MpiGroup>();
  private readonly stopped = new Set<number>();
  private readonly message = pinned(1);

  constructor(
    readonly mpi: Mpi,
    private readonly progress: Int32Array,
    isCrowded: boolean,
  ) {
    this.calls = new WaitingCalls(mpi, isCrowded);
    this.image = resultOf((result) => mpi.Comm_rank(COMM_WORLD, result));
    this.count = resultOf((result) => mpi.Comm_size(COMM_WORLD, result));
  }

  group(members: readonly number[]): Group {
    const isWorld = members.length === this.count && members.every((image, position) => image === position);
    const key = members.join();
    const group =
      this.groups.get(key) ?? new MpiGroup(this, members, isWorld ? COMM_WORLD : this.communicator(members));
    this.groups.set(key, group);
    return group;
  }

  pair(partners: readonly number[]): number {
    this.step(SYNC_IMAGES);
    for (const to of partners) if (!this.stopped.has(to)) this.send(SYNC_IMAGES, to);
    for (const from of partners) if (!this.stopped.has(from)) this.receive(from);
    this.step(SYNC_IMAGES);
    return partners.find((partner) => this.stopped.has(partner)) ?? -1;
  }

  deadlock(reason: string): never {
    throw new Deadlock(reason);
  }

  stop(): void {
    const others = Array.from({ length: this.count }, (_, image) => image).filter((image) => image !== this.image);
    for (const to of others) this.send(STOP, to);
    // The initial team's exchange blocks, so it comes last. The others make progress meanwhile.
    const groups = [...this.groups.values()].reverse().filter((group) => group.stopped < 0);
    const note = pinned(NOTE.words).fill(STOP);
    this.step(STOP);
    const gathered = groups.map((group) => group.begin(note, pinned(NOTE.words * this.count)));
    for (const from of others) while (!this.stopped.has(from)) this.receive(from);
    for (const finish of gathered) finish?.();
    this.step(STOP);
  }

  restart(): void {
    this.stopped.clear();
    for (const group of this.groups.values()) group.stopped = -1;
  }

  close(): void {
    this.mpi.Finalize();
  }

  /** Marks the start or the end of a wait for other images. */
  step(statement: number): void {
    this.progress[PROGRESS.statement] = statement;
    this.progress[PROGRESS.steps]++;
  }

  private send(statement: number, to: number): void {
    this.message[0] = statement;
    this.mpi.Send(this.message, 4, BYTE, to, TAG, COMM_WORLD);
  }

  private receive(from: number): void {
    this.calls.begin("Irecv", this.message, 4, BYTE, from, TAG, COMM_WORLD)();
    if (this.message[0] === STOP) this.stopped.add(from);
  }

  private communicator(members: readonly number[]): number {
    const { mpi } = this;
    const world = resultOf((result) => mpi.Comm_group(COMM_WORLD, result));
    const group = resultOf((result) => mpi.Group_incl(world, members.length, Int32Array.from(members), result));
    const communicator = resultOf((result) => mpi.Comm_create_group(COMM_WORLD, group, TAG + 1, result));
    for (const handle of [group, world]) mpi.Group_free(Int32Array.of(handle));
    return communicator;
  }
}

class MpiGroup implements Group {
  /** The position of a member that has stopped, or -1. */
  stopped = -1;

  constructor(
    private readonly transport: MpiTransport,
    private readonly members: readonly number[],
    private readonly communicator: number,
  ) {}

  /**
   * Starts an exchange, and returns what ends it, if anything. A stopped image waits in those of all its teams at once, so only one
   * team can have the faster blocking call, which matches no other kind.
   */
  begin(note: Int32Array, notes: Int32Array): (() => void) | undefined {
    const { communicator } = this;
    const { calls, mpi } = this.transport;
    if (communicator !== COMM_WORLD || calls.isCrowded)
      return calls.begin("Iallgather", note, NOTE_BYTES, BYTE, notes, NOTE_BYTES, BYTE, communicator);
    mpi.Allgather(note, NOTE_BYTES, BYTE, notes, NOTE_BYTES, BYTE, communicator);
    return undefined;
  }

  exchange(note: Int32Array, _words: number, notes: Int32Array): number {
    if (this.stopped >= 0) return this.stopped;
    this.transport.step(note[NOTE.statement]);
    this.begin(note, notes)?.();
    this.transport.step(note[NOTE.statement]);
    for (let position = 0; position < this.members.length; position++)
      if (notes[position * NOTE.words + NOTE.statement] === STOP) this.stopped = position;
    return this.stopped;
  }

  reduce(span: Span, { operator, element }: Reduction, root: number): void {
    const { communicator } = this;
    const { calls, image } = this.transport;
    const size = ARRAYS[element].BYTES_PER_ELEMENT;
    const [type, operation] = [FLOATS[element] ?? INTEGERS[size], OPERATIONS[operator]];
    // MPICH 4.0 compares unsigned integers as signed ones. With their top bits flipped, the two orders agree.
    const flips = element.startsWith("u") && operator !== "sum";
    if (flips) flipTopBits(span, size);
    for (const piece of piecesOf(span)) {
      const count = piece.length / size;
      if (root === EVERY_IMAGE) calls.collective("Allreduce", IN_PLACE, piece, count, type, operation, communicator);
      else if (this.members[root] !== image)
        calls.collective("Reduce", piece, null, count, type, operation, root, communicator);
      else calls.collective("Reduce", piece.slice(), piece, count, type, operation, root, communicator);
    }
    if (flips) flipTopBits(span, size);
  }

  broadcast(span: Span, root: number): void {
    for (const piece of piecesOf(span))
      this.transport.calls.collective("Bcast", piece, piece.length, BYTE, root, this.communicator);
  }
}

function flipTopBits({ memory, start, length }: Span, itemSize: number): void {
  for (let at = start + itemSize - 1; at < start + length; at += itemSize) memory[at] ^= 0x80;
}

function* piecesOf({ memory, start, length }: Span): Iterable<Uint8Array> {
  for (let done = 0; done < length; done += PIECE_BYTES)
    yield memory.subarray(start + done, start + Math.min(length, done + PIECE_BYTES));
}
