import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/{src,test}/**/*.test.ts"],
    setupFiles: ["configs/vitest-setup.ts"],
    env: { TZ: "UTC" },
    // Many tests start the real Pi. The limit is there to end a hang, not to judge speed.
    testTimeout: 240_000,
    hookTimeout: 600_000,
    maxWorkers: "100%",
  },
});
