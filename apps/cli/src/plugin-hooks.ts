// A plugin gets the command's own copies of Terrace's packages, wherever it lies and whatever is installed beside it.
// Types and ops compare by identity, so those of a second copy would match nothing.
import { readFileSync } from "node:fs";

const { dependencies } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

/** A hook for Node's module resolution. */
export function resolve<Context, Resolved>(
  specifier: string,
  context: Context,
  next: (specifier: string, context: Context) => Resolved,
): Resolved {
  const [name] = /^@terrace-ir\/[^/]+/.exec(specifier) ?? [];
  return next(specifier, name && name in dependencies ? { ...context, parentURL: import.meta.url } : context);
}
