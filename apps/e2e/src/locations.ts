import { realpathSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");

export const PI_CLI = realpathSync(
  join(ROOT, "node_modules/@mariozechner/pi-coding-agent/dist/bundle/cli.js"),
);

export const EXTENSIONS = [
  "catalog",
  "free-pool",
  "model-waterfall",
  "context-shaping",
  "build-engine",
] as const;

export type ExtensionName = (typeof EXTENSIONS)[number];

export const PROBE = join(import.meta.dirname, "probe.ts");
