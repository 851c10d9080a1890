// OVHcloud's list format. The evidence is a listed model with one catalog row, which documents an
// anonymous lane. Its prices are for use with a key, and say nothing either way.

import { type Allowance, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@pi-thrift/core";
import type { ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing } from "../listing.ts";
import type { ListReader } from "./fields.ts";
import {
  distinct,
  Id,
  isClassifier,
  lenient,
  levelOf,
  MAX_MODES,
  ModeName,
  priceOf,
  Strings,
  startOfDay,
  Text,
  Tokens,
  unverified,
  validRows,
} from "./fields.ts";

const WINDOWS_MS = new Map([
  ["req/s", SECOND_MS],
  ["req/m", MINUTE_MS],
  ["req/h", HOUR_MS],
  ["req/d", DAY_MS],
]);
/** The first to match either category wins: a guard model is also "Text Generation". */
const KINDS: [RegExp, Listing["kind"]][] = [
  [/guard/i, "classifier"],
  [/embed/i, "embedding"],
  [/speech/i, "speech"],
  [/image generation/i, "image"],
  [/LLM|text generation/i, "chat"],
];

const ListRow = v.object({
  id: Id,
  context_length: lenient(Tokens),
  max_completion_tokens: lenient(Tokens),
  pricing: lenient(v.record(v.string(), v.unknown())),
});
type ListRow = v.InferOutput<typeof ListRow>;

const Lane = v.object({
  rate_limit_unit: v.string(),
  rate_limit_value: v.pipe(v.number(), v.safeInteger()),
});
const Capabilities = v.object({
  input_modality: lenient(Strings),
  reasoning: lenient(v.boolean()),
  function_calling: lenient(v.boolean()),
  streaming: lenient(v.boolean()),
  reasoning_efforts: lenient(v.array(v.unknown())),
});
const Metadata = v.object({
  aliases: lenient(Strings),
  model_specs: lenient(v.object({ capabilities: Capabilities })),
  publishing_information: lenient(v.object({ model_eol_date: v.optional(v.unknown()) })),
  usage_information: lenient(
    v.object({ rate_limit: v.object({ rate_limit_api_anonymous: v.array(Lane) }) }),
  ),
});
const CatalogRow = v.pipe(
  v.object({
    id: lenient(Text),
    name: lenient(Text),
    available: lenient(v.boolean()),
    category: lenient(Text),
    category_v2: lenient(Text),
    metadata: lenient(Metadata),
  }),
  v.check(({ id, name }) => Boolean(id || name)),
);
type CatalogRow = v.InferOutput<typeof CatalogRow>;

function allowancesOf(entry: CatalogRow | undefined): Allowance[] {
  const lanes = entry?.metadata?.usage_information?.rate_limit.rate_limit_api_anonymous ?? [];
  if (lanes.some((lane) => lane.rate_limit_value <= 0)) return [];
  return lanes.flatMap(({ rate_limit_unit: unit, rate_limit_value: requests }) => {
    const windowMs = WINDOWS_MS.get(unit);
    return windowMs ? [{ requests, windowMs, scope: "model" }] : [];
  });
}

function kindOf(row: ListRow, entry: CatalogRow | undefined, tools: boolean): Listing["kind"] {
  const categories = `${entry?.category ?? ""} ${entry?.category_v2 ?? ""}`.trim();
  const unlabelled = !categories && row.max_completion_tokens ? "chat" : "other";
  const kind = KINDS.find(([pattern]) => pattern.test(categories))?.[1] ?? unlabelled;
  return kind === "chat" && isClassifier(row.id, tools) ? "classifier" : kind;
}

function listing(row: ListRow, entries: CatalogRow[], { name, mayTrain }: ServiceProfile): Listing {
  const [entry] = entries;
  const can = entry?.metadata?.model_specs?.capabilities;
  const end = entry?.metadata?.publishing_information?.model_eol_date;
  const efforts = validRows(ModeName, can?.reasoning_efforts?.slice(0, MAX_MODES) ?? []);
  const tools = can?.function_calling ?? false;
  const model: Listing = {
    id: row.id,
    name: row.id,
    kind: kindOf(row, entry, tools),
    verdict: "free",
    reason: `${name} documents an anonymous lane for it. Its price applies only with a key.`,
    price: priceOf(row.pricing),
    api: "openai-completions",
    unsupported: can?.streaming === false ? "It cannot stream, as Pi's adapters need." : undefined,
    contextTokens: row.context_length,
    outputTokens: row.max_completion_tokens,
    tools,
    images: can?.input_modality?.includes("image") ?? false,
    thinks: can?.reasoning ?? false,
    modes: [...new Set(efforts)].map((name) => ({
      name,
      level: levelOf(name),
      fields: { reasoning_effort: name },
    })),
    mayTrain,
    allowances: allowancesOf(entry),
    retiresAtMs:
      typeof end === "string"
        ? startOfDay(end.replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, "$3-$2-$1"))
        : undefined,
  };
  const doubt = (reason: string): Listing => unverified(model, reason);
  if (!entry) return doubt(`No row of ${name}'s catalog is known to describe it.`);
  if (entries.length > 1) return doubt(`More than one row of ${name}'s catalog describes it.`);
  if (model.allowances.length === 0) return doubt(`${name} documents no anonymous lane for it.`);
  if (end && model.retiresAtMs === undefined) return doubt("Its end-of-life date cannot be read.");
  // A model under notice of retirement is hidden in this way, and still answers.
  if (entry.available === false && !end) {
    return doubt(`${name} lists it, but its catalog says that it is not available.`);
  }
  return model;
}

/** Finds a model's catalog rows by their name, which is the inference id, or else by a slug or alias. */
function indexCatalog(entries: CatalogRow[]): (id: string) => CatalogRow[] {
  const byName = Map.groupBy(entries, ({ name }) => name);
  const otherNames = entries.flatMap((entry) => {
    const names = [entry.id, ...(entry.metadata?.aliases ?? [])];
    return [...new Set(names.map((name) => name?.toLowerCase()))].map((name) => ({ name, entry }));
  });
  const byOtherName = Map.groupBy(otherNames, ({ name }) => name);
  return (id) =>
    byName.get(id) ?? byOtherName.get(id.toLowerCase())?.map(({ entry }) => entry) ?? [];
}

export function ovhReader(service: ServiceProfile): ListReader {
  return ({ list = [], catalog = [] }) => {
    const rows = validRows(ListRow, list);
    const entries = validRows(CatalogRow, catalog);
    const entriesFor = indexCatalog(entries);
    return {
      models: distinct(rows.map((row) => listing(row, entriesFor(row.id), service))),
      oddRows: list.length - rows.length + catalog.length - entries.length,
    };
  };
}
