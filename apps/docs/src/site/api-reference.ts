import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  Application,
  Converter,
  type ProjectReflection,
  ReferenceType,
  TSConfigReader,
  type TypeDocOptions,
} from "typedoc";
import type { PluginOptions } from "typedoc-plugin-markdown";
import { APP, REPOSITORY } from "./folders.ts";

interface Conditions {
  readonly types?: string;
  readonly node?: Conditions;
  readonly default?: Conditions | string;
}

function declarationsOf(conditions: Conditions | string | undefined): string | undefined {
  if (typeof conditions !== "object") return undefined;
  return conditions.types ?? declarationsOf(conditions.default) ?? declarationsOf(conditions.node);
}

/** The source file of each specifier that users can import. */
function entryPoints(): Map<string, string> {
  const entries = new Map<string, string>();
  for (const name of readdirSync(join(REPOSITORY, "packages"))) {
    const folder = join(REPOSITORY, "packages", name);
    const manifest: { name: string; exports: Record<string, Conditions> } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    for (const [subpath, conditions] of Object.entries(manifest.exports)) {
      const source = declarationsOf(conditions)?.replace(/^\.\/dist\/types\/(.*)\.d\.ts$/, "src/$1.ts");
      if (source) entries.set(manifest.name + subpath.slice(1), join(folder, source));
    }
  }
  return entries;
}

/** Modules go by what users import. A definition's type spells out all its fields, which the op reference shows better. */
function tidy(project: ProjectReflection, entries: ReadonlyMap<string, string>): void {
  const specifiers = new Map([...entries].map(([specifier, source]) => [source, specifier]));
  for (const module of project.children ?? []) {
    module.name = specifiers.get(project.getSymbolIdFromReflection(module)?.fileName ?? "") ?? module.name;
  }
  for (const reflection of Object.values(project.reflections)) {
    const type = "type" in reflection && reflection.type;
    if (type instanceof ReferenceType && /^(Op|Type|Attribute)Definition$/.test(type.name))
      type.typeArguments = undefined;
  }
}

/** Writes TypeDoc's pages, one for each module. It reads sources, so no package needs its declarations built. */
export async function writeApiReference(out: string): Promise<void> {
  const entries = entryPoints();
  const tsconfig = join(APP, "dist/typedoc.tsconfig.json");
  const paths = Object.fromEntries([...entries].map(([specifier, source]) => [specifier, [source]]));
  const compilerOptions = { paths, rootDir: REPOSITORY };
  const files = [...entries.values()];
  writeFileSync(
    tsconfig,
    JSON.stringify({ extends: "@terrace-ir/tsconfig/tsconfig.json", compilerOptions, files, include: [] }),
  );
  const options: TypeDocOptions & Partial<PluginOptions> = {
    name: "API",
    plugin: [import.meta.resolve("typedoc-plugin-markdown")],
    entryPoints: files,
    tsconfig,
    out,
    readme: "none",
    router: "module",
    entryFileName: "index",
    flattenOutputFiles: true,
    excludeScopesInPaths: true,
    hidePageHeader: true,
    hideBreadcrumbs: true,
    excludeExternals: true,
    excludeInternal: true,
    disableSources: true,
    skipErrorChecking: true,
    maxTypeConversionDepth: 4,
    parametersFormat: "table",
    interfacePropertiesFormat: "table",
    classPropertiesFormat: "table",
    typeDeclarationFormat: "table",
    tableColumnSettings: { hideInherited: true, hideModifiers: true, hideOverrides: true, hideSources: true },
    logLevel: "Error",
  };
  const typedoc = await Application.bootstrapWithPlugins(options, [new TSConfigReader()]);
  typedoc.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => tidy(project, entries));
  const project = await typedoc.convert();
  if (project) await typedoc.generateOutputs(project);
  if (!project || typedoc.logger.hasErrors()) throw new Error("TypeDoc could not write the API reference");
}
