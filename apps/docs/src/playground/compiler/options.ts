import { wasm } from "@terrace-ir/exec-wasm";
import { type CompileOptions, formatDiagnostic } from "@terrace-ir/ir-core";
import { dialects } from "@terrace-ir/preset";
import { FILE_NAME } from "../problem.ts";
import type { Settings } from "../state.ts";
import type { Send } from "./protocol.ts";

/** The options for wasm. A caller that follows the chosen target replaces it. */
export function compileOptions(settings: Settings, send: Send<never>): CompileOptions<unknown> {
  return {
    ...settings,
    dialects,
    target: wasm(),
    fileName: FILE_NAME,
    onDiagnostic: (diagnostic) => send({ problem: formatDiagnostic(diagnostic) }),
  };
}
