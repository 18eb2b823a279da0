import { TerraceError } from "@terrace-ir/ir-core";

interface AddOns {
  readonly webgpu: { create(options: string[]): GPU };
  readonly koffi: typeof import("koffi");
}

/** Loads an optional native package. Its name is not a literal, so that bundlers leave it out of a page. */
export async function loadAddOn<Name extends keyof AddOns>(name: Name, purpose: string): Promise<AddOns[Name]> {
  try {
    return await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  } catch (error) {
    const [cause] = String(error instanceof Error ? error.message : error).split("\n");
    throw new TerraceError(`${purpose} needs the package '${name}'; install it with 'npm install ${name}' (${cause})`);
  }
}
