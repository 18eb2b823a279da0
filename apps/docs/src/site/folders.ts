import { fileURLToPath } from "node:url";

const inApp = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const REPOSITORY: string = inApp("../..");
export const APP: string = inApp(".");
/** All that VitePress reads: the manual, the site's own pages and the generated references. */
export const PAGES: string = inApp("dist/pages");
export const SITE: string = inApp("dist/site");
