import type { TypedArray } from "@terrace-ir/dialect-std/abi";
import { EVERY_IMAGE, type Group, NOTE, type Transport } from "../transport/transport.ts";
import type { Reduction } from "./combine.ts";
import { ELEMENTS, type Element, viewOf } from "./elements.ts";
import { copyBytes, type Span } from "./sections.ts";
import { ErrorCondition, STAT_STOPPED_IMAGE, STATEMENTS, type Statement } from "./statements.ts";

const NOTE_BYTES = 4 * NOTE.words;
const PAYLOAD = 4 * NOTE.payload;
const PAYLOAD_BYTES = NOTE_BYTES - PAYLOAD;
const CODES = new Map<string, number>([STATEMENTS, ELEMENTS].flatMap((names) => names.map((name, i) => [name, i])));
const REDUCES = { sum: "co_sum", min: "co_min", max: "co_max" } as const;

/** What `team_number` gives for the initial team. */
export const INITIAL_TEAM_NUMBER = -1n;

export interface Lineage {
  readonly parent: Team;
  readonly number: bigint;
  /** How many images each team of the same `form team` has, by its number. */
  readonly siblings: ReadonlyMap<bigint, number>;
}

/** A team, as one of its images sees it. Positions count from 0, and Fortran's image numbers from 1. */
export class Team {
  readonly position: number;
  /** The same on all members, and unlike that of other teams. */
  private readonly tag: number;
  private readonly group: Group;
  private readonly note = new Int32Array(new ArrayBuffer(NOTE_BYTES));
  private readonly noteBytes = new Uint8Array(this.note.buffer);
  private readonly notes: Int32Array;
  private readonly notesBytes: Uint8Array;
  private readonly views = new Map<Element, TypedArray>();

  /** `members` are positions in the initial team. */
  constructor(
    private readonly transport: Transport,
    readonly members: readonly number[],
    readonly lineage?: Lineage,
  ) {
    this.position = members.indexOf(transport.image);
    this.tag = lineage ? (Math.imul(lineage.parent.tag + 1, 0x9e3779b1) + Number(lineage.number % 2n ** 32n)) | 0 : 0;
    this.group = transport.group(members);
    this.notes = new Int32Array(new ArrayBuffer(NOTE_BYTES * members.length));
    this.notesBytes = new Uint8Array(this.notes.buffer);
  }

  get number(): bigint {
    return this.lineage?.number ?? INITIAL_TEAM_NUMBER;
  }

  /** The position of an image that a statement names. */
  positionOf(image: number, statement: Statement): number {
    const { length } = this.members;
    if (image >= 1 && image <= length) return image - 1;
    const team = this.lineage ? `team ${this.number}` : "the program";
    throw new ErrorCondition(`'${statement}' names image ${image}, but ${team} has images 1 to ${length}`);
  }

  synchronize(statement: Statement): void {
    this.meet(statement, "i8", EVERY_IMAGE, 0, 0);
  }

  /** Every member's values, in order. They must fit in a note. */
  gather(statement: Statement, values: readonly bigint[]): bigint[][] {
    new BigInt64Array(this.note.buffer, PAYLOAD).set(values);
    this.meet(statement, "i64", EVERY_IMAGE, 0, 8 * values.length);
    return this.members.map((_, k) => [
      ...new BigInt64Array(this.notes.buffer, k * NOTE_BYTES + PAYLOAD, values.length),
    ]);
  }

  broadcast(span: Span, root: number): void {
    const { memory, start, length } = span;
    if (this.meetWith("co_broadcast", "i8", root, span))
      copyBytes(memory, start, this.notesBytes, root * NOTE_BYTES + PAYLOAD, length);
    else this.group.broadcast(span, root);
  }

