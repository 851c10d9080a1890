import { defineConfig } from "vitest/config";
import { summary } from "./vitest-summary.ts";

export default defineConfig({
  test: {
    include: ["{packages,apps}/*/{src,test}/**/*.test.ts"],
    setupFiles: ["configs/vitest-setup.ts"],
    env: { TZ: "UTC" },
    reporters: ["default", summary],
    // Many tests start the real Pi. The limit is there to end a hang, not to judge speed.
    testTimeout: 240_000,
    hookTimeout: 600_000,
    maxWorkers: "100%",
  },
});
