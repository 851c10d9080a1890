// Some services count `max_tokens` against their token limit, so that an unclamped request never
// fits however short it is. These rules are for requests outside a pool; a pool clamps its own.
import { outputCharge } from "@pi-thrift/quota/services";
import * as v from "valibot";

/** The least output that a request is ever left with. */
const MIN_OUTPUT_TOKENS = 512;
const MIN_PLAUSIBLE_LIMIT = 1000;

export interface Limit {
  /** For input and `max_tokens` together. Infinite where output does not count. */
  totalTokens: number;
  /** The budget, less what it takes to leave room for a reply. */
  budgetTokens: number;
  /** Whether a service stated it, as opposed to our assuming the worst. */
  stated: boolean;
}

/** A connection that is not known either way stays within its budget until it has answered once. */
export function limitOf(
  model: { provider: string; baseUrl: string },
  budgetTokens: number,
  learnedTokens: number | null | undefined,
): Limit {
  const charge = outputCharge(model);
  const stated = learnedTokens ?? charge?.limitTokens;
  if (charge?.countsOutput === false || (stated === undefined && learnedTokens === null)) {
    return { totalTokens: Number.POSITIVE_INFINITY, budgetTokens, stated: false };
  }
  if (stated === undefined) return { totalTokens: budgetTokens, budgetTokens, stated: false };
  const forReply = Math.min(4096, Math.max(MIN_OUTPUT_TOKENS, Math.floor(stated / 8)));
  return {
    totalTokens: stated,
    budgetTokens: Math.min(budgetTokens, stated - forReply),
    stated: true,
  };
}

export function outputRoom(limit: Limit, inputTokens: number): number {
  return Math.max(MIN_OUTPUT_TOKENS, limit.totalTokens - inputTokens);
}

function plausible(text: string | undefined): number | undefined {
  const tokens = Number(text);
  return Number.isSafeInteger(tokens) && tokens >= MIN_PLAUSIBLE_LIMIT ? tokens : undefined;
}

export function limitInHeaders(headers: Record<string, string>): number | undefined {
  return plausible(
    headers["x-ratelimit-limit-tokens"] ?? headers["x-ratelimit-limit-tokens-minute"],
  );
}

/** From "Request too large … on tokens per minute (TPM): Limit 8000, Requested 34000". */
export function limitInRefusal(message: string): number | undefined {
  return plausible(/too large.{0,200}?tokens per min.{0,40}?Limit:? (\d+)/is.exec(message)?.[1]);
}

const OUTPUT_FIELDS = ["max_tokens", "max_completion_tokens", "max_output_tokens", "maxTokens"];
const Payload = v.record(v.string(), v.unknown());
const Thinking = v.object({ budget_tokens: v.number() });

/** The payload with its output lowered to `tokens`, or undefined if that changes nothing. */
export function clampPayload(payload: unknown, tokens: number): object | undefined {
  if (!v.is(Payload, payload)) return undefined;
  // Anthropic's API refuses an output limit that is not above the thinking budget.
  const thinking = v.is(Thinking, payload.thinking) ? payload.thinking.budget_tokens : 0;
  const most = Math.max(tokens, thinking + MIN_OUTPUT_TOKENS);
  const field = OUTPUT_FIELDS.find((name) => Number(payload[name]) > most);
  return field === undefined ? undefined : { ...payload, [field]: most };
}
