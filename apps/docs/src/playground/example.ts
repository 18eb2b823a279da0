import { type State, VIEWS } from "./state.ts";

export interface Example {
  readonly title: string;
  readonly state: State;
}

/**
 * Reads a file of `examples/`, with the `.mtx` file of the same name. Its TITLE and VIEW comments are for the playground,
 * RUN gives the chosen passes, and the tests hold its CHECK and OUTPUT lines against it. The editor shows none.
 */
export function readExample(text: string, matrix?: string): Example {
  const directive = (name: string): string => new RegExp(`^// ${name}: (.*)`, "m").exec(text)?.[1] ?? "";
  const flags = directive("RUN").matchAll(/--([\w-]+)(?:=(\S+))?/g);
  return {
    title: directive("TITLE"),
    state: {
      source: text.replace(/^\/\/ [A-Z-]+:.*\r?\n/gm, "").trimStart(),
      view: VIEWS.find((view) => view === directive("VIEW")) ?? "run",
      settings: { target: "wasm", optimize: 3, fastMath: false, check: false },
      passes: Array.from(flags, ([, name, options = ""]) => ({ name, options })),
      showsPipeline: false,
      loop: 0,
      ...(matrix !== undefined && { matrix: { name: "example.mtx", text: matrix } }),
    },
  };
}
