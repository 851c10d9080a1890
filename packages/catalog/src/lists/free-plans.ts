// The lists of services that charge by the account. A model is free if the free plan has it, and
// the catalog reads these only once the user has said that the account has no billing.
import type { Api, Model } from "@mariozechner/pi-ai";
import { THINKING_LEVELS } from "@pi-thrift/core";
import { bundledModels } from "@pi-thrift/extension-kit/pi/adapters";
import { takesFetch } from "@pi-thrift/extension-kit/pi/fetch";
import type { ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing, ThinkingMode } from "../listing.ts";
import {
  chatModel,
  eachRow,
  Fields,
  Id,
  kindOf,
  type ListReader,
  lenient,
  paid,
  priceOf,
  Strings,
  Text,
  Tokens,
  unverified,
} from "./fields.ts";

const GoogleRow = v.object({
  name: v.pipe(v.string(), v.regex(/^models\/[\w.-]{1,200}$/)),
  displayName: lenient(Text),
  inputTokenLimit: lenient(Tokens),
  outputTokenLimit: lenient(Tokens),
  supportedGenerationMethods: lenient(Strings),
  thinking: lenient(v.boolean()),
});

const GroqRow = v.object({
  id: Id,
  name: lenient(Text),
  active: lenient(v.boolean()),
  context_window: lenient(Tokens),
  max_completion_tokens: lenient(Tokens),
  input_modalities: lenient(Strings),
  output_modalities: lenient(Strings),
  supported_features: lenient(Strings),
  pricing: lenient(Fields),
});

function onFreePlan(id: string, service: ServiceProfile): Listing {
  const reason = `${service.name}'s free plan has it, and you have said that your account has no billing.`;
  return chatModel(id, service, reason);
}

/** Neither list gives a model's levels, and a wrong one is refused, so only Pi's are offered. */
function modesOf(bundled: Model<Api> | undefined): ThinkingMode[] {
  return THINKING_LEVELS.flatMap((level) => {
    const effort = bundled?.thinkingLevelMap?.[level];
    return effort ? [{ name: level, level, fields: { reasoning_effort: effort } }] : [];
  });
}

export async function googleReader(service: ServiceProfile): Promise<ListReader> {
  const known = await bundledModels(service.id);
  const guarded = takesFetch({ api: service.catalog?.api ?? "" });
  return eachRow(GoogleRow, (row) => {
    const id = row.name.slice("models/".length);
    const chats = row.supportedGenerationMethods?.includes("generateContent") ?? false;
    const plan = service.freePlan?.find(({ ids }) => ids.test(id));
    const model: Listing = {
      ...onFreePlan(id, service),
      name: row.displayName || id,
      kind: chats ? "chat" : "other",
      unsupported: guarded ? undefined : "Its requests can be guarded only in Pi 1.11 or later.",
      contextTokens: row.inputTokenLimit,
      outputTokens: row.outputTokenLimit,
      tools: plan !== undefined,
      images: plan !== undefined,
      thinks: row.thinking ?? false,
      modes: modesOf(known.get(id)),
      allowances: plan?.allowances ?? [],
    };
    return plan ? model : paid(model, `It is not known to be on ${service.name}'s free plan.`);
  });
}

export async function groqReader(service: ServiceProfile): Promise<ListReader> {
  const known = await bundledModels(service.id);
  return eachRow(GroqRow, (row) => {
    const { id, supported_features: features = [] } = row;
    const tools = features.includes("tools");
    const model: Listing = {
      ...onFreePlan(id, service),
      name: row.name || id,
      kind: kindOf(id, tools, row.output_modalities ?? (tools ? undefined : [])),
      price: priceOf(row.pricing),
      contextTokens: row.context_window,
      outputTokens: row.max_completion_tokens,
      tools,
      images: row.input_modalities?.includes("image") ?? false,
      thinks: features.includes("reasoning"),
      modes: modesOf(known.get(id)),
    };
    return row.active === false
      ? unverified(model, `${service.name} says that it is not active.`)
      : model;
  });
}
