// A compiled program on its way to another thread or process. Modules travel as URLs, and source locations stay behind.
import type { RuntimeModule } from "@terrace-ir/dialect-std/abi";
import type { ExportedFunction, HostImport, ModuleImage, Passage, ProgramImage } from "./image.ts";

type PortableModule = Omit<ModuleImage, "imports" | "report"> & {
  readonly imports: readonly (Omit<HostImport, "module"> & { readonly module: string })[];
  /** Whether each site has a source location. */
  readonly located: readonly boolean[];
};

type PortablePassage = Omit<Passage, "converter"> & {
  readonly converter?: { readonly module: string; readonly data: unknown };
};

/** A compiled program as data that structured cloning can copy. */
export interface PortableProgram {
  readonly main: PortableModule;
  readonly overlapping: PortableModule | undefined;
  readonly exports: readonly (Omit<ExportedFunction, "params" | "results"> &
    Record<"params" | "results", readonly PortablePassage[]>)[];
  readonly worker: string;
}

function packModule(image: ModuleImage): PortableModule {
  const { bytes, memoryFlagsOffset, importedPages, usesWorkers, checks, siteOffsets } = image;
  const imports = image.imports.map((each) => ({ ...each, module: each.module.url() }));
  const located = siteOffsets.map((_, site) => image.report(site, "") !== undefined);
  return { bytes, memoryFlagsOffset, importedPages, usesWorkers, checks, siteOffsets, imports, located };
}

/** Packs a compiled program for `postMessage`. Its runtime modules must have URLs, which they do not in a bundle. */
export function toPortable({ main, overlapping, exports, worker }: ProgramImage): PortableProgram {
  const pack = ({ converter, ...rest }: Passage): PortablePassage => ({
    ...rest,
    converter: converter && { ...converter, module: converter.module.url() },
  });
  return {
    main: packModule(main),
    overlapping: overlapping && packModule(overlapping()),
    exports: exports.map((each) => ({ ...each, params: each.params.map(pack), results: each.results.map(pack) })),
    worker: worker.url().href,
  };
}

function moduleTable<Runtime>(): (url: string) => RuntimeModule<Runtime> {
  const modules = new Map<string, RuntimeModule<Runtime>>();
  return (url) => {
    const load = () => import(/* @vite-ignore */ /* webpackIgnore: true */ url);
    const module = modules.get(url) ?? { load, url: () => url };
    modules.set(url, module);
    return module;
  };
}

/** Unpacks a program. The messages of its traps name places by number, until `relocate` rewrites them. */
export function fromPortable({ main, overlapping, exports, worker }: PortableProgram): ProgramImage {
  const hostModule: (url: string) => HostImport["module"] = moduleTable();
  const converterModule: (url: string) => NonNullable<Passage["converter"]>["module"] = moduleTable();
  const unpackModule = ({ located, imports, ...rest }: PortableModule, name: string): ModuleImage => ({
    ...rest,
    imports: imports.map((each) => ({ ...each, module: hostModule(each.module) })),
    report: (site, message) => (located[site] ? `${name}#${site}: error: ${message}` : undefined),
  });
  const unpack = ({ converter, ...rest }: PortablePassage): Passage => ({
    ...rest,
    converter: converter && { ...converter, module: converterModule(converter.module) },
  });
  return {
    main: unpackModule(main, "main"),
    overlapping: overlapping && (() => unpackModule(overlapping, "overlapping")),
    exports: exports.map((each) => ({ ...each, params: each.params.map(unpack), results: each.results.map(unpack) })),
    worker: { start: () => new Worker(worker, { type: "module" }), url: () => new URL(worker) },
  };
}

/** The report, with its source location, of a trap in a program from `fromPortable`. `prefix` leads its message. */
export function relocate(image: ProgramImage, report: string, prefix = ""): string {
  const [, name, site, message] = /^(?:(main|overlapping)#(\d+): )?(?:error: )?(.*)$/s.exec(report) ?? [];
  const module = name === "overlapping" ? image.overlapping?.() : image.main;
  return (name && module?.report(Number(site), prefix + message)) || `error: ${prefix}${message}`;
}
