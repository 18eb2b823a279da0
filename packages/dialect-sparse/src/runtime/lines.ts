/** A fault in a file of tensor data. Its message is `FILE:LINE: cause`. */
export class TensorFileError extends Error {
  override readonly name: string = "TensorFileError";

  constructor(
    readonly file: string,
    readonly line: number,
    readonly reason: string,
  ) {
    super(`${file}:${line}: ${reason}`);
  }
}

const [TAB, NEWLINE, RETURN, SPACE, PLUS, MINUS, DOT, ZERO] = [..."\t\n\r +-.0"].map((each) => each.charCodeAt(0));
/** A longer line is no line of numbers, and would otherwise be held in memory without bound. */
const MAX_LINE = 1 << 20;
/** Powers of ten that a double holds exactly. Scaling an exact integer by one rounds once, and so correctly. */
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
/** Fortran writes `d` for the exponent of a double. */
const EXPONENT_MARKS = [..."eEdD"].map((each) => each.charCodeAt(0));
const decoder = new TextDecoder();

/** The number in a text such as `e-07`, or NaN for any other text. */
function exponentIn(bytes: Uint8Array, mark: number, end: number): number {
  const sign = bytes[mark + 1];
  const start = sign === MINUS || sign === PLUS ? mark + 2 : mark + 1;
  let exponent = start < end && EXPONENT_MARKS.includes(bytes[mark]) ? 0 : Number.NaN;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    exponent = digit >= 0 && digit <= 9 ? exponent * 10 + digit : Number.NaN;
  }
  return sign === MINUS ? -exponent : exponent;
}

/** A file's text for a message: short, and with what a terminal would act on or hide spelled out. */
export function quoted(text = ""): string {
  return `'${text.slice(0, 40).replace(/\p{C}/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`)}'`;
}

/** One line, read field by field. It is valid until the next one comes. */
export class Line {
  number = 0;
  private bytes: Uint8Array = new Uint8Array();
  private at = 0;
  private end = 0;
  private fieldStart = 0;

  constructor(readonly file: string) {}

  reset(bytes: Uint8Array, start: number, end: number): void {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
    this.number++;
  }

  /** What is left of the line, to keep. */
  copy(): Line {
    const line = new Line(this.file);
    line.reset(Uint8Array.from(this.bytes.subarray(this.at, this.end)), 0, this.end - this.at);
    line.number = this.number;
    return line;
  }

  error(reason: string): TensorFileError {
    return new TensorFileError(this.file, Math.max(this.number, 1), reason);
  }

  /** The code of the next character that is not blank, or -1 at the end of the line. */
  peek(): number {
    const { bytes, end } = this;
    let { at } = this;
    while (at < end && (bytes[at] === SPACE || bytes[at] === TAB)) at++;
    this.at = at;
    return at < end ? bytes[at] : -1;
  }

  /** The fields that are left. */
  words(): string[] {
    return decoder.decode(this.bytes.slice(this.at, this.end)).match(/\S+/g) ?? [];
  }

  /** The text of the field that was read last. */
  get field(): string {
    return decoder.decode(this.bytes.slice(this.fieldStart, this.at));
  }

  /** Reads a number. `what` completes "expected ...". */
  next(what: string): number {
    const first = this.peek();
    if (first < 0) throw this.error(`expected ${what}, but the line ends`);
    const { bytes, end } = this;
    const start = first === MINUS || first === PLUS ? this.at + 1 : this.at;
    let [at, digits, point] = [start, 0, -1];
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
      else if (bytes[at] === DOT && point < 0) point = at;
      else break;
    }
    const mark = at;
    while (at < end && bytes[at] !== SPACE && bytes[at] !== TAB) at++;
    this.fieldStart = this.at;
    this.at = at;
    const exponent = mark === at ? 0 : exponentIn(bytes, mark, at);
    if (mark - start <= (point < 0 ? 0 : 1) || Number.isNaN(exponent)) return this.spelled(what);
    const scale = point < 0 ? exponent : exponent - (mark - point - 1);
    let size: number;
    if (digits > Number.MAX_SAFE_INTEGER || Math.abs(scale) >= POWERS.length) {
      let text = "";
      for (let i = start; i < at; i++) text += i === mark ? "e" : String.fromCharCode(bytes[i]);
      size = Number(text);
    } else size = scale < 0 ? digits / POWERS[-scale] : digits * POWERS[scale];
    return first === MINUS ? -size : size;
  }

  private spelled(what: string): number {
    const { field } = this;
    if (/^[+-]?inf(inity)?$/i.test(field)) return field[0] === "-" ? -Infinity : Infinity;
    if (/^[+-]?nan$/i.test(field)) return Number.NaN;
    throw this.error(`expected ${what}, got ${quoted(field)}`);
  }

  /** Reads a whole number from `least` to `most`. */
  integer(what: string, least: number, most: number = Number.MAX_SAFE_INTEGER): number {
    const value = this.next(what);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range =
      most === Number.MAX_SAFE_INTEGER && value < most ? `of at least ${least}` : `from ${least} to ${most}`;
    throw this.error(`expected ${what} ${range}, got ${quoted(this.field)}`);
  }

  /** Checks that nothing follows `what`. */
  finish(what: string): void {
    if (this.peek() >= 0) throw this.error(`expected the line to end after ${what}, got ${quoted(this.words()[0])}`);
  }
}

/** Cuts bytes that come piece by piece into lines. It takes any line ending, and a byte order mark. */
export class LineReader {
  readonly line: Line;
  private rest: Uint8Array = new Uint8Array();
  private afterReturn = false;

  constructor(
    file: string,
    private readonly onLine: (line: Line) => void,
  ) {
    this.line = new Line(file);
  }

  push(piece: Uint8Array): void {
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      const byte = piece[at];
      if (byte > RETURN || (byte !== NEWLINE && byte !== RETURN)) continue;
      const isSecondHalf = byte === NEWLINE && this.afterReturn && at === start && this.rest.length === 0;
      if (!isSecondHalf) this.emit(piece, start, at);
      this.afterReturn = byte === RETURN;
      start = at + 1;
    }
    this.hold(piece.subarray(start));
  }

  end(): void {
    if (this.rest.length > 0) this.emit(new Uint8Array(), 0, 0);
  }

  private hold(bytes: Uint8Array): void {
    if (this.rest.length + bytes.length > MAX_LINE)
      throw new TensorFileError(this.line.file, this.line.number + 1, `the line is longer than ${MAX_LINE} bytes`);
    const joined = new Uint8Array(this.rest.length + bytes.length);
    joined.set(this.rest);
    joined.set(bytes, this.rest.length);
    this.rest = joined;
  }

  private emit(piece: Uint8Array, start: number, end: number): void {
    if (this.rest.length > 0) {
      this.hold(piece.subarray(start, end));
      [piece, start, end, this.rest] = [this.rest, 0, this.rest.length, new Uint8Array()];
    }
    const hasMark =
      this.line.number === 0 && piece[start] === 0xef && piece[start + 1] === 0xbb && piece[start + 2] === 0xbf;
    this.line.reset(piece, hasMark ? start + 3 : start, end);
    this.onLine(this.line);
  }
}
