// Bundles the extension in the current folder with the private libraries.
import { basename } from "node:path";
import { defineConfig } from "tsup";

export default defineConfig({
  // `pi config` labels an extension by its file, so each gets its own name.
  entry: { [basename(process.cwd())]: "src/index.ts" },
  format: "esm",
  // Pi's loader first tries a .js file natively, which fails on Pi's own imports and wastes the
  // attempt. A .ts file goes straight through its cached compiler, as the source does.
  outExtension: () => ({ js: ".ts" }),
  target: "node22",
  removeNodeProtocol: false,
  clean: true,
});
