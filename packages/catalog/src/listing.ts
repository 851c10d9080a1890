// A model as its service's evidence shows it, and its state at a given time.

import { DAY_MS, THINKING_LEVELS } from "@pi-thrift/core";
import * as v from "valibot";
import type { CatalogService } from "./services.ts";

/** Kilo gives dates such as 2098-12-31 to models that it has no plan to retire. */
const NOTICE_MS = 366 * DAY_MS;

const ThinkingMode = v.object({
  name: v.string(),
  /** The Pi level that it equals. */
  level: v.optional(v.picklist(THINKING_LEVELS)),
  /** What it puts at the top level of a request. */
  fields: v.object({
    reasoning: v.optional(
      v.object({ enabled: v.optional(v.boolean()), effort: v.optional(v.string()) }),
    ),
    reasoning_effort: v.optional(v.string()),
    verbosity: v.optional(v.string()),
  }),
});
export type ThinkingMode = v.InferOutput<typeof ThinkingMode>;

export const Listing = v.object({
  id: v.string(),
  name: v.string(),
  kind: v.picklist(["chat", "classifier", "embedding", "speech", "image", "other"]),
  verdict: v.picklist(["free", "paid", "unverified"]),
  /** The evidence for the verdict, as a sentence. */
  reason: v.string(),
  price: v.string(),
  api: v.picklist(["openai-completions", "openai-responses"]),
  /** Why no request to it could be guarded. */
  unsupported: v.optional(v.string()),
  contextTokens: v.optional(v.number()),
  /** Set for a local model that is not loaded: `contextTokens` is the last seen, or the least. */
  windowAssumed: v.optional(v.boolean()),
  outputTokens: v.optional(v.number()),
  tools: v.boolean(),
  images: v.boolean(),
  /** True also for a model that thinks and has no modes to choose from. */
  thinks: v.boolean(),
  modes: v.array(ThinkingMode),
  mayTrain: v.optional(v.boolean()),
  allowances: v.array(
    v.object({
      requests: v.number(),
      tokens: v.optional(v.number()),
      refills: v.optional(v.boolean()),
      windowMs: v.number(),
      scope: v.picklist(["model", "provider"]),
    }),
  ),
  /** The service's own preference, lowest first. */
  rank: v.optional(v.number()),
  retiresAtMs: v.optional(v.number()),
  /** Set once a whole list has come without it. The other fields are its last evidence. */
  missingSinceMs: v.optional(v.number()),
});
export type Listing = v.InferOutput<typeof Listing>;

export interface CatalogEntry {
  /** "provider/id". */
  name: string;
  service: CatalogService;
  model: Listing;
}

/** What the last request to a model met, where that was not an answer. */
export interface RecentFailure {
  kind: "failing" | "withdrawn";
  atMs: number;
  why: string;
}

/** A free model that is not for chat has its kind as its state. */
export type ModelState =
  | Listing["verdict"]
  | Exclude<Listing["kind"], "chat">
  | RecentFailure["kind"]
  | "deprecated"
  | "retired"
  | "missing"
  | "unsupported";

export function stateOf(model: Listing, now: number, failure?: RecentFailure): ModelState {
  const { retiresAtMs = Number.POSITIVE_INFINITY } = model;
  if (now >= retiresAtMs) return "retired";
  if (model.missingSinceMs !== undefined) return "missing";
  if (model.verdict !== "free") return model.verdict;
  if (model.kind !== "chat") return model.kind;
  if (model.unsupported) return "unsupported";
  return failure?.kind ?? (retiresAtMs - now < NOTICE_MS ? "deprecated" : "free");
}

/** Whether a model in this state is registered, and may be sent a request. */
export function isUsable(state: ModelState): boolean {
  return state === "free" || state === "deprecated" || state === "failing";
}

/** Best for coding first: with tools, then as the service ranks them, then by context. */
export function bestFirst(a: Listing, b: Listing): number {
  const last = Number.MAX_SAFE_INTEGER;
  return (
    Number(b.tools) - Number(a.tools) ||
    (a.rank ?? last) - (b.rank ?? last) ||
    (b.contextTokens ?? 0) - (a.contextTokens ?? 0)
  );
}
