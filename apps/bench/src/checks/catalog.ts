// Checks the catalog's verdicts on the real model lists in DATA_FOLDER.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isUsable, type ModelState, stateOf } from "@pi-thrift/catalog/listing";
import type { ListReader } from "@pi-thrift/catalog/lists/fields";
import { kiloReader } from "@pi-thrift/catalog/lists/kilo";
import { ovhReader } from "@pi-thrift/catalog/lists/ovh";
import { readBody } from "@pi-thrift/catalog/refresh/sources";

/** The day that Kilo's whole list was saved. */
const NOW = Date.parse("2026-08-16");

interface Expectation {
  file: string;
  read: ListReader;
  usable: number;
  states: Record<string, ModelState>;
}

const EXPECTATIONS: Expectation[] = [
  {
    file: "kilo-models.json",
    read: kiloReader({ id: "kilo", name: "Kilo" }),
    usable: 13,
    states: {
      "google/lyria-3-pro-preview": "paid",
      "google/lyria-3-clip-preview": "paid",
      "kilo-auto/free": "free",
      "openrouter/free": "free",
      "nvidia/nemotron-3.5-content-safety:free": "classifier",
    },
  },
  {
    file: "kilo-models-november-excerpt.json",
    read: kiloReader({ id: "kilo", name: "Kilo" }),
    usable: 4,
    states: { "stealth/glyph-cluster": "free" },
  },
  // With no catalog to document a lane, not even a zero price makes a model free.
  {
    file: "ovh-models.json",
    read: ovhReader({ id: "ovh", name: "OVHcloud" }),
    usable: 0,
    states: { "Qwen3Guard-Gen-8B": "unverified" },
  },
];

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: catalog.ts DATA_FOLDER");
  process.exit(2);
}

function report(what: string, found: unknown, expected: unknown): void {
  console.log(`  ${what}: ${found}${found === expected ? "" : `, NOT ${expected}`}`);
  if (found !== expected) process.exitCode = 1;
}

for (const { file, read, usable, states } of EXPECTATIONS) {
  const result = readBody(readFileSync(join(folder, file), "utf8"), NOW);
  const { models, oddRows } = read({ list: result.kind === "rows" ? result.rows : [] });
  const found = new Map(models.map((model) => [model.id, stateOf(model, NOW)]));
  console.log(`${file}: ${models.length} models`);
  report("unreadable rows", oddRows, 0);
  report("offered for chat", [...found.values()].filter(isUsable).length, usable);
  for (const [id, state] of Object.entries(states)) report(id, found.get(id), state);
}
