// MLIR strings are bytes. Terrace holds them as JavaScript text; in a string that is not UTF-8, each byte from 0x80
// up stands as the lone surrogate 0xDC00 + byte, so that nothing is lost.
const RAW_BYTE = 0xdc00;

/** The bytes of an MLIR string. */
export function stringToBytes(text: string): Uint8Array {
  if (!/[\udc80-\udcff]/u.test(text)) return new TextEncoder().encode(text);
  return Uint8Array.from(text, (character) => character.charCodeAt(0) & 0xff);
}

/** The MLIR string of some bytes. */
export function bytesToString(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : RAW_BYTE + byte)).join("");
  }
}

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, "0"));

/** A string literal. */
export function quote(text: string): string {
  if (/^[ !#-[\]-~]*$/.test(text)) return `"${text}"`;
  const escaped = Array.from(stringToBytes(text), (byte) => {
    if (byte === 0x5c) return "\\\\";
    return byte < 0x20 || byte > 0x7e || byte === 0x22 ? `\\${HEX_BYTES[byte]}` : String.fromCharCode(byte);
  });
  return `"${escaped.join("")}"`;
}

/** The text of a string literal's inside, whose escapes the lexer has checked. */
export function unescapeString(body: string): string {
  if (!body.includes("\\")) return body;
  const named: Record<string, number> = { n: 0x0a, t: 0x09, '"': 0x22, "\\": 0x5c };
  const bytes = body
    .split(/\\([nt"\\]|[0-9a-fA-F]{2})/)
    .flatMap((part, i) => (i % 2 ? (named[part] ?? Number.parseInt(part, 16)) : [...stringToBytes(part)]));
  return bytesToString(Uint8Array.from(bytes));
}

/** A name as it is, or quoted where it is no identifier. */
export function keywordOrString(name: string): string {
  return /^[a-zA-Z_][\w$.]*$/.test(name) ? name : quote(name);
}

export function bytesToHex(bytes: Uint8Array): string {
  const text = new Uint8Array(bytes.length * 2);
  for (let i = 0; i < text.length; i++) text[i] = HEX_BYTES[bytes[i >> 1]].charCodeAt(i & 1);
  return `0x${new TextDecoder().decode(text)}`;
}

/** The bytes of `0x...`, or nothing if the text is not that. */
export function hexToBytes(text: string): Uint8Array | undefined {
  if (!text.startsWith("0x") || text.length % 2 !== 0 || /[^0-9a-fA-F]/.test(text.slice(2))) return undefined;
  const digit = (at: number): number => (text.charCodeAt(at) & 15) + (text.charCodeAt(at) >> 6) * 9;
  return new Uint8Array(text.length / 2 - 1).map((_, i) => digit(2 * i + 2) * 16 + digit(2 * i + 3));
}
