// `npm run schemas`: writes the JSON Schemas from the extensions' own schemas.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonSchemas } from "../apps/e2e/src/settings-files.ts";

for (const [path, schema] of jsonSchemas()) {
  writeFileSync(join(import.meta.dirname, "..", path), `${JSON.stringify(schema, null, 2)}\n`);
}
