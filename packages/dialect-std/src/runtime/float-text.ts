const scratch = new DataView(new ArrayBuffer(8));

/** Whether a number lies exactly halfway between two of `digits` significant digits. */
function isTie(magnitude: number, digits: number): boolean {
  return /^50*e/.test(magnitude.toExponential(digits + 30).slice(digits + 1));
}

/** `d.ddde+x`, where ties go to the even digit as in C. JavaScript rounds them up. */
function scientific(magnitude: number, digits: number): string {
  const longer = magnitude.toExponential(digits);
  const roundsDown = /[02468]5e/.test(longer) && isTie(magnitude, digits);
  return roundsDown ? longer.replace("5e", "e") : magnitude.toExponential(digits - 1);
}

/** A number as C's `%g` prints it. */
export function generalFormat(value: number): string {
  scratch.setFloat64(0, value);
  const sign = scratch.getInt8(0) < 0 ? "-" : "";
  if (!Number.isFinite(value)) return sign + (Number.isNaN(value) ? "nan" : "inf");
  const magnitude = Math.abs(value);
  if (Number.isInteger(magnitude) && magnitude < 1e6) return sign + magnitude;
  const rounded = scientific(magnitude, 6);
  const [digits, exponent] = rounded.split("e").map(Number);
  if (exponent >= -4 && exponent < 6) return sign + Number(rounded);
  return `${sign}${digits}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

function fromSingleBits(bits: number): number {
  scratch.setUint32(0, bits);
  return scratch.getFloat32(0);
}

export function fromBF16(bits: number): number {
  return fromSingleBits(bits << 16);
}

export function fromF16(bits: number): number {
  const [sign, rest] = [(bits & 0x8000) << 16, (bits & 0x7fff) << 13];
  return (bits & 0x7c00) === 0x7c00 ? fromSingleBits(sign | 0x7f800000 | rest) : fromSingleBits(sign | rest) * 2 ** 112;
}
