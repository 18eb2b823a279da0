import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps,tooling,examples}/*/test/**/*.test.ts"],
    // Tests import packages by name, so they run what users get: Node loads the built bundles as they are.
    server: { deps: { external: [/\/dist\//] } },
    isolate: false,
    maxWorkers: "100%",
    testTimeout: 120_000,
  },
});
