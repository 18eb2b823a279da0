import { type Entries, EntryList, type Expectation, entryText, type Parser } from "./entry-list.ts";
import { type Line, quoted } from "./lines.ts";

const PERCENT = "%".charCodeAt(0);
const BANNER = "%%MatrixMarket matrix coordinate real general";

interface Banner {
  readonly isVector: boolean;
  readonly isArray: boolean;
  readonly field: "real" | "double" | "integer" | "unsigned-integer" | "complex" | "pattern";
  readonly symmetry: "general" | "symmetric" | "skew-symmetric" | "hermitian";
}

function readBanner(line: Line): Banner {
  const words = line.words();
  if (!/^%%?MatrixMarket$/i.test(words[0]))
    throw line.error(`expected a first line such as '${BANNER}', got ${quoted(words[0])}`);
  const word = <Word extends string>(place: number, noun: string, choices: readonly Word[]): Word => {
    const found = choices.find((each) => each === words[place]?.toLowerCase());
    if (found) return found;
    throw line.error(
      `expected the ${noun}, one of ${choices.join(", ")}, ${words[place] ? `got ${quoted(words[place])}` : "but the line ends"}`,
    );
  };
  const banner: Banner = {
    isVector: word(1, "object", ["matrix", "vector"]) === "vector",
    isArray: word(2, "format", ["coordinate", "array"]) === "array",
    field: word(3, "field", ["real", "double", "integer", "unsigned-integer", "complex", "pattern"]),
    symmetry: word(4, "symmetry", ["general", "symmetric", "skew-symmetric", "hermitian"]),
  };
  if (banner.isArray && banner.field === "pattern")
    throw line.error("an array lists values, so its field cannot be 'pattern'");
  if (banner.isVector && banner.symmetry !== "general") throw line.error(`a vector cannot be ${banner.symmetry}`);
  return banner;
}

/** The entries of a file, after its size line. An array lists them column by column, and its zeros are not stored. */
class Body {
  readonly list: EntryList;
  readonly promised: number;
  found = 0;
  private readonly rows: number;
  private readonly columns: number;
  private readonly at: number[];
  /** The next place of an array. */
  private row = 0;
  private column = 0;

  constructor(
    line: Line,
    private readonly banner: Banner,
    expected: Expectation,
  ) {
    const { isVector, isArray, symmetry } = banner;
    const rows = line.integer("the number of rows", 0);
    const columns = isVector ? 1 : line.integer("the number of columns", 0);
    if (symmetry !== "general" && rows !== columns)
      throw line.error(`a ${symmetry} matrix must be square, not ${rows} by ${columns}`);
    const triangle = (rows * (symmetry === "skew-symmetric" ? rows - 1 : rows + 1)) / 2;
    this.promised = !isArray
      ? line.integer("the number of entries", 0)
      : symmetry === "general"
        ? rows * columns
        : triangle;
    line.finish("the sizes");
    const rank = columns === 1 ? (expected.shape?.length ?? (isVector ? 1 : 2)) : 2;
    this.list = new EntryList(line, rank === 1 ? [rows] : [rows, columns], expected);
    this.at = this.list.shape.map(() => 0);
    [this.rows, this.columns, this.row] = [rows, columns, this.firstRow(0)];
  }

  private firstRow(column: number): number {
    const { symmetry } = this.banner;
    return symmetry === "general" ? 0 : symmetry === "skew-symmetric" ? column + 1 : column;
  }

  take(line: Line): void {
    const { isVector, isArray, field, symmetry } = this.banner;
    if (this.found++ === this.promised)
      throw line.error(`there are more entries than the ${this.promised} that the header promises`);
    const row = isArray ? this.row : line.integer("a row", 1, this.rows) - 1;
    const column = isArray || isVector ? this.column : line.integer("a column", 1, this.columns) - 1;
    const real = field === "pattern" ? 1 : this.list.readValue(line);
    const imaginary = field === "complex" ? line.next("an imaginary part") : 0;
    line.finish("the entry");
    if (isArray && ++this.row === this.rows) this.row = this.firstRow(++this.column);
    const isZero = real === 0 && imaginary === 0;
    if (isArray && isZero) return;
    if (row === column && symmetry === "skew-symmetric" && !isZero)
      throw line.error("the diagonal of a skew-symmetric matrix must be zero");
    this.add(line, row, column, real, imaginary);
    if (row === column || symmetry === "general") return;
    this.add(
      line,
      column,
      row,
      symmetry === "skew-symmetric" ? -real : real,
      symmetry === "symmetric" || field !== "complex" ? imaginary : -imaginary,
    );
  }

  private add(line: Line, row: number, column: number, real: number | bigint, imaginary: number): void {
    const { at } = this;
    at[0] = row;
    if (at.length > 1) at[1] = column;
    this.list.add(line, at, real, imaginary);
  }
}

/** Reads the Matrix Market exchange format (Boisvert, Pozo and Remington, 1996). A symmetric matrix loads whole. */
export function matrixMarketParser(expected: Expectation): Parser {
  let banner: Banner | undefined;
  let body: Body | undefined;
  return {
    take(line) {
      const first = line.peek();
      if (first < 0 || (banner && first === PERCENT)) return;
      if (body) body.take(line);
      else if (banner) body = new Body(line, banner, expected);
      else {
        banner = readBanner(line);
        if (banner.field === "complex" && !expected.isComplex)
          throw line.error("the file holds complex numbers, but the tensor does not");
      }
    },
    finish(line) {
      if (!body)
        throw line.error(
          banner
            ? "the file ends before its line of sizes"
            : `the file is empty; it must start with a line such as '${BANNER}'`,
        );
      if (body.found < body.promised)
        throw line.error(`the file ends after ${body.found} of the ${body.promised} entries that its header promises`);
      return body.list.finish();
    },
  };
}

/** A general coordinate file. A vector is written as one column. */
export function matrixMarketText(entries: Entries): Iterable<Uint8Array<ArrayBuffer>> {
  const { shape, coordinates, parts, holdsIntegers } = entries;
  if (shape.length > 2)
    throw new Error(`Matrix Market cannot hold a tensor of rank ${shape.length}; FROSTT (.tns) can`);
  const [{ length }, [rows, columns = 1]] = [parts[0], shape];
  const field = parts.length > 1 ? "complex" : holdsIntegers ? "integer" : "real";
  const header = `%%MatrixMarket matrix coordinate ${field} general\n${rows} ${columns} ${length}\n`;
  return entryText(header, { ...entries, coordinates: [coordinates[0], coordinates[1] ?? new Uint8Array(length)] });
}
