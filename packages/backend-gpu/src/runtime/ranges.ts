import type { Range } from "./protocol.ts";

export function overlaps(a: Range, b: Range): boolean {
  return Math.max(a.start, b.start) < Math.min(a.end, b.end);
}

export function intersection(a: Range, b: Range): Range {
  return { start: Math.max(a.start, b.start), end: Math.min(a.end, b.end) };
}

/** A set of addresses, as ranges that do not touch. */
export class RangeSet {
  private ranges: Range[] = [];

  meets(range: Range): boolean {
    return this.ranges.some((each) => overlaps(each, range));
  }

  add(range: Range): void {
    let { start, end } = range;
    const apart: Range[] = [];
    for (const each of this.ranges) {
      if (each.end < range.start || each.start > range.end) apart.push(each);
      else [start, end] = [Math.min(start, each.start), Math.max(end, each.end)];
    }
    this.ranges = [...apart, { start, end }];
  }

  within(range: Range): Range[] {
    return this.ranges.filter((each) => overlaps(each, range)).map((each) => intersection(each, range));
  }

  remove(range: Range): void {
    const rest = (each: Range): Range[] => [
      { start: each.start, end: Math.min(each.end, range.start) },
      { start: Math.max(each.start, range.end), end: each.end },
    ];
    if (this.meets(range)) this.ranges = this.ranges.flatMap(rest).filter(({ start, end }) => start < end);
  }
}
