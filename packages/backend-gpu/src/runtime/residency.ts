import { GRANULE, type Link, Mirror } from "./mirror.ts";
import { NO_OWNER, type Range, type Span, type Use } from "./protocol.ts";
import { overlaps } from "./ranges.ts";

function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The memory of one program that has a copy on the device. No two mirrors overlap. */
export class Residency<Memory> {
  private readonly mirrors = new Set<Mirror<Memory>>();

  constructor(private readonly link: Link<Memory>) {}

  async use(use: Use, span: Span): Promise<void> {
    for (const mirror of this.mirrors) {
      const isOwn = span.owner !== NO_OWNER && mirror.owners.has(span.owner);
      if (!isOwn && !overlaps(mirror, span)) continue;
      const isKept = use === "read" || use === "write" || mirror.isPinned;
      const range = isOwn || !isKept ? mirror : span;
      if (isKept || use === "release") await mirror.toHost(range);
      if (!isKept) this.drop(mirror);
      else if (use !== "read") mirror.wroteOnHost(range);
    }
    if (use === "allocate" && span.start < span.end) this.add(span).owners.add(span.owner);
  }

  /** A mirror that holds all of a span. Those that hold parts of it become one. */
  async cover(span: Span): Promise<Mirror<Memory>> {
    const met = [...this.mirrors].filter((mirror) => overlaps(mirror, span));
    let [mirror] = met;
    if (met.length !== 1 || !contains(mirror, span)) {
      for (const each of met) await each.toHost(each);
      for (const each of met) this.drop(each);
      const all = [span, ...met];
      mirror = this.add({
        start: Math.min(...all.map(({ start }) => start)),
        end: Math.max(...all.map(({ end }) => end)),
      });
      mirror.wroteOnHost(mirror);
      mirror.isPinned = met.some(({ isPinned }) => isPinned);
      for (const owner of met.flatMap(({ owners }) => [...owners])) mirror.owners.add(owner);
    }
    mirror.owners.add(span.owner);
    return mirror;
  }

  /** Copies on the side that has the source, and on the host where the device cannot. */
  async copy(source: Span, target: Span): Promise<void> {
    const from = [...this.mirrors].find(
      (mirror) => contains(mirror, source) && (mirror.isPinned || mirror.isNewerOnDevice(source)),
    );
    const to = from && !overlaps(from, target) && target.start < target.end ? await this.cover(target) : undefined;
    const isAligned = [source.start, target.start, target.end === to?.end ? 0 : target.end].every(
      (each) => each % GRANULE === 0,
    );
    const length = Math.min(source.end - source.start, target.end - target.start);
    if (from && to && isAligned && this.mirrors.has(from)) {
      const [read, written] = [await from.prepare(from.isNarrow), await to.prepare(from.isNarrow)];
      const offset = to.offsetOf(target.start);
      from.toDevice(source);
      await this.link.driver.copy(
        read,
        from.offsetOf(source.start),
        written,
        offset,
        to.offsetOf(to.granules(target).end) - offset,
      );
      to.wroteOnDevice(target);
    } else {
      await this.use("read", source);
      await this.use("write", target);
      new Uint8Array(this.link.host.buffer).copyWithin(target.start, source.start, source.start + length);
    }
  }

  /** Brings all but the pinned memory back to the host. */
  async leave(): Promise<void> {
    for (const mirror of this.mirrors) if (!mirror.isPinned) await mirror.toHost(mirror);
    this.dropWhere(({ isPinned }) => !isPinned);
  }

  dropWhere(condition: (mirror: Mirror<Memory>) => boolean): void {
    for (const mirror of this.mirrors) if (condition(mirror)) this.drop(mirror);
  }

  private add({ start, end }: Range): Mirror<Memory> {
    const mirror = new Mirror(this.link, start, end);
    this.mirrors.add(mirror);
    return mirror;
  }

  private drop(mirror: Mirror<Memory>): void {
    mirror.free();
    this.mirrors.delete(mirror);
  }
}
