import { type Entries, EntryList, type Expectation, entryText, type Parser } from "./entry-list.ts";
import type { Line } from "./lines.ts";

const HASH = "#".charCodeAt(0);

/**
 * Reads FROSTT's text format: on each line the coordinates, from 1, and a value. A size is the largest coordinate,
 * unless the file is in upstream's extended form, which starts with a line `RANK ENTRIES` and a line of sizes.
 */
class FrosttParser implements Parser {
  private list: EntryList | undefined = undefined;
  private at: number[] = [];
  private largest: number[] = [];
  /** A first line of two fields, until the next shows whether it is a header or an entry of a vector. */
  private held: Line | undefined = undefined;
  private promised = Infinity;
  private readonly valueFields: number;

  constructor(private readonly expected: Expectation) {
    this.valueFields = expected.isComplex ? 2 : 1;
  }

  take(line: Line): void {
    const first = line.peek();
    if (first < 0 || first === HASH) return;
    if (this.list) {
      this.entry(line, this.list);
      return;
    }
    const { held } = this;
    if (!held && line.words().length === 2) this.held = line.copy();
    else if (held && (line.words().length !== 2 || (held.words()[0] === "2" && this.expected.shape?.length !== 1)))
      this.header(held, line);
    else this.plain(held ? [held, line] : [line]);
  }

  finish(line: Line): EntryList {
    const list = this.list ?? (this.held ? this.plain([this.held]) : this.empty(line));
    if (this.promised !== Infinity && list.length < this.promised)
      throw line.error(`the file ends after ${list.length} of the ${this.promised} entries that its header promises`);
    for (const [d, size] of list.shape.entries()) if (size === Infinity) list.shape[d] = this.largest[d];
    return list.finish();
  }

  private start(line: Line, shape: number[]): EntryList {
    this.list = new EntryList(line, shape, this.expected);
    this.at = shape.map(() => 0);
    this.largest = shape.map(() => 0);
    return this.list;
  }

  private empty(line: Line): EntryList {
    const { shape } = this.expected;
    if (!shape?.every((size) => size >= 0))
      throw line.error("the file has no entries and no header, so its sizes are unknown");
    return this.start(line, [...shape]);
  }

  private header(counts: Line, sizes: Line): void {
    const rank = counts.integer("the rank", 1);
    this.promised = counts.integer("the number of entries", 0);
    const { length } = sizes.words();
    if (length !== rank) throw sizes.error(`the header gives the rank ${rank}, but then ${length} sizes`);
    this.start(
      sizes,
      Array.from({ length }, () => sizes.integer("a size", 0)),
    );
  }

  private plain(lines: readonly Line[]): EntryList {
    const rank = lines[0].words().length - this.valueFields;
    if (rank < 1) throw lines[0].error("expected coordinates and then a value");
    const list = this.start(
      lines[0],
      Array.from({ length: rank }, () => Infinity),
    );
    for (const line of lines) this.entry(line, list);
    return list;
  }

  private entry(line: Line, list: EntryList): void {
    const { at, largest } = this;
    if (list.length === this.promised)
      throw line.error(`there are more entries than the ${this.promised} that the header promises`);
    for (let d = 0; d < at.length; d++) {
      at[d] = line.integer("a coordinate", 1, Math.min(list.shape[d], Number.MAX_SAFE_INTEGER)) - 1;
      largest[d] = Math.max(largest[d], at[d] + 1);
    }
    const real = list.readValue(line);
    const imaginary = this.expected.isComplex ? line.next("an imaginary part") : 0;
    line.finish("the value");
    list.add(line, at, real, imaginary);
  }
}

export function frosttParser(expected: Expectation): Parser {
  return new FrosttParser(expected);
}

/** With `extended`, the file starts with upstream's header, which keeps sizes that the coordinates do not reach. */
export function frosttText(entries: Entries, extended: boolean): Iterable<Uint8Array<ArrayBuffer>> {
  const { shape, parts } = entries;
  return entryText(
    extended ? `# extended FROSTT format\n${shape.length} ${parts[0].length}\n${shape.join(" ")}\n` : "",
    entries,
  );
}
