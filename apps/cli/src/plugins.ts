import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Extension, TerraceError } from "@terrace-ir/ir-core";
import { Option } from "commander";

export interface PluginOptions {
  readonly loadDialectPlugin?: readonly string[];
}

export function pluginOption(): Option {
  return new Option(
    "--load-dialect-plugin <file-or-package>",
    "install the default export of a module; may be repeated",
  ).argParser((plugin: string, earlier: string[] = []) => [...earlier, plugin]);
}

/** A file, or a package as the current folder would import it. */
async function locatePlugin(name: string): Promise<string> {
  if (/\.[cm]?[jt]s$/.test(name) && existsSync(name)) return pathToFileURL(resolve(name)).href;
  return (await import("import-meta-resolve")).resolve(name, pathToFileURL(`${process.cwd()}/`).href);
}

/** Node 22.15 brought `registerHooks`, which replaces `register`. */
async function sharePackages(): Promise<void> {
  const module: { register(url: string): void; registerHooks?(hooks: object): void } = await import("node:module");
  if (module.registerHooks) module.registerHooks({ ...(await import("#plugin-hooks")) });
  else module.register(import.meta.resolve("#plugin-hooks"));
}

async function loadPlugin(name: string): Promise<Extension> {
  let plugin: { default?: Extension };
  try {
    plugin = await import(await locatePlugin(name));
  } catch (error) {
    throw new TerraceError(`cannot load the plugin '${name}': ${error instanceof Error ? error.message : error}`);
  }
  if (plugin.default && typeof plugin.default === "object") return plugin.default;
  throw new TerraceError(`the plugin '${name}' must have a dialect, or an array of them, as its default export`);
}

/** The plugins' dialects and the preset's: all of those, or the ones that a text names. */
export async function installedDialects({ loadDialectPlugin = [] }: PluginOptions, text?: string): Promise<Extension> {
  const preset =
    text === undefined
      ? (await import("@terrace-ir/preset")).dialects
      : await (await import("@terrace-ir/preset/on-demand")).dialectsIn(text);
  if (loadDialectPlugin.length > 0) await sharePackages();
  return [preset, await Promise.all(loadDialectPlugin.map(loadPlugin))];
}
