import { ABI_VERSION, type RuntimeModule } from "@terrace-ir/dialect-std/abi";
import { resolveLocation } from "@terrace-ir/ir-core";
import type { CompiledProgram, LocatedModule } from "../translate/program-image.ts";

export interface SourceOptions {
  /** The name of the worker's file, which stands beside the module. */
  readonly workerFile: string | undefined;
  /** How many threads the program has unless its user says otherwise. */
  readonly threads: number | undefined;
}

/** The text of an ES module that holds a compiled program. It imports the runtime modules by their URLs. */
export function moduleSource(program: CompiledProgram, { workerFile, threads }: SourceOptions): string {
  const urls = new Map<string, number>();
  const runtimeOf = (module: RuntimeModule<unknown>): string => {
    const url = module.url();
    urls.set(url, urls.get(url) ?? urls.size);
    return `runtime${urls.get(url)}`;
  };
  const withModule = ({ module, ...rest }: { readonly module: RuntimeModule<unknown> }): string =>
    `{ ...${JSON.stringify(rest)}, module: ${runtimeOf(module)} }`;

  const image = ({ bytes, locations, imports, report: _, ...rest }: LocatedModule): string => {
    const places = locations.map(resolveLocation).map((at) => at && `${at.file}:${at.line}:${at.column}`);
    return `{
      ...${JSON.stringify(rest)},
      bytes: decode("${Buffer.from(bytes).toString("base64")}"),
      imports: [${imports.map(withModule)}],
      report: reporter(${JSON.stringify(places)}),
    }`;
  };
  const passages = (list: CompiledProgram["exports"][number]["params"]): string[] =>
    list.map(
      ({ converter, typescript: _, ...rest }) =>
        `{ ...${JSON.stringify(rest)}, converter: ${converter && withModule(converter)} }`,
    );
  const exports = program.exports.map(
    ({ params, results, ...rest }) =>
      `{ ...${JSON.stringify(rest)}, params: [${passages(params)}], results: [${passages(results)}] }`,
  );
  const worker = JSON.stringify(`./${encodeURIComponent(workerFile ?? "")}`);
  const body = `
    const decode = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    const reporter = (places) => (site, message) => places[site] ? places[site] + ": error: " + message : undefined;
    const workerFile = ${worker};
    export const abiVersion = ${ABI_VERSION};
    export function instantiate(options) {
      return start({
        main: ${image(program.main)},
        overlapping: ${program.overlapping && `() => (${image(program.overlapping())})`},
        exports: [${exports}],
        worker: ${
          workerFile &&
          `{
          start: () => new Worker(new URL(${worker}, import.meta.url), { type: "module" }),
          url: () => new URL(workerFile, import.meta.url),
        }`
        },
      }, { ...options, threads: options?.threads ?? ${threads} });
    }
    export default instantiate;`;
  const runtime = JSON.stringify(import.meta.resolve("@terrace-ir/exec-wasm/runtime"));
  return [
    `import { instantiate as start } from ${runtime};`,
    `export { Exit, Trap } from ${runtime};`,
    ...[...urls].flatMap(([url, index]) => [
      `import default${index} from ${JSON.stringify(url)};`,
      `const runtime${index} = { load: async () => ({ default: default${index} }), url: () => "" };`,
    ]),
    body,
  ].join("\n");
}
