// Bundles the extension in the current folder with core.
import { basename } from "node:path";
import { defineConfig } from "tsup";

export default defineConfig({
  // `pi config` labels an extension by its file, so each gets its own name.
  entry: { [basename(process.cwd())]: "src/index.ts" },
  format: "esm",
  target: "node22",
  removeNodeProtocol: false,
  clean: true,
});
