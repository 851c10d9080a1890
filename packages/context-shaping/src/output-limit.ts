// Some services count `max_tokens` against their token limit, so that an unclamped request never
// fits however short it is. These rules are for requests outside a pool; a pool clamps its own.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import { inputBudget, lowest, MIN_REPLY_TOKENS, replyTokens } from "@pi-thrift/quota/size/budget";
import { outputFor, type Room, roomOf } from "@pi-thrift/quota/size/room";
import * as v from "valibot";

const ALL_THAT_FITS = {
  leastOutputTokens: MIN_REPLY_TOKENS,
  mostOutputTokens: Number.POSITIVE_INFINITY,
  sparing: false,
};

export interface RequestLimit extends Room {
  /** The budget, less what it takes to leave room for a reply within the token limit. */
  firmTokens: number;
  /** That, lowered by the ceilings learned from refusals, which may be guesses. */
  budgetTokens: number;
}

export function limitOf(ledger: Ledger, model: Model<Api>, budget?: number): RequestLimit {
  const allowed = lowest(budget, inputBudget(model));
  // Pi itself keeps `max_tokens` within the window that it knows of.
  const room = roomOf(ledger, { ...model, contextWindow: 0 }, ALL_THAT_FITS, allowed);
  const beside = (total: number): number => total - replyTokens(total, model.maxTokens);
  const firmTokens = lowest(allowed, beside(room.limitTokens));
  const budgetTokens = lowest(firmTokens, room.inputTokens, beside(room.windowTokens));
  return { ...room, firmTokens, budgetTokens };
}

export function outputRoom(limit: Room, inputTokens: number): number {
  return outputFor(limit, inputTokens, ALL_THAT_FITS);
}

const OUTPUT_FIELDS = ["max_tokens", "max_completion_tokens", "max_output_tokens", "maxTokens"];
const Payload = v.record(v.string(), v.unknown());
const Thinking = v.object({ budget_tokens: v.number() });

/** The payload with its output lowered to `tokens`, or undefined if that changes nothing. */
export function clampPayload(payload: unknown, tokens: number): object | undefined {
  if (!v.is(Payload, payload)) return undefined;
  // Anthropic's API refuses an output limit that is not above the thinking budget.
  const thinking = v.is(Thinking, payload.thinking) ? payload.thinking.budget_tokens : 0;
  const most = Math.max(tokens, thinking + MIN_REPLY_TOKENS);
  const field = OUTPUT_FIELDS.find((name) => Number(payload[name]) > most);
  return field === undefined ? undefined : { ...payload, [field]: most };
}
