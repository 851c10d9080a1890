// A model as the rules judged it, and its state at a given time.
import * as v from "valibot";

export const LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Level = (typeof LEVELS)[number];

/** Kilo gives dates such as 2098-12-31 to models that it has no plan to retire. */
const NOTICE_MS = 366 * 86_400_000;

const Mode = v.object({
  name: v.string(),
  /** The Pi level that it equals. */
  level: v.optional(v.picklist(LEVELS)),
  /** What it puts at the top level of a request. */
  fields: v.object({
    reasoning: v.optional(
      v.object({ enabled: v.optional(v.boolean()), effort: v.optional(v.string()) }),
    ),
    reasoning_effort: v.optional(v.string()),
    verbosity: v.optional(v.string()),
  }),
});
export type Mode = v.InferOutput<typeof Mode>;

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
  outputTokens: v.optional(v.number()),
  tools: v.boolean(),
  images: v.boolean(),
  /** True also for a model that thinks and has no modes to choose from. */
  thinks: v.boolean(),
  modes: v.array(Mode),
  mayTrain: v.optional(v.boolean()),
  allowances: v.array(
    v.object({
      requests: v.number(),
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

/** What the last request to a model met, where that was not an answer. */
export interface Trouble {
  kind: "failing" | "withdrawn";
  atMs: number;
  why: string;
}

/** A free model that is not for chat has its kind as its state. */
export type State =
  | Listing["verdict"]
  | Exclude<Listing["kind"], "chat">
  | Trouble["kind"]
  | "deprecated"
  | "retired"
  | "missing"
  | "unsupported";

export function stateOf(model: Listing, now: number, trouble?: Trouble): State {
  const { retiresAtMs = Number.POSITIVE_INFINITY } = model;
  if (now >= retiresAtMs) return "retired";
  if (model.missingSinceMs !== undefined) return "missing";
  if (model.verdict !== "free") return model.verdict;
  if (model.kind !== "chat") return model.kind;
  if (model.unsupported) return "unsupported";
  return trouble?.kind ?? (retiresAtMs - now < NOTICE_MS ? "deprecated" : "free");
}

/** Whether a model in this state is registered, and may be sent a request. */
export function isUsable(state: State): boolean {
  return state === "free" || state === "deprecated" || state === "failing";
}

/** Best for coding first: with tools, then as the service ranks them, then by context. */
export function byMerit(a: Listing, b: Listing): number {
  const last = Number.MAX_SAFE_INTEGER;
  return (
    Number(b.tools) - Number(a.tools) ||
    (a.rank ?? last) - (b.rank ?? last) ||
    (b.contextTokens ?? 0) - (a.contextTokens ?? 0)
  );
}
