import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { APP } from "../src/site/folders.ts";
import { serveSite } from "../src/site/server.ts";

const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";

export const isSkipped = !existsSync(executablePath) && !process.env.TERRACE_REQUIRE_TOOLS;
if (isSkipped) console.warn(`The site's tests are skipped: there is no ${executablePath}. Set CHROMIUM to its path.`);

/** Builds the site, unless TERRACE_SITE_IS_BUILT is set, serves it with and without isolation, and starts Chromium. */
export async function startSite() {
  // Under Vitest's NODE_ENV, Vue would be built for development.
  const env = { ...process.env, NODE_ENV: "production" };
  if (!process.env.TERRACE_SITE_IS_BUILT) await promisify(execFile)("npm", ["run", "site"], { cwd: APP, env });
  const servers = await Promise.all([serveSite(0), serveSite(0, { isolated: false })]);
  const [isolated, plain] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-webgpu"] });
  return {
    browser,
    isolated,
    plain,
    async close() {
      await browser.close();
      for (const server of servers) server.close();
    },
  };
}
