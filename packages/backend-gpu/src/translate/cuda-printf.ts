// A device packs printf's arguments by their types and the host unpacks them by the format, so the two must agree.

import * as gpu from "@terrace-ir/dialect-gpu/gpu";
import { bf16, FloatType, f16, stringToBytes, type Value } from "@terrace-ir/ir-core";
import type { KernelWriter } from "./kernel-writer.ts";
import type { Rule } from "./language.ts";

const CONVERSION = /%([-+ #0]*\d*(?:\.\d*)?)(hh|ll|[hljztL])?([\s\S]?)/g;
/** CUDA ignores those after it. */
const MAX_ARGUMENTS = 32;

/** A C string that holds nothing but printable ASCII. */
function stringLiteral(text: string): string {
  const spell = (byte: number): string => {
    const character = String.fromCharCode(byte);
    if (/[ !#->@-[\]-~]/.test(character)) return character;
    return character === "\n" ? "\\n" : `\\${byte.toString(8).padStart(3, "0")}`;
  };
  return `"${Array.from(stringToBytes(text), spell).join("")}"`;
}

function asDouble(w: KernelWriter, value: Value): string {
  if (value.type === f16) return `f16_to_f32(${w.value(value)})`;
  return value.type === bf16 ? `__uint_as_float(${w.value(value)} << 16)` : w.value(value);
}

/** The length that CUDA knows for an integer conversion, and the type that it then reads. */
function integerForm(length: string, style: string): [length: string, type: string] {
  const isSigned = "di".includes(style);
  if (style === "p") return ["", "(void*)"];
  if (style === "c" || length === "") return ["", "i32"];
  if (length === "h") return ["", isSigned ? "short" : "u16"];
  return length === "hh" ? ["", isSigned ? "(signed char)" : "u8"] : ["ll", "i64"];
}

export const printf: Rule = (op, w) => {
  const { format, args } = gpu.Printf.view(op);
  const passed: string[] = [];
  const text = format.replace(CONVERSION, (whole, layout: string, length: string | undefined, style: string) => {
    if (style === "%") return "%%";
    const [value, isFloat] = [args.at(passed.length), /[aefg]/i.test(style)];
    if (!isFloat && !/[cdiopuxX]/.test(style)) throw op.error(`cannot print '${whole}' from a kernel`);
    if (!value) throw op.error(`has no argument for '${whole}'`);
    if (isFloat !== value.type instanceof FloatType) throw op.error(`cannot print ${value.type} as '${whole}'`);
    const [size, type] = isFloat ? ["", "f64"] : integerForm(length ?? "", style);
    const number = isFloat ? asDouble(w, value) : w.widthOf(value.type) === 1 ? w.value(value) : w.signed(value);
    passed.push(number.startsWith(`${type}(`) ? number : `${type}(${number})`);
    return `%${layout}${size}${style === "F" ? "f" : style}`;
  });
  if (passed.length > MAX_ARGUMENTS) throw op.error(`prints ${passed.length} values, but CUDA allows ${MAX_ARGUMENTS}`);
  return w.line(`printf(${[stringLiteral(text), ...passed].join(", ")});`);
};
