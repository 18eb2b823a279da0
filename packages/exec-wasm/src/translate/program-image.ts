import { func } from "@terrace-ir/dialect-std";
import {
  type Compilation,
  formatDiagnostic,
  type Location,
  resolveLocation,
  SymbolTable,
  symbolVisibility,
} from "@terrace-ir/ir-core";
import type { ExportedFunction, ModuleImage, ProgramImage } from "../runtime/image.ts";
import { ModuleTranslation, type Translation } from "./module-translation.ts";
import { exportOf, importOf } from "./signatures.ts";

export interface ImageOptions {
  /** The one function to export. Without one, all public functions are. */
  readonly entry: string | undefined;
  readonly relaxedSimd: boolean;
}

/** A module's image, with the locations that its reports come from. */
export interface LocatedModule extends ModuleImage {
  readonly locations: readonly Location[];
}

export interface CompiledProgram extends Omit<ProgramImage, "worker"> {
  readonly main: LocatedModule;
  readonly overlapping: (() => LocatedModule) | undefined;
}

function moduleImage({ sites, imports, variables: _, ...rest }: Translation): LocatedModule {
  const locations = sites.map(({ location }) => location);
  return {
    ...rest,
    imports: imports.map(importOf),
    siteOffsets: sites.map(({ offset }) => offset),
    locations,
    report: (site, message) =>
      resolveLocation(locations[site]) && formatDiagnostic({ severity: "error", message, location: locations[site] }),
  };
}

function canOverlap({ params }: ExportedFunction): boolean {
  const buffers = params.flatMap(({ parts, readOnly }) =>
    parts.flatMap(({ kind }) => (kind === "memref" ? [readOnly] : [])),
  );
  return buffers.length > 1 && buffers.some((readOnly) => !readOnly);
}

/** Lowers and translates a program. The version for overlapping arguments is made only when it is asked for. */
export function compileProgram(compilation: Compilation, { entry, relaxedSimd }: ImageOptions): CompiledProgram {
  const { input, settings } = compilation;
  const module = compilation.lower();
  const lowered = new SymbolTable(module);
  const exports = input.regions[0].entry.operations.flatMap((op) => {
    const source = func.Func.match(op);
    if (!source || source.body.isEmpty) return [];
    const isWanted = entry === undefined ? symbolVisibility(op) === "public" : source.sym_name === entry;
    return isWanted ? [exportOf(source, lowered.lookup(source.sym_name))] : [];
  });
  const names = exports.map(({ name }) => name);
  const options = { fusesMultiplyAdd: settings.fastMath && relaxedSimd };
  const main = new ModuleTranslation(module, { ...options, threaded: settings.threads > 1 }).translate(names);
  return {
    exports,
    main: moduleImage(main),
    overlapping: overlappingVersion(compilation, exports, options, main.variables),
  };
}

function overlappingVersion(
  compilation: Compilation,
  exports: readonly ExportedFunction[],
  options: { readonly fusesMultiplyAdd: boolean },
  joins: Translation["variables"],
): CompiledProgram["overlapping"] {
  const names = exports.filter(canOverlap).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return () => {
    const module = compilation.lower({ argumentsMayAlias: true, threads: 1 });
    return moduleImage(new ModuleTranslation(module, { ...options, threaded: false, joins }).translate(names));
  };
}
