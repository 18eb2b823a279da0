import type { ElementType, Scalar } from "../storage.ts";
import { type Edit, END_OF_FORMAT, editsOf, type Format, isDataEdit } from "./format.ts";
import type { Modes } from "./real-editing.ts";
import type { Cursor } from "./records.ts";

/** The items of one READ or WRITE statement, one at a time. */
export interface Transfer {
  write?(value: Scalar, type: ElementType): void;
  /** Undefined leaves the variable as it is. */
  read?(type: ElementType): Scalar | undefined;
  finish(isAdvancing: boolean): void;
}

/** Steps through a format, and obeys the edits that take no item. */
export class FormatControl {
  private readonly edits: Generator<Edit, never>;
  /** Tabs count from here. */
  private margin: number;
  private staysInRecord = false;

  constructor(
    format: Format,
    private readonly cursor: Cursor,
    private readonly modes: Modes,
    private readonly isOutput: boolean,
  ) {
    this.edits = editsOf(format);
    this.margin = isOutput ? 0 : cursor.column;
  }

  /** The edit for the next item. */
  next(): Edit {
    let edit = this.edits.next().value;
    for (; !isDataEdit(edit); edit = this.edits.next().value) this.obey(edit);
    return edit;
  }

  /** Goes on as far as it can without an item, and tells whether the format lets the record end. */
  finish(): boolean {
    for (
      let edit = this.edits.next().value;
      !isDataEdit(edit) && edit.name !== ":" && edit.name !== END_OF_FORMAT;
      edit = this.edits.next().value
    ) {
      this.obey(edit);
    }
    return !this.staysInRecord;
  }

  private obey({ name, width = 1, text = "" }: Edit): void {
    const { cursor, modes } = this;
    if (name === "/" || name === END_OF_FORMAT) {
      if (this.isOutput) cursor.flush(true);
      else cursor.skip();
      this.margin = 0;
    } else if (name === "'" && this.isOutput) cursor.write(text);
    else if (name === "'") cursor.column += text.length;
    else if (name === "X" || name === "TR") cursor.column += width;
    else if (name === "TL") cursor.column = Math.max(cursor.column - width, this.margin);
    else if (name === "T") cursor.column = this.margin + Math.max(width - 1, 0);
    else if (name === "P") modes.scale = width;
    else if (name === "$" || name === "\\") this.staysInRecord = true;
    else if (name[0] === "S") modes.hasPlus = name === "SP";
    else if (name[0] === "B") modes.blanksAreZeros = name === "BZ";
    else if (name[0] === "R") modes.rounding = name[1];
    else if (name[0] === "D") modes.point = name === "DC" ? "," : ".";
  }
}
