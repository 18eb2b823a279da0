import { defineConfig } from "vitest/config";

// The trials install from the npm registry, so `npm test` leaves them out.
export default defineConfig({
  test: { include: ["trials/*.test.ts"], maxWorkers: 2, testTimeout: 600_000, hookTimeout: 600_000 },
});
