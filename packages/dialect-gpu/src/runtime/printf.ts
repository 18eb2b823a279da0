const CONVERSION = /%([-+ #0]*)(\d{0,4})(?:\.(\d{0,4}))?(hh|h|ll|l|[jztL])?([diuoxXcpfFeEgG%])/g;
/** JavaScript gives at most 100 digits, of which the last show whether a rounding was a tie. */
const MAX_PRECISION = 60;

/** Rounds as C does, to even, where JavaScript would round a tie up. */
function toEven(spell: (digits: number) => string, digits: number): string {
  const tie = /^(.*[02468])\.?50{39}(e.*)?$/.exec(spell(digits + 40));
  return tie ? tie[1] + (tie[2] ?? "") : spell(digits);
}

function fixed(magnitude: number, digits: number): string {
  if (magnitude >= 1e21) return BigInt(magnitude) + (0).toFixed(digits).slice(1);
  return toEven((each) => magnitude.toFixed(each), digits);
}

function scientific(magnitude: number, digits: number): string {
  return toEven((each) => magnitude.toExponential(each), digits).replace(
    /e(.)(\d)$/,
    (_, sign, digit) => `e${sign}0${digit}`,
  );
}

function floatText(magnitude: number, style: string, precision: number, keepsZeros: boolean): string {
  if (!Number.isFinite(magnitude)) return Number.isNaN(magnitude) ? "nan" : "inf";
  if (style !== "g") return (style === "f" ? fixed : scientific)(magnitude, precision);
  const digits = Math.max(precision, 1) - 1;
  const exponent = Number(scientific(magnitude, digits).split("e")[1]);
  const text = exponent < -4 || exponent > digits ? scientific(magnitude, digits) : fixed(magnitude, digits - exponent);
  return keepsZeros ? text : text.replace(/(?:\.0*|(\.\d*?)0+)(?=e|$)/, "$1");
}

/** The sign or prefix of one conversion, and the rest. */
function convert(
  word: bigint,
  style: string,
  flags: string,
  precision: number | undefined,
  length = "",
): [string, string] {
  const signOf = (isNegative: boolean): string =>
    isNegative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  if ("feg".includes(style)) {
    const [value] = new Float64Array(BigInt64Array.of(word).buffer);
    return [
      signOf(word < 0n),
      floatText(Math.abs(value), style, Math.min(precision ?? 6, MAX_PRECISION), flags.includes("#")),
    ];
  }
  if (style === "c") return ["", String.fromCharCode(Number(BigInt.asUintN(8, word)))];
  if (style === "p") return ["0x", BigInt.asUintN(64, word).toString(16)];
  const bits = { "": 32, h: 16, hh: 8 }[length] ?? 64;
  const isSigned = "di".includes(style);
  const value = isSigned ? BigInt.asIntN(bits, word) : BigInt.asUintN(bits, word);
  const digits = (value < 0n ? -value : value).toString({ x: 16, o: 8 }[style] ?? 10).padStart(precision ?? 0, "0");
  const base = flags.includes("#") && value !== 0n ? ({ x: "0x", o: "0" }[style] ?? "") : "";
  return [isSigned ? signOf(value < 0n) : base, digits];
}

/** What C's `printf` prints. Each argument is the 64 bits of an integer or a double. */
export function formatLikeC(format: string, words: bigint[]): string {
  return format.replace(
    CONVERSION,
    (whole, flags: string, width: string, precision: string | undefined, length: string | undefined, style: string) => {
      if (style === "%") return "%";
      const word = words.shift();
      if (word === undefined) throw new Error(`the format has no argument for '${whole}'`);
      const lower = style.toLowerCase();
      const [prefix, rest] = convert(
        word,
        lower,
        flags,
        precision === undefined ? undefined : Number(precision),
        length,
      );
      const padsWithZeros = flags.includes("0") && !flags.includes("-") && /^[\da-f]/.test(rest);
      const text = prefix + (padsWithZeros ? rest.padStart(Number(width) - prefix.length, "0") : rest);
      const cased = lower === style ? text : text.toUpperCase();
      return flags.includes("-") ? cased.padEnd(Number(width)) : cased.padStart(Number(width));
    },
  );
}