  /** Images other than the root keep their data. */
  reduce(span: Span, reduction: Reduction, root: number): void {
    const { operator, element, combine, isNative } = reduction;
    const isSmall = this.meetWith(REDUCES[operator], element, root, span);
    const getsResult = root === EVERY_IMAGE || root === this.position;
    if (this.members.length === 1) return;
    if (!isSmall) {
      if (isNative) this.group.reduce(span, reduction, root);
      else this.reduceInTurn(span, reduction, getsResult);
    } else if (getsResult) {
      const items = this.itemsOf(element);
      const size = items.BYTES_PER_ELEMENT;
      const first = PAYLOAD / size;
      for (let k = 1; k < this.members.length; k++)
        combine(items, first, items, first + (k * NOTE_BYTES) / size, span.length / size);
      copyBytes(span.memory, span.start, this.notesBytes, PAYLOAD, span.length);
    }
  }

  /** For values that no transport can combine: each member broadcasts its own. */
  private reduceInTurn({ memory, start, length }: Span, { element, combine }: Reduction, getsResult: boolean): void {
    const both = new Uint8Array(2 * length);
    const items = viewOf(both.buffer, element);
    const count = items.length / 2;
    for (const k of this.members.keys()) {
      const at = k === 0 ? 0 : length;
      if (k === this.position) copyBytes(both, at, memory, start, length);
      this.group.broadcast({ memory: both, start: at, length }, k);
      if (k > 0) combine(items, 0, items, count, count);
    }
    if (getsResult) copyBytes(memory, start, both, 0, length);
  }

  private itemsOf(element: Element): TypedArray {
    let items = this.views.get(element);
    if (!items) {
      items = viewOf(this.notes.buffer, element);
      this.views.set(element, items);
    }
    return items;
  }

  /** Starts a collective. Returns whether the data went along in the notes. */
  private meetWith(statement: Statement, element: Element, root: number, { memory, start, length }: Span): boolean {
    const fits = length <= PAYLOAD_BYTES;
    if (fits) copyBytes(this.noteBytes, PAYLOAD, memory, start, length);
    this.meet(statement, element, root, length, fits ? length : 0);
    return fits;
  }

  /** Waits for all members, and makes sure that they have come to do the same. */
  private meet(statement: Statement, element: Element, root: number, size: number, payloadBytes: number): void {
    const { note, notes, members } = this;
    note[NOTE.statement] = CODES.get(statement) ?? 0;
    note[NOTE.kind] = CODES.get(element) ?? 0;
    note[NOTE.team] = this.tag;
    note[NOTE.root] = root;
    note[NOTE.size] = size;
    const stopped = this.group.exchange(note, NOTE.payload + Math.ceil(payloadBytes / 4), notes);
    if (stopped >= 0) throw stoppedImage(statement, members[stopped]);
    for (let k = 0; k < members.length; k++)
      for (let word = 0; word <= NOTE.size; word++)
        if (notes[k * NOTE.words + word] !== note[word]) this.disagree(k, word);
  }

  private disagree(position: number, word: number): never {
    const describe = (note: Int32Array): string => {
      const what = `'${STATEMENTS[note[NOTE.statement]]}'`;
      if (word === NOTE.kind) return `${what} of ${ELEMENTS[note[word]]}`;
      if (word === NOTE.size) return `${what} of ${note[word] >>> 0} bytes`;
      if (word === NOTE.root) return `${what} for ${note[word] < 0 ? "every image" : `image ${note[word] + 1}`}`;
      return word === NOTE.team && note !== this.note ? `${what} of another team` : what;
    };
    const theirs = describe(this.notes.subarray(position * NOTE.words));
    return this.transport.deadlock(
      `it waits in ${describe(this.note)}, but image ${this.members[position] + 1} in ${theirs}`,
    );
  }
}

/** `image` is a position in the initial team. */
export function stoppedImage(statement: Statement, image: number): ErrorCondition {
  return new ErrorCondition(`'${statement}' needs image ${image + 1}, which has stopped`, STAT_STOPPED_IMAGE);
}
