// Kilo's list format. The evidence is its own free flag, and no charge of any kind.

import { plainLine } from "@pi-thrift/extension-kit";
import type { ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing, ThinkingMode } from "../listing.ts";
import type { ListReader } from "./fields.ts";
import {
  amountOf,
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

const NOT_CHARGES = new Set(["discount", "currency", "currency_unit"]);
/** By `opencode.ai_sdk_provider`. */
const APIS = new Map<string, Listing["api"]>([
  ["openai", "openai-responses"],
  ["openai-compatible", "openai-completions"],
  ["openrouter", "openai-completions"],
]);

const Fields = v.record(v.string(), v.unknown());
/** Only these fields of a variant reach a request, so that a list cannot redirect one. */
const Variant = v.object({
  reasoning: v.object({ enabled: v.optional(v.boolean()), effort: v.optional(ModeName) }),
  verbosity: v.optional(ModeName),
});

const Row = v.object({
  id: Id,
  name: lenient(Text),
  isFree: lenient(v.boolean()),
  mayTrainOnYourPrompts: lenient(v.boolean()),
  pricing: lenient(Fields),
  context_length: lenient(Tokens),
  top_provider: lenient(
    v.object({ context_length: lenient(Tokens), max_completion_tokens: lenient(Tokens) }),
  ),
  architecture: lenient(
    v.object({ input_modalities: lenient(Strings), output_modalities: lenient(Strings) }),
  ),
  supported_parameters: lenient(Strings),
  expiration_date: v.optional(v.unknown()),
  preferredIndex: lenient(v.pipe(v.number(), v.finite())),
  opencode: lenient(v.object({ variants: lenient(Fields), ai_sdk_provider: lenient(Text) })),
  autoRouting: lenient(v.object({ models: Strings })),
});
type Row = v.InferOutput<typeof Row>;

function whyUnverified({ isFree, pricing }: Row, name: string): string | undefined {
  if (isFree === undefined) return `${name} does not say whether it is free.`;
  const charges = Object.entries({ ...pricing }).filter(
    ([key, price]) => price !== null && !NOT_CHARGES.has(key),
  );
  for (const [key, price] of charges) {
    const amount = amountOf(price);
    if (amount === 0) continue;
    const problem = amount === undefined ? "unreadable" : amount < 0 ? "not fixed" : "above zero";
    return `${name} marks it free, but its ${plainLine(key, 40)} price is ${problem}.`;
  }
  const priced = amountOf(pricing?.prompt) === 0 && amountOf(pricing?.completion) === 0;
  return priced ? undefined : `${name} marks it free, but does not give its token prices.`;
}

function kindOf({ id, architecture }: Row, tools: boolean): Listing["kind"] {
  const outputs = architecture?.output_modalities ?? ["text"];
  if (outputs.includes("image")) return "image";
  if (outputs.includes("audio")) return "speech";
  if (outputs.some((output) => output.startsWith("embed"))) return "embedding";
  if (!outputs.includes("text")) return "other";
  return isClassifier(id, tools) ? "classifier" : "chat";
}

function modesOf({ opencode }: Row): ThinkingMode[] {
  const variants = Object.entries(opencode?.variants ?? {}).slice(0, MAX_MODES);
  return variants.flatMap(([name, variant]) => {
    const parsed = v.safeParse(Variant, variant);
    if (!parsed.success || !v.is(ModeName, name)) return [];
    const { enabled, effort } = parsed.output.reasoning;
    // Names do not fix values: "thinking" has carried both medium and high.
    const level = enabled === false ? "off" : (levelOf(name) ?? levelOf(effort));
    return [{ name, level, fields: parsed.output }];
  });
}

function listing(row: Row, { name, allowances = [] }: ServiceProfile): Listing {
  const { top_provider: top, supported_parameters: parameters = [], expiration_date: end } = row;
  const tools = parameters.includes("tools");
  const windows = [row.context_length, top?.context_length].filter((each) => each !== undefined);
  const transport = row.opencode?.ai_sdk_provider || "openai-compatible";
  const api = APIS.get(transport);
  const model: Listing = {
    id: row.id,
    name: row.name || row.id,
    kind: kindOf(row, tools),
    verdict: "free",
    reason: `${name} marks it free, and every charge that it lists is zero.`,
    price: priceOf(row.pricing),
    api: api ?? "openai-completions",
    unsupported: api
      ? undefined
      : `It needs the "${transport}" transport, which has no guard here.`,
    contextTokens: windows.length > 0 ? Math.min(...windows) : undefined,
    outputTokens: top?.max_completion_tokens,
    tools,
    images: row.architecture?.input_modalities?.includes("image") ?? false,
    thinks: parameters.includes("reasoning"),
    modes: modesOf(row),
    mayTrain: row.mayTrainOnYourPrompts,
    allowances,
    rank: row.preferredIndex,
    retiresAtMs: typeof end === "string" ? startOfDay(end.slice(0, 10)) : undefined,
  };
  if (row.isFree === false) {
    return { ...model, verdict: "paid", reason: `${name} marks it as not free.`, allowances: [] };
  }
  const undated = end && model.retiresAtMs === undefined;
  const doubt =
    whyUnverified(row, name) ?? (undated ? "Its expiry date cannot be read." : undefined);
  return doubt ? unverified(model, doubt) : model;
}

export function kiloReader(service: ServiceProfile): ListReader {
  return ({ list = [] }) => {
    const rows = validRows(Row, list);
    const paid = new Set(rows.filter((row) => row.isFree === false).map((row) => row.id));
    const models = rows.map((row) => {
      const model = listing(row, service);
      const fallback = row.autoRouting?.models.find((id) => paid.has(id));
      if (!fallback || model.verdict !== "free") return model;
      const why = `${service.name} marks it free, but it may route to ${fallback}, which is paid.`;
      return unverified(model, why);
    });
    return { models: distinct(models), oddRows: list.length - rows.length };
  };
}
