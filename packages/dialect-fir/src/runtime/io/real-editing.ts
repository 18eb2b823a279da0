import { type Decimal, exactDecimal, type Rounding, roundDecimal, shortestDecimal } from "./decimal.ts";
import { IoError } from "./errors.ts";
import type { Edit } from "./format.ts";

/** What control edit descriptors and specifiers set. */
export interface Modes {
  scale: number;
  hasPlus: boolean;
  rounding: Rounding;
  point: string;
  blanksAreZeros: boolean;
  /** The quote around strings in list-directed output, or none. */
  delimiter: string;
}

export const DEFAULT_MODES: Readonly<Modes> = {
  scale: 0,
  hasPlus: false,
  rounding: "N",
  point: ".",
  blanksAreZeros: false,
  delimiter: "",
};

/** Right-justified, or stars where it does not fit. A width of zero fits all. */
export function justify(text: string, width: number): string {
  return width > 0 && text.length > width ? "*".repeat(width) : text.padStart(width);
}

/** The digits from one place after the first up to another, with zeros where there are none. */
function places({ digits }: Decimal, from: number, to: number): string {
  return to <= from
    ? ""
    : ("0".repeat(Math.min(Math.max(-from, 0), to - from)) + digits.slice(Math.max(from, 0), Math.max(to, 0))).padEnd(
        to - from,
        "0",
      );
}

/** A real number on its way to text. */
export class RealText {
  private readonly isNegative: boolean;
  private readonly sign: string;

  constructor(
    private readonly value: number,
    private readonly kind: number,
    private readonly modes: Modes,
  ) {
    this.isNegative = value < 0 || Object.is(value, -0);
    this.sign = this.isNegative ? "-" : modes.hasPlus ? "+" : "";
  }

  private get precision(): number {
    return this.kind === 4 ? 6 : 15;
  }

  private get special(): string | undefined {
    return Number.isFinite(this.value) ? undefined : Number.isNaN(this.value) ? "NaN" : `${this.sign}Inf`;
  }

  private round(count: number, decimal: Decimal = exactDecimal(this.value)): Decimal {
    return roundDecimal(decimal, count, this.modes.rounding, this.isNegative);
  }

  /** A zero before the point is left out where there is no room for it, unless it is the only digit. */
  private join(whole: string, fraction: string, tail: string, width: number): string {
    const rest = this.modes.point + fraction + tail;
    const hasZero = whole === "" && (fraction === "" || this.sign.length + rest.length < width);
    return justify(this.sign + (hasZero ? "0" : whole) + rest, width);
  }

  /** Without a number of digits, it has the fewest that tell the value. */
  private fixed(width: number, digits: number | undefined, scale: number): string {
    const exact = digits === undefined ? shortestDecimal(this.value, this.kind) : exactDecimal(this.value);
    const decimal = digits === undefined ? exact : this.round(exact.exponent + scale + digits, exact);
    const point = decimal.digits === "" ? 0 : decimal.exponent + scale;
    return this.join(
      places(decimal, 0, point),
      places(decimal, point, digits === undefined ? decimal.digits.length : point + digits),
      "",
      width,
    );
  }

  private exponential({ name, width = 0, digits, exponentDigits }: Edit, scale: number, keepsLetter = false): string {
    const exact = digits === undefined ? shortestDecimal(this.value, this.kind) : exactDecimal(this.value);
    const isZero = exact.digits === "";
    const before = ({ exponent }: Decimal): number =>
      name === "ES" ? 1 : name !== "EN" ? scale : isZero ? 1 : ((((exponent - 1) % 3) + 3) % 3) + 1;
    const isScaled = name !== "ES" && name !== "EN";
    if (digits !== undefined && isScaled && (scale <= -digits || scale >= digits + 2))
      throw new IoError("format", `the scale factor ${scale} does not suit ${name}${width}.${digits}`);
    const after = digits !== undefined && isScaled && scale > 0 ? digits - scale + 1 : digits;
    const decimal = after === undefined ? exact : this.round(before(exact) + after, exact);
    const point = before(decimal);
    const exponent = isZero ? 0 : decimal.exponent - point;
    const magnitude = String(Math.abs(exponent)).padStart(exponentDigits ?? 2, "0");
    if (exponentDigits && magnitude.length > exponentDigits) return "*".repeat(width || 1);
    const letter = exponentDigits === undefined && magnitude.length > 2 && !keepsLetter ? "" : name === "D" ? "D" : "E";
    const fraction = places(decimal, point, after === undefined ? decimal.digits.length : point + after);
    return this.join(places(decimal, 0, point), fraction, letter + (exponent < 0 ? "-" : "+") + magnitude, width);
  }

  private general(edit: Edit): string {
    const { width = 0, digits, exponentDigits } = edit;
    const significant = digits ?? this.precision;
    const exponent = this.value === 0 ? 1 : this.round(significant).exponent;
    if (exponent < 0 || exponent > significant) {
      return this.exponential(
        { ...edit, exponentDigits: exponentDigits ?? (width === 0 ? 0 : undefined) },
        this.modes.scale,
      );
    }
    const blanks = width === 0 ? 0 : exponentDigits ? exponentDigits + 2 : 4;
    if (width > 0 && width <= blanks) return "*".repeat(width);
    return this.fixed(width - blanks, digits === undefined ? undefined : digits - exponent, 0) + " ".repeat(blanks);
  }

  edited(edit: Edit): string {
    const { name, width = 0, digits } = edit;
    const { special } = this;
    if (special) return justify(special, width);
    if (name === "F") return this.fixed(width, digits, this.modes.scale);
    return name === "G" ? this.general(edit) : this.exponential(edit, this.modes.scale);
  }

  listed(): string {
    const { special } = this;
    if (special) return special;
    const { exponent } = this.round(1);
    return exponent < 0 || exponent > this.precision
      ? this.exponential({ name: "E" }, 1, true)
      : this.fixed(0, undefined, 0);
  }
}
