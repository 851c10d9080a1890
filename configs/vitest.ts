import { defineConfig } from "vitest/config";
import { summary } from "./vitest-summary.ts";

/** The long matrices, installs, other releases of Pi, and the tests that mostly wait. */
const LONG = "apps/*/test/long/**/*.test.ts";

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "unit", include: ["{packages,apps}/*/src/**/*.test.ts"] } },
      {
        extends: true,
        test: { name: "e2e", include: ["apps/*/test/**/*.test.ts"], exclude: [LONG] },
      },
      { extends: true, test: { name: "long", include: [LONG] } },
    ],
    setupFiles: ["configs/vitest-setup.ts"],
    env: { TZ: "UTC" },
    reporters: ["default", summary],
    // Many tests start the real Pi. The limit is there to end a hang, not to judge speed.
    testTimeout: 240_000,
    hookTimeout: 600_000,
    maxWorkers: "100%",
  },
});
