import { ABI_VERSION } from "@terrace-ir/dialect-std/abi";
import { ARRAY_CLASSES } from "../runtime/heap.ts";
import type { ExportedFunction, Part, Passage } from "../runtime/image.ts";
import type { CompiledProgram } from "../translate/program-image.ts";

type Direction = "argument" | "result";

function partType(part: Part, direction: Direction): string {
  if (part.kind === "complex") return direction === "result" ? "[number, number]" : "readonly [number, number]";
  if (part.kind === "memref") {
    const array = ARRAY_CLASSES[part.element].name;
    const mayBeBare = direction === "argument" && (part.shape ?? []).filter((size) => size === null).length <= 1;
    return `ShapedArray<${array}>${mayBeBare ? ` | ${array}` : ""}`;
  }
  if (part.kind === "integer" && part.width === 1) return "boolean";
  if (part.kind === "float") return "number";
  if (direction === "argument") return "number | bigint";
  return part.kind === "integer" && part.width > 32 ? "bigint" : "number";
}

function passageType({ converter, typescript, parts }: Passage, direction: Direction): string {
  return converter ? (typescript?.[direction] ?? "unknown") : partType(parts[0], direction);
}

function signature({ name, params, results, refusal }: ExportedFunction, isAsynchronous: boolean): string[] {
  if (refusal) return [];
  const types = results.map((result) => passageType(result, "result"));
  const result = types.length > 1 ? `[${types.join(", ")}]` : (types[0] ?? "void");
  const args = params.map((param, i) => `arg${i}: ${passageType(param, "argument")}`);
  const spelled = (list: readonly Passage[]): string => `(${list.map(({ type }) => type).join(", ")})`;
  const mlir = `${spelled(params)} -> ${spelled(results)}`.replaceAll("*/", "*\\/");
  return [
    `  /** \`${mlir}\` */`,
    `  readonly ${JSON.stringify(name)}: (${args.join(", ")}) => ${isAsynchronous ? `Promise<${result}>` : result};`,
  ];
}

/** The `.d.ts` of an emitted module. It imports nothing. */
export function declarations({ exports, main }: CompiledProgram): string {
  const isAsynchronous = main.imports.some(({ mode }) => mode === "asynchronous");
  return `export interface Exports {
${exports.flatMap((each) => signature(each, isAsynchronous)).join("\n")}
}

/** Elements in row-major order. */
export interface ShapedArray<Data> {
  readonly data: Data;
  readonly shape: readonly number[];
}

/** An array in the program's memory, which calls use without a copy. */
export interface ResidentArray<Data> extends ShapedArray<Data> {
  dispose(): void;
}

export interface ElementArrays {
${Object.entries(ARRAY_CLASSES)
  .map(([element, { name }]) => `  ${element}: ${name};`)
  .join("\n")}
}

export interface Program {
  readonly exports: Exports;
  readonly threads: number;
  alloc<Name extends keyof ElementArrays>(element: Name, shape: readonly number[]): ResidentArray<ElementArrays[Name]>;
  dispose(): void;
}

export interface Options {
  readonly threads?: number;
  readonly write?: (text: string) => void;
  readonly writeError?: (text: string) => void;
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly files?: {
    read(path: string): Iterable<Uint8Array>;
    write(path: string, pieces: Iterable<Uint8Array>): void;
  };
  readonly services?: Readonly<Record<string, unknown>>;
}

/** A call ended on an error. The message names the source location. */
export declare class Trap extends Error {}

/** A host function ended a call with an exit status. */
export declare class Exit extends Error {
  readonly status: number;
}

export declare const abiVersion: ${ABI_VERSION};

/** Starts the program, with a memory of its own. */
export declare function instantiate(options?: Options): Promise<Program>;
export default instantiate;
`;
}
