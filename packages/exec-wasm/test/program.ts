import { type Program, type WasmOptions, wasm } from "@terrace-ir/exec-wasm";
import { type CompileOptions, compile } from "@terrace-ir/ir-core";
import { onTestFinished } from "vitest";

/** Compiles a program that lives until the test ends, and keeps what it prints. */
export async function start(
  source: string,
  options: Partial<CompileOptions<Program>> & WasmOptions = {},
): Promise<Program & { printed: string[] }> {
  const printed: string[] = [];
  const target = wasm({ write: (text) => printed.push(text), ...options });
  const program = await compile(source, { dialects: [], fileName: "test.mlir", threads: 1, ...options, target });
  onTestFinished(() => program.dispose());
  return Object.assign(program, { printed });
}

/** `test.mlir:LINE`, for the line that holds a marker. */
export function lineOf(source: string, marker: string): string {
  return `test.mlir:${source.split("\n").findIndex((line) => line.includes(marker)) + 1}:`;
}
