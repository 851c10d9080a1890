// Kilo's list format. The evidence is its own free flag, and no charge of any kind.

import type { ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing, ThinkingMode } from "../listing.ts";
import { scoresFrom } from "../ranking/scores.ts";
import {
  distinct,
  Fields,
  type ListReader,
  lenient,
  levelOf,
  MAX_MODES,
  ModeName,
  paid,
  Score,
  Strings,
  Text,
  unverified,
  validRows,
} from "./fields.ts";
import { doubtAbout, GatewayRow, gatewayModel } from "./gateway.ts";

/** By `opencode.ai_sdk_provider`. */
const APIS = new Map<string, Listing["api"]>([
  ["openai", "openai-responses"],
  ["openai-compatible", "openai-completions"],
  ["openrouter", "openai-completions"],
]);

/** Only these fields of a variant reach a request, so that a list cannot redirect one. */
const Variant = v.object({
  reasoning: v.object({ enabled: v.optional(v.boolean()), effort: v.optional(ModeName) }),
  verbosity: v.optional(ModeName),
});

const Row = v.object({
  ...GatewayRow.entries,
  isFree: lenient(v.boolean()),
  mayTrainOnYourPrompts: lenient(v.boolean()),
  preferredIndex: lenient(v.pipe(v.number(), v.finite())),
  opencode: lenient(v.object({ variants: lenient(Fields), ai_sdk_provider: lenient(Text) })),
  terminalBench: lenient(v.object({ overallScore: Score })),
  autoRouting: lenient(v.object({ models: Strings })),
});
type Row = v.InferOutput<typeof Row>;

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

function listing(row: Row, service: ServiceProfile): Listing {
  const { name } = service;
  const transport = row.opencode?.ai_sdk_provider || "openai-compatible";
  const api = APIS.get(transport);
  const model: Listing = {
    ...gatewayModel(row, service, `${name} marks it free, and every charge that it lists is zero.`),
    api: api ?? "openai-completions",
    unsupported: api
      ? undefined
      : `It needs the "${transport}" transport, which has no guard here.`,
    modes: modesOf(row),
    mayTrain: row.mayTrainOnYourPrompts,
    rank: row.preferredIndex,
  };
  if (row.isFree === false) return paid(model, `${name} marks it as not free.`);
  const doubt = row.isFree
    ? doubtAbout(row, model, name)
    : `${name} does not say whether it is free.`;
  return doubt ? unverified(model, doubt) : model;
}

export function kiloReader(service: ServiceProfile): ListReader {
  return ({ list = [] }) => {
    const rows = validRows(Row, list);
    const priced = new Set(rows.filter((row) => row.isFree === false).map((row) => row.id));
    const models = rows.map((row) => {
      const model = listing(row, service);
      const fallback = row.autoRouting?.models.find((id) => priced.has(id));
      if (!fallback || model.verdict !== "free") return model;
      const why = `${service.name} marks it free, but it may route to ${fallback}, which is paid.`;
      return unverified(model, why);
    });
    const scored = rows.map(({ id, terminalBench }) => ({
      id,
      score: terminalBench && Math.round(terminalBench.overallScore * 1000) / 10,
    }));
    const scores = scoresFrom(`Terminal-Bench, from ${service.name}`, scored);
    return { models: distinct(models), oddRows: list.length - rows.length, scores };
  };
}
