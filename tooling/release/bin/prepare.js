// npm runs this when it installs the repository by its git URL. It leaves the command and all that it needs in `dist`.
import { execSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { ROOT, readManifest } from "../src/packages.js";

// pnpm runs it on every install of the workspace, and npm runs it twice.
const isNeeded = !process.env.npm_execpath?.includes("pnpm") && !existsSync("dist");

if (isNeeded) {
  // CI lets pnpm replace npm's node_modules without asking. With npm's `force`, it would fetch every platform's binaries.
  const env = { ...process.env, CI: "true", npm_config_global: "false", npm_config_force: "false" };
  const pnpm = (args) => execSync(`npx --yes ${readManifest(ROOT).packageManager} ${args}`, { env, stdio: "inherit" });
  pnpm("--filter @terrace-ir/cli... install --frozen-lockfile");
  pnpm("--filter @terrace-ir/cli... run build");
  pnpm("--filter @terrace-ir/cli deploy --legacy --prod --config.node-linker=hoisted deployed");
  // pnpm makes hard links, on which npm's packing stalls.
  cpSync("deployed", "dist", { recursive: true });
  rmSync("deployed", { recursive: true });
}
