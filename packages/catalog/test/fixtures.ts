// Made-up rows in the services' documented shapes.
import * as v from "valibot";
import { updateRecord } from "../src/evidence/update-record.ts";
import { kiloReader } from "../src/lists/kilo.ts";
import { ovhReader } from "../src/lists/ovh.ts";
import { servicesIn } from "../src/services.ts";
import { CatalogSettings } from "../src/settings.ts";

export const NOW = Date.parse("2027-03-01T12:00:00Z");
export const MINUTE = 60_000;
export const DAY = 86_400_000;

export const [KILO, OVH] = servicesIn(v.parse(CatalogSettings, {}));
export const [readKilo, readOvh] = [kiloReader(KILO), ovhReader(OVH)];

export function kiloRow(id, fields = {}) {
  return {
    id,
    name: id,
    isFree: true,
    mayTrainOnYourPrompts: true,
    pricing: { prompt: "0", completion: "0.000000000000" },
    context_length: 128_000,
    top_provider: { max_completion_tokens: 8000 },
    architecture: { input_modalities: ["text"], output_modalities: ["text"] },
    supported_parameters: ["tools"],
    ...fields,
  };
}

export const PAID = { isFree: false, pricing: { prompt: "0.000003", completion: "0.000015" } };

/** From mode names and the effort that each carries. */
export function variants(efforts) {
  const entries = Object.entries(efforts).map(([name, effort]) => [
    name,
    { reasoning: { enabled: effort !== "none", effort } },
  ]);
  return { opencode: { variants: Object.fromEntries(entries) } };
}

export function ovhRow(id, fields = {}) {
  const pricing = { currency_unit: "USD", prompt: "0.0000001", completion: "0.0000005" };
  return { id, context_length: 32_768, max_completion_tokens: 32_768, pricing, ...fields };
}

export function ovhEntry(name, { perMinute = 2, end, can, aliases, ...fields } = {}) {
  const lane = [{ rate_limit_unit: "req/m", rate_limit_value: perMinute }];
  const metadata = {
    aliases,
    model_specs: { capabilities: { function_calling: true, ...can } },
    publishing_information: { model_eol_date: end },
    usage_information: {
      rate_limit: { rate_limit_api_anonymous: perMinute === null ? null : lane },
    },
  };
  return { name, available: true, category_v2: "Text Generation", metadata, ...fields };
}

export const listed = (rows, atMs = NOW) => ({ kind: "rows", atMs, rows });

export function kiloRecord(rows, last = undefined, now = NOW) {
  return updateRecord(last, { list: listed(rows, now) }, readKilo, now);
}
