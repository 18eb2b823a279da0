/** A named text. Locations hold offsets into it; lines are counted only when somebody asks. */
export class SourceFile {
  readonly text: string;
  private lineStarts: number[] | undefined;

  constructor(
    readonly name: string,
    text: string,
  ) {
    // A carriage return alone ends a line too.
    this.text = text.replace(/^\uFEFF/, "").replace(/\r(?!\n)/g, "\n");
  }

  /** The line and column of an offset, both counted from 1. */
  position(offset: number): { line: number; column: number } {
    const starts = this.starts();
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  }

  /** The text of a line, without its line ending. */
  line(line: number): string {
    const starts = this.starts();
    return this.text.slice(starts[line - 1], starts[line]).replace(/\r?\n$/, "");
  }

  private starts(): number[] {
    if (this.lineStarts) return this.lineStarts;
    this.lineStarts = [0];
    for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
    return this.lineStarts;
  }
}
