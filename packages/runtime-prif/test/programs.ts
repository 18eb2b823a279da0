import { std } from "@terrace-ir/dialect-std";
import { lacksTool } from "@terrace-ir/harness";
import { compile } from "@terrace-ir/ir-core";
import { images } from "@terrace-ir/runtime-prif";

export const TRANSPORTS = [
  { transport: "threads", isSkipped: false },
  { transport: "mpi", isSkipped: lacksTool("mpiexec") },
];

/** Starts a program on images. `printed` holds each piece that they write. */
export async function start(source, options) {
  const printed = [];
  const target = images({ write: (text) => printed.push(text), ...options });
  const program = await compile(source, { dialects: std, target, fileName: "test.mlir", optimize: 0 });
  return { ...program, printed };
}

/** An export for each function of the runtime, which passes its arguments on and returns its buffer and its status. */
export function wrappers(signatures) {
  return Object.entries(signatures)
    .map(([name, types]) => {
      const [first, ...rest] = types;
      const buffer = first?.startsWith("memref") ? first : undefined;
      const inputs = buffer ? [buffer.replace("?x", "*x"), ...rest] : types;
      const args = types.map((_, i) => (buffer && i === 0 ? "%any" : `%a${i}`));
      return `
        func.func private @prif_${name}_stat(${inputs}) -> i32
        func.func @${name}(${types.map((type, i) => `%a${i}: ${type}`)}) -> (i32${buffer ? `, ${buffer}` : ""}) {
          ${buffer ? `%any = memref.cast %a0 : ${buffer} to ${inputs[0]}` : ""}
          %stat = call @prif_${name}_stat(${args}) : (${inputs}) -> i32
          return %stat${buffer ? `, %a0 : i32, ${buffer}` : " : i32"}
        }`;
    })
    .join("\n");
}
