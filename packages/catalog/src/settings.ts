import * as v from "valibot";

export const SETTINGS_FILE = "free-catalog.json";

const Address = v.pipe(v.string(), v.url(), v.regex(/^https?:\/\//));

function service<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.union([v.literal(false), v.strictObject(entries)]);
}

export const CatalogSettings = v.strictObject({
  services: v.optional(
    v.strictObject({
      kilo: v.optional(
        service({ baseUrl: v.optional(Address, "https://api.kilo.ai/api/gateway") }),
        {},
      ),
      ovh: v.optional(
        service({
          baseUrl: v.optional(Address, "https://oai.endpoints.kepler.ai.cloud.ovh.net/v1"),
          catalogUrl: v.optional(Address, "https://catalog.endpoints.ai.ovh.net/rest/v1/models_v2"),
        }),
        {},
      ),
    }),
    {},
  ),
});
export type CatalogSettings = v.InferOutput<typeof CatalogSettings>;
