// Every settings file that a user can write, with its schema.
import { BuildSettings, ProjectBuildSettings } from "@pi-thrift/build-engine/settings";
import { CatalogSettings } from "@pi-thrift/catalog/settings";
import { ProjectShapingSettings, ShapingSettings } from "@pi-thrift/context-shaping/settings";
import { Policy, ProjectPolicy } from "@pi-thrift/extension-kit/policy";
import { PoolSettings } from "@pi-thrift/free-pool/settings";
import { ProjectSettings, WaterfallSettings } from "@pi-thrift/model-waterfall/settings";
import { toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";

export const SETTINGS_FILES: Record<string, GenericSchema> = {
  "pi-thrift.json": Policy,
  "free-catalog.json": CatalogSettings,
  "free-pool.json": PoolSettings,
  "model-waterfall.json": WaterfallSettings,
  "context-shaping.json": ShapingSettings,
  "build-engine.json": BuildSettings,
  ".pi/pi-thrift.json": ProjectPolicy,
  ".pi/model-waterfall.json": ProjectSettings,
  ".pi/context-shaping.json": ProjectShapingSettings,
  ".pi/build-engine.json": ProjectBuildSettings,
};

/** The JSON Schemas, by their paths in the repository. */
export function jsonSchemas(): [path: string, schema: object][] {
  return Object.entries(SETTINGS_FILES).map(([file, schema]) => {
    // Rules that JSON Schema cannot state are left to the extension, which checks them on loading.
    const generated = toJsonSchema(schema, { typeMode: "input", errorMode: "ignore" });
    const properties = { $schema: { type: "string" }, ...generated.properties };
    const name = file.replace(".pi/", "project-").replace(".json", ".schema.json");
    const forEditors = { title: file, allowComments: true, allowTrailingCommas: true };
    return [`configs/schemas/${name}`, { ...forEditors, ...generated, properties }];
  });
}
